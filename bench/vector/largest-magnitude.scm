;; The largest magnitude in an f64vector.
;; arguments: 4000 200000
;; peer: peers/largest-magnitude.c -O3 -march=native
;; not for Chez: it is about vector instructions
;; not for Guile: it is about vector instructions
(import (scheme base) (scheme write) (scheme process-context) (srfi 4))
(include "support/rounds.scm")

(define (largest-magnitude v)
  (do ((i 0 (+ i 1))
       (largest 0.0 (max largest (abs (f64vector-ref v i)))))
      ((= i (f64vector-length v)) largest)))

(define samples
  (tabulate make-f64vector f64vector-set! (lambda (i) (inexact (- (scattered i 2001) 1000)))))
(run-rounds
 (lambda (index)
   (f64vector-set! samples index (inexact (- index)))
   (exact (largest-magnitude samples))))
