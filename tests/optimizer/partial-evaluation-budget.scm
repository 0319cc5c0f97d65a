;; The bounds on partial evaluation.
(import (scheme base) (support tools))

;; Calls that are too long to work out must not use up the effort that is meant for the rest.
(define (fibonacci n) (if (< n 2) n (+ (fibonacci (- n 1)) (fibonacci (- n 2)))))
(define-syntax sum-of-calls
  (syntax-rules () ((_ x n ...) (+ (if (< x n) 0 (fibonacci n)) ...))))
(define (too-long x)
  (sum-of-calls x 20 21 22 23 24 25 26 27 28 29 30 31 32 33 34 35 36 37 38 39 40 41 42 43))
(run too-long 20) ; expect: 6765
; ir after partial in too-long has 24: call

(define (polynomial coefficients x)
  (if (null? coefficients) 0 (+ (car coefficients) (* x (polynomial (cdr coefficients) x)))))
(define (short x) (polynomial '(7 3) x))
(run short 4) ; expect: 19
; ir after partial in short lacks: call

;; A few reads of known data do not pay for a copy of much other code.
(define-syntax alternate
  (syntax-rules ()
    ((_ x y base ()) x)
    ((_ x y base (n . others)) (alternate (- (* y (+ base n 1 -1)) x) y base others))))
(define (mostly-unknown table x)
  (if (null? table)
      0
      (let ((base (car table)))
        (+ (alternate x x base (1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20
                                1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20))
           (mostly-unknown (cdr table) x)))))
(define (by-few-reads x) (mostly-unknown '(5 6) x))
(run by-few-reads 1) ; expect: 42
; ir after partial in by-few-reads has: call-direct mostly-unknown
