;; The place where two bytevectors first differ.
;; arguments: 4000 500000
;; peer: peers/mismatch.c -O3 -march=native
;; not for Chez: it is about vector instructions
;; not for Guile: it is about vector instructions
(import (scheme base) (scheme write) (scheme process-context))
(include "support/rounds.scm")

(define (mismatch a b)
  (do ((i 0 (+ i 1)))
      ((or (= i (bytevector-length a))
           (not (= (bytevector-u8-ref a i) (bytevector-u8-ref b i))))
       i)))

(define left (tabulate make-bytevector bytevector-u8-set! (lambda (i) (scattered i 200))))
(define right (tabulate make-bytevector bytevector-u8-set! (lambda (i) (scattered i 200))))
(run-rounds
 (lambda (index)
   (bytevector-u8-set! left index 255)
   (let ((place (mismatch left right)))
     (bytevector-u8-set! right index 255)
     place)))
