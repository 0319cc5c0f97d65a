;; `environment` gives the latest definition of a library.
(import (scheme base) (scheme eval) (scheme write))
(define (version n)
  (eval `(define-library (v) (export v) (import (scheme base)) (begin (define v ,n))))
  (eval 'v (environment '(v))))
(write (map version '(1 2))) ; expect: (1 2)
