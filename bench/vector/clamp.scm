;; Each element of an ordinary vector, clamped to a range, into another.
;; arguments: 4000 500000
;; peer: peers/clamp.c -O3 -march=native
;; not for Chez: it is about vector instructions
;; not for Guile: it is about vector instructions
(import (scheme base) (scheme write) (scheme process-context))
(include "support/rounds.scm")

(define (clamp! to from low high)
  (do ((i 0 (+ i 1)))
      ((= i (vector-length from)))
    (let ((x (vector-ref from i)))
      (vector-set! to i (cond ((< x low) low) ((> x high) high) (else x))))))

(define numbers (tabulate make-vector vector-set! (lambda (i) (- (scattered i 2001) 1000))))
(define clamped (tabulate make-vector vector-set! (lambda (i) (- (scattered i 2001) 1000))))
(run-rounds
 (lambda (index)
   (clamp! clamped numbers (- index) index)
   (vector-ref clamped index)))
