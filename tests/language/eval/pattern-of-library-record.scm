;; A pattern under `eval` matches the program's records.
(define-library (geometry) (import (scheme base)) (export point make-point point?)
  (begin (define-record-type point (make-point x y) point? (x point-x) (y point-y))))
(import (scheme base) (scheme write) (scheme eval) (smelt match) (geometry))
(define p (make-point 1 2))
(define look (eval '(lambda (p) (list (point? p) (match p (($ point a b) (list a b)) (_ 'no))))
                   (environment '(scheme base) '(smelt match) '(geometry))))
(write (look p))
; expect: (#t (1 2))
