;; Shifts, masks and exclusive or on the elements of a u32vector, in place.
;; arguments: 4000 1000000
;; peer: peers/scramble.c -O3 -march=native
;; not for Chez: it is about vector instructions
;; not for Guile: it is about vector instructions
(import (scheme base) (scheme write) (scheme process-context) (srfi 4) (srfi 151))
(include "support/rounds.scm")

(define (scramble! v)
  (do ((i 0 (+ i 1)))
      ((= i (u32vector-length v)))
    (let* ((x (u32vector-ref v i))
           (x (bitwise-xor x (bitwise-and (arithmetic-shift x 13) #xffffffff))))
      (u32vector-set! v i (bitwise-xor x (arithmetic-shift x -17))))))

(define words (tabulate make-u32vector u32vector-set! (lambda (i) (scattered i 1000000))))
(run-rounds
 (lambda (index)
   (scramble! words)
   (u32vector-ref words index)))
