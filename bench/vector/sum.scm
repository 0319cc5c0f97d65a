;; The sum of an ordinary vector of fixnums, by a `do` loop.
;; arguments: 4000 1000000
;; peer: peers/sum.c -O3 -march=native
;; not for Chez: it is about vector instructions
;; not for Guile: it is about vector instructions
(import (scheme base) (scheme write) (scheme process-context))
(include "support/rounds.scm")

(define (sum v)
  (do ((i 0 (+ i 1))
       (total 0 (+ total (vector-ref v i))))
      ((= i (vector-length v)) total)))

(define numbers (tabulate make-vector vector-set! (lambda (i) (- (scattered i 2001) 1000))))
(run-rounds
 (lambda (index)
   (vector-set! numbers index index)
   (sum numbers)))
