;; A library's patterns match its records under `eval` too.
(define-library (shapes) (import (scheme base) (smelt match)) (export make-square area)
  (begin (define-record-type square (make-square side) square? (side square-side))
         (define (area shape) (match shape (($ square side) (* side side)) (_ 0)))))
(import (scheme base) (scheme write) (scheme eval) (shapes))
(write (area (make-square 3)))
(write (eval '(area (make-square 3)) (environment '(shapes))))
; expect: 99
