;; Each row of a table in one ordinary vector, from the row above it.
;; arguments: 4000 500000
;; peer: peers/rows.c -O3 -march=native
;; not for Chez: it is about vector instructions
;; not for Guile: it is about vector instructions
(import (scheme base) (scheme write) (scheme process-context))
(include "support/rounds.scm")

(define (sweep! table height width step)
  (do ((row 1 (+ row 1)))
      ((= row height))
    (do ((column 0 (+ column 1)))
        ((= column width))
      (vector-set! table (+ (* row width) column)
                   (+ (vector-ref table (+ (* (- row 1) width) column)) step)))))

(define table (tabulate make-vector vector-set! (lambda (i) (- (scattered i 2001) 1000))))
(run-rounds
 (lambda (index)
   (sweep! table 10 (quotient size 10) index)
   (vector-ref table index)))
