;; The sum of the even elements of an ordinary vector, by `vector-fold`.
;; arguments: 4000 500000
;; peer: peers/fold-even.c -O3 -march=native
;; not for Chez: it is about vector instructions
;; not for Guile: it is about vector instructions
(import (scheme base) (scheme write) (scheme process-context)
        (only (srfi 133) vector-fold))
(include "support/rounds.scm")

(define (sum-of-evens v)
  (vector-fold (lambda (total x) (if (even? x) (+ total x) total)) 0 v))

(define numbers (tabulate make-vector vector-set! (lambda (i) (- (scattered i 2001) 1000))))
(run-rounds
 (lambda (index)
   (vector-set! numbers index index)
   (sum-of-evens numbers)))
