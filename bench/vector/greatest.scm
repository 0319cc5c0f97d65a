;; The greatest element of an s32vector, counting down.
;; arguments: 4000 1000000
;; peer: peers/greatest.c -O3 -march=native
;; not for Chez: it is about vector instructions
;; not for Guile: it is about vector instructions
(import (scheme base) (scheme write) (scheme process-context) (srfi 4))
(include "support/rounds.scm")

(define (greatest v)
  (do ((i (- (s32vector-length v) 1) (- i 1))
       (best (s32vector-ref v 0) (max best (s32vector-ref v i))))
      ((< i 0) best)))

(define numbers (tabulate make-s32vector s32vector-set! (lambda (i) (- (scattered i 2001) 1000))))
(run-rounds
 (lambda (index)
   (s32vector-set! numbers index index)
   (greatest numbers)))
