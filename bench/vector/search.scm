;; The place of the first element of an ordinary vector that equals a key.
;; arguments: 4000 500000
;; peer: peers/search.c -O3 -march=native
;; not for Chez: it is about vector instructions
;; not for Guile: it is about vector instructions
(import (scheme base) (scheme write) (scheme process-context))
(include "support/rounds.scm")

(define (position key v)
  (let loop ((i 0))
    (cond ((= i (vector-length v)) -1)
          ((eqv? (vector-ref v i) key) i)
          (else (loop (+ i 1))))))

(define numbers (tabulate make-vector vector-set! (lambda (i) (* i 3))))
(run-rounds
 (lambda (index)
   (position (* index 3) numbers)))
