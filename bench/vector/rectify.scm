;; The greater of each element of an f32vector and zero, into another.
;; arguments: 4000 1000000
;; peer: peers/rectify.c -O3 -march=native
;; not for Chez: it is about vector instructions
;; not for Guile: it is about vector instructions
(import (scheme base) (scheme write) (scheme process-context) (srfi 4))
(include "support/rounds.scm")

(define (rectify! to from)
  (do ((i 0 (+ i 1)))
      ((= i (f32vector-length from)))
    (f32vector-set! to i (max 0.0 (f32vector-ref from i)))))

(define inputs
  (tabulate make-f32vector f32vector-set! (lambda (i) (inexact (- (scattered i 2001) 1000)))))
(define outputs
  (tabulate make-f32vector f32vector-set! (lambda (i) (inexact (- (scattered i 2001) 1000)))))
(run-rounds
 (lambda (index)
   (rectify! outputs inputs)
   (exact (f32vector-ref outputs index))))
