;; How many elements of an s32vector are above a threshold.
;; arguments: 4000 1000000
;; peer: peers/count-above.c -O3 -march=native
;; not for Chez: it is about vector instructions
;; not for Guile: it is about vector instructions
(import (scheme base) (scheme write) (scheme process-context) (srfi 4))
(include "support/rounds.scm")

(define (count-above v threshold)
  (let loop ((i 0) (count 0))
    (cond ((= i (s32vector-length v)) count)
          ((> (s32vector-ref v i) threshold) (loop (+ i 1) (+ count 1)))
          (else (loop (+ i 1) count)))))

(define numbers (tabulate make-s32vector s32vector-set! (lambda (i) (- (scattered i 2001) 1000))))
(run-rounds
 (lambda (index)
   (count-above numbers (- index 1000))))
