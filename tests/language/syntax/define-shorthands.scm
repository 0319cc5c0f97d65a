;; Curried definitions, and definitions with no value.
(import (scheme base) (scheme write))
(include "support/show.scm")

(define ((adder a) b) (+ a b))
(define (((gather . first) second) . third)
  (define all (list first second third))
  all)
(define ((shadow x) x) x)
(show ((adder 1) 2) (((gather 1 2) 3) 4) ((shadow 1) 2) adder)
; expect: (3 ((1 2) 3 (4)) 2 #<procedure adder>)

;; A parameter cannot capture the procedures that the definition stands for.
(define (local)
  (define ((pick lambda) define) (list lambda define))
  ((pick 1) 2))
(show (local)) ; expect: ((1 2))

(define later)
(set! later 5)
(define (count-from start)
  (define counter)
  (set! counter start)
  (+ counter 1))
(show later (count-from 1)) ; expect: (5 2)
