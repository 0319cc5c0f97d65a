;; A pattern names a record type that an earlier `eval` has defined.
(import (scheme base) (scheme write) (scheme eval) (scheme repl))
(define (run form) (eval form (interaction-environment)))
(run '(import (smelt match)))
(run '(define-record-type point (make-point x y) point? (x point-x) (y point-y)))
(write (run '(match (make-point 1 2) (($ point a b) (list a b)))))
; expect: (1 2)
