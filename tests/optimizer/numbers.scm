;; Versioning by type, and floats that stay unboxed.
; allocates-at-most: 60000
(import (scheme base) (scheme complex) (scheme inexact) (support tools))

;; These numbers have no immediate form, so boxing any of them would allocate.
(define (decay x steps)
  (do ((i 0 (+ i 1)) (y x (* y 0.9999999))) ((= i steps) (< y x))))
(run decay 1e-100 1000000) ; expect: #t
; ir in decay has: y\.\d+ :double
; ir in decay has: %fl\*

;; Near misses: the same loop on another type, a sum that overflows, and one that changes type.
(run decay 1/2 3) ; expect: #t
(define (total xs) (do ((xs xs (cdr xs)) (sum 0 (+ sum (car xs)))) ((null? xs) sum)))
(run total '(1 2 3)) ; expect: 6
(run total '(1152921504606846975 1 -2)) ; expect: 1152921504606846974
(run total '(1 1/2 0.25 1)) ; expect: 2.75
; ir in total has: %fx\+
; ir in total has: %\+

;; Integers with known bounds need no overflow checks.
(define (squares) (do ((j 0 (+ j 1)) (sum 0 (modulo (+ sum (* j j)) 1000))) ((= j 100) sum)))
(run squares) ; expect: 350
; ir in squares lacks: fits\?

;; Near misses: a counter that steps over its bound's value, and a dividend that goes negative.
(define (doubling) (do ((x 3 (* x 2)) (n 0 (+ n 1))) ((or (= x 100) (= n 62)) x)))
(run doubling) ; expect: 13835058055282163712
(define (remainders) (do ((j 2 (- j 1)) (all '() (cons (remainder j 4) all))) ((< j -2) all)))
(run remainders) ; expect: (-2 -1 0 1 2)

;; Doubles are passed to and returned from functions as they are.
(define (halve-down x n) (if (= n 0) x (* 0.5 (halve-down (* x 1.0) (- n 1)))))
(define (tiny n) (do ((i 0 (+ i 1)) (s 0.0 (+ s (halve-down 1e-100 (remainder n 7))))) ((= i n) (< s 1e-90))))
(run tiny 100000) ; expect: #t
; ir has: \(function halve-down\.\d+ :double

(define-record-type particle (make-particle name x mass) particle?
  (name name) (x x set-x!) (mass mass))
(define (drift n)
  (let ((p (opaque (make-particle 'p 1e-100 2))))
    (do ((i 0 (+ i 1))) ((= i n)) (set-x! p (* (x p) 1.0000001)))
    (set-x! p 0.5)
    p))
(run drift 100000) ; expect: #<particle name: p x: 0.5 mass: 2>
; ir in drift has: %record-set-double!

;; Near miss: a field that holds an integer too.
(show (map (lambda (p) (mass p)) (opaque (list (make-particle 'a 0.0 1.5) (make-particle 'b 0.0 1)))))
; expect: (1.5 1)
; ir has: %record-ref .*'2

;; The parts of a complex number are guessed to be flonums, and the number itself is not.
(define (escape-time x y)
  (let ((start (make-rectangular x y)))
    (do ((z start (+ (* z z) start)) (count 0 (+ count 1)))
        ((> (* (real-part z) (real-part z)) 4) count))))
(run escape-time 0.5 0.5) ; expect: 4
(run escape-time 1 0) ; expect: 2
; ir in escape-time has: %fl\*
; ir in escape-time lacks: %(flonum|fixnum)\? (z|start)\.

;; A sum that starts as an exact 0 needs no generic first trip, and is still exact if it has none.
(define (scaled-sum xs) (do ((xs xs (cdr xs)) (sum 0 (+ sum (* 0.5 (car xs))))) ((null? xs) sum)))
(run scaled-sum '(1.0 4.0)) ; expect: 2.5
(run scaled-sum '()) ; expect: 0
(run scaled-sum '(2 +i)) ; expect: 1.0+0.5i
; ir in scaled-sum has: \(jump b\d+ \S+ '0\.0 '0\)
;; Near miss: a sum of integers.
; ir in total lacks: '0\.0
