;; The dot product of two ordinary vectors of fixnums, by a named `let`.
;; arguments: 4000 500000
;; peer: peers/dot-product.c -O3 -march=native
;; not for Chez: it is about vector instructions
;; not for Guile: it is about vector instructions
(import (scheme base) (scheme write) (scheme process-context))
(include "support/rounds.scm")

(define (dot a b n)
  (let loop ((i 0) (total 0))
    (if (< i n)
        (loop (+ i 1) (+ total (* (vector-ref a i) (vector-ref b i))))
        total)))

(define left (tabulate make-vector vector-set! (lambda (i) (- (scattered i 2001) 1000))))
(define right (tabulate make-vector vector-set! (lambda (i) (- (scattered (+ i 7) 2001) 1000))))
(run-rounds
 (lambda (index)
   (vector-set! left index index)
   (dot left right size)))
