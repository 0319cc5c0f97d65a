;; The sum of the bytes of a bytevector, modulo 2^16.
;; arguments: 4000 2000000
;; peer: peers/checksum.c -O3 -march=native
;; not for Chez: it is about vector instructions
;; not for Guile: it is about vector instructions
(import (scheme base) (scheme write) (scheme process-context))
(include "support/rounds.scm")

(define (checksum bytes)
  (do ((i 0 (+ i 1))
       (sum 0 (modulo (+ sum (bytevector-u8-ref bytes i)) 65536)))
      ((= i (bytevector-length bytes)) sum)))

(define bytes (tabulate make-bytevector bytevector-u8-set! (lambda (i) (scattered i 256))))
(run-rounds
 (lambda (index)
   (bytevector-u8-set! bytes index (modulo index 256))
   (checksum bytes)))
