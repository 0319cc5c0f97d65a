;; The least and the greatest of an ordinary vector, by `vector-for-each` and `set!`.
;; arguments: 4000 500000
;; peer: peers/extremes.c -O3 -march=native
;; not for Chez: it is about vector instructions
;; not for Guile: it is about vector instructions
(import (scheme base) (scheme write) (scheme process-context))
(include "support/rounds.scm")

(define (spread v)
  (let ((least (vector-ref v 0)) (greatest (vector-ref v 0)))
    (vector-for-each (lambda (x)
                       (when (< x least) (set! least x))
                       (when (> x greatest) (set! greatest x)))
                     v)
    (- greatest least)))

(define numbers (tabulate make-vector vector-set! (lambda (i) (- (scattered i 2001) 1000))))
(run-rounds
 (lambda (index)
   (vector-set! numbers index index)
   (spread numbers)))
