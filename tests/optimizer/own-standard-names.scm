;; A definition of a standard name costs nothing unless a use can run before it.
(import (scheme base) (scheme read) (scheme write) (support tools))

(define (area side) (square side))
(define shapes (list (lambda (side) (square side))))
(define (square x) (* x x 1))
(run area 3) ; expect: 9
(run (car shapes) 2) ; expect: 4
; ir lacks: square\.\d+ :early

(define (size x) (abs x))
(run size -3) ; expect: 3
(define (abs x) 'own)
(run size -3) ; expect: own
; ir in size has: abs\.\d+ :early
