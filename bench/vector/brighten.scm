;; Adds to each byte of an image, saturating at 255.
;; arguments: 4000 2000000
;; peer: peers/brighten.c -O3 -march=native
;; not for Chez: it is about vector instructions
;; not for Guile: it is about vector instructions
(import (scheme base) (scheme write) (scheme process-context))
(include "support/rounds.scm")

(define (brighten! to from amount)
  (do ((i 0 (+ i 1)))
      ((= i (bytevector-length from)))
    (let ((x (+ (bytevector-u8-ref from i) amount)))
      (bytevector-u8-set! to i (if (> x 255) 255 (if (< x 0) 0 x))))))

(define image (tabulate make-bytevector bytevector-u8-set! (lambda (i) (scattered i 256))))
(define result (tabulate make-bytevector bytevector-u8-set! (lambda (i) (scattered i 256))))
(run-rounds
 (lambda (index)
   (brighten! result image (- (modulo index 200) 100))
   (bytevector-u8-ref result index)))
