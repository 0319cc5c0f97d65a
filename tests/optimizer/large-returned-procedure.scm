;; A large procedure that returns a procedure is not copied into each of many callers, though a
;; small one is.
(import (scheme base) (scheme write))

(define (large n)
  (lambda (x)
    (let* ((a (vector x n (* x n) (- x n) (+ x 1) (+ n 2) (* x 3) (* n 4) (- x 5) (- n 6)))
           (b (list (+ x 7) (+ n 8) (* x 9) (* n 10) (- x 11) (- n 12) (+ x 13) (+ n 14)))
           (c (list (* x 15) (* n 16) (- x 17) (- n 18) (+ x 19) (+ n 20) (* x 21) (* n 22)))
           (d (list (- x 23) (- n 24) (+ x 25) (+ n 26) (* x 27) (* n 28) (- x 29) (- n 30))))
      (list 'large-mark a b c
            (cons (list (* x 31) (* n 32) (- x 33) (- n 34) (+ x 35) (+ n 36) (* x 37)) d)))))

(define (small n)
  (lambda (x) (list 'small-mark (+ x n))))

(define (choose-large n)
  (case n
    ((0) (large (+ n 0)))
    ((1) (large (+ n 1)))
    ((2) (large (+ n 2)))
    ((3) (large (+ n 3)))
    ((4) (large (+ n 4)))
    ((5) (large (+ n 5)))
    ((6) (large (+ n 6)))
    ((7) (large (+ n 7)))
    (else list)))

(define (choose-small n)
  (case n
    ((0) (small (+ n 0)))
    ((1) (small (+ n 1)))
    ((2) (small (+ n 2)))
    ((3) (small (+ n 3)))
    ((4) (small (+ n 4)))
    ((5) (small (+ n 5)))
    ((6) (small (+ n 6)))
    ((7) (small (+ n 7)))
    (else list)))

(define choosers (vector choose-large choose-small))

(do ((n 0 (+ n 1))
     (total 0 (+ total (length (((vector-ref choosers (modulo n 2)) n) n)))))
    ((= n 10) (display total))) ; expect: 30
; ir after globalize has 1: large-mark
; ir after globalize has 8: small-mark
