;; Lowers each element of an s32vector if another way is shorter, as shortest paths do.
;; arguments: 4000 1000000
;; peer: peers/relax.c -O3 -march=native
;; not for Chez: it is about vector instructions
;; not for Guile: it is about vector instructions
(import (scheme base) (scheme write) (scheme process-context) (srfi 4))
(include "support/rounds.scm")

(define (relax! distances weights start)
  (do ((i 0 (+ i 1)))
      ((= i (s32vector-length distances)))
    (let ((through (+ start (s32vector-ref weights i))))
      (when (< through (s32vector-ref distances i))
        (s32vector-set! distances i through)))))

(define distances (tabulate make-s32vector s32vector-set! (lambda (i) (scattered i 1000000))))
(define weights (tabulate make-s32vector s32vector-set! (lambda (i) (scattered (+ i 7) 1000000))))
(run-rounds
 (lambda (index)
   (s32vector-set! distances index 1000000)
   (relax! distances weights index)
   (s32vector-ref distances index)))
