(import (scheme base) (scheme write) (srfi 42) (srfi 78))
(include "../syntax/support/show.scm")

;;; Comprehensions and qualifiers

(show (list-ec 1) (list-ec (:range n 3) (:range k n) (list n k))
      (list-ec (:range n 9) (if (odd? n)) (not (= n 3)) (and) (or #f (< n 7)) (nested (begin 0)) n))
; expect: ((1) ((1 0) (2 0) (2 1)) (1 5))
(show (append-ec (:range n 2) (list n n)) (string-ec (:char-range c #\a #\c) c)
      (string-append-ec (:list s '("a" "bc")) s) (vector-ec (:range n 2) n)
      (vector-of-length-ec 2 (:range n 2) (- n)) (sum-ec (:range n 5) n)
      (product-ec (:range n 1 5) n) (min-ec (:list n '(2 1 3)) n) (max-ec (:list n '(2 1 3)) n))
; expect: ((0 0 1 1) "abc" "abc" #(0 1) #(0 -1) 10 24 1 3)
(show (fold-ec '() (:range n 3) n cons) (fold3-ec (error "unused") (:range n 1 4) n list cons)
      (fold3-ec 'none (:range n 0) n list cons) (last-ec 'none (:range n 3) n)
      (first-ec 'none (:range n 0) n) (first-ec 'none (:integers n) (if (> n 2)) #f))
; expect: ((2 1 0) (3 2 1) none 2 none #f)

(define trips 0)
(define (counted object) (set! trips (+ trips 1)) object)
(show (any?-ec (:integers n) (:range k n) (counted (memv k '(2)))) trips
      (every?-ec (:integers n) (< n 3)) (every?-ec (:list x '()) #f))
; expect: (#t 6 #f #t)
(do-ec (:range n 2) (begin (display n) (values)))
(newline) ; expect: 01

;;; Generators

(show (list-ec (:list x (index i) '(a) '(b)) (cons i x)) (list-ec (:string c "a" "b") c)
      (list-ec (:vector x #(1) #(2)) x) (list-ec (:range n 5 0 -2) n)
      (list-ec (:real-range x 0 1. 1/2) x) (list-ec (:real-range x 3/2) x)
      (list-ec (:port x (open-input-string "a (b)")) x) (list-ec (:let x (index i) 'a) (list x i))
      (sum-ec (:char-range c #\xD7FF #\xE000) 1))
; expect: (((0 . a) (1 . b)) (#\a #\b) (1 2) (5 3 1) (0.0 0.5) (0 1) (a (b)) ((a 0)) 2)
(set! trips 0)
(show (list-ec (:parallel (:integers n) (:string c "ab") (:do ((k 9)) (< n k) ((- k 1))))
               (list n c k))
      (list-ec (:while (:list x '(1 2 3 4)) (counted (< x 3))) x) trips
      (list-ec (:until (:vector x (index i) #(a b c)) (= i 1)) x)
      (list-ec (:do (let ((top 3))) ((n 0)) #t (let ((m (* n n)))) (< n top) ((+ n 1))) m))
; expect: (((0 #\a 9) (1 #\b 8)) (1 2) 3 (a b) (0 1 4 9))

(define-syntax :backwards
  (syntax-rules () ((_ then variable elements) (:list then variable (reverse elements)))))
(show (list-ec (:while (:backwards x '(1 2 3)) (> x 1)) x)) ; expect: ((3 2))

(define (all-of source) (list-ec (: x source) x))
(show (map all-of (list 2 '(a) #(b) "c" 1.5 (open-input-string "d")))
      (list-ec (: x 1 3) x) (list-ec (: x 3 0 -2) x) (list-ec (: x #\a #\b) x)
      (list-ec (: x (index i) '(a) '(b) '(c) '(d)) i) (list-ec (: x 0 1 .5) x))
; expect: (((0 1) (a) (b) (#\c) (0.0 1.0) (d)) (1 2) (3 1) (#\a #\b) (0 1 2 3) (0.0 0.5))
(show-error (all-of 'word)) ; expect: :: no generator runs through (word)

(define (letters arguments)
  (cond ((null? arguments) 'letters)
        ((symbol? (car arguments)) (:generator-proc (:string (symbol->string (car arguments)))))
        (else #f)))
(:-dispatch-set! (dispatch-union (:-dispatch-ref) letters))
(show (all-of 'ab) (all-of 2) ((:-dispatch-ref) '()) (list-ec (:dispatched c letters 'c) c))
; expect: ((#\a #\b) (0 1) (SRFI42 letters) (#\c))
(:-dispatch-set! (lambda (arguments) (:generator-proc (:list arguments))))
(show (all-of 2) (list-ec (: x 1 3) x)) ; expect: ((2) (1 3))
(:-dispatch-set! (make-initial-:-dispatch))

(show-error (list-ec (:range n (counted 1.5)) n))
; expect: :range: expected an exact integer, got 1.5
(show-error (list-ec (:range n 0 1 0) n))
; expect: :range: argument 3 must be a step other than zero, got 0
(show-error (list-ec (:list x '(1 . 2)) x)) ; expect: :list: argument 1 must be a proper list, got 2
(show-error (string-ec 1)) ; expect: string-ec: each element must be a character, got 1
(show-error (vector-of-length-ec 1 (:range n 2) n))
; expect: vector-of-length-ec: argument 1 must be the number of elements, got 1
(show-error (min-ec (:range n 0) n)) ; expect: min-ec: there are no elements

;;; SRFI 78

(check (+ 1 1) => 2)
; expect:
; expect: (+ 1 1) => 2 ; correct
(check-ec (: n 3) (* n 0) => 0)
; expect:
; expect: (* n 0) => 0 ; correct (3 cases checked)
(show (check-passed? 2) (check-passed? 1)) ; expect: (#t #f)
(check-set-mode! 'report-failed)
(check 1 (=> <) 2)
(check-ec (:integers n) (square n) (=> =) n (n))
; expect:
; expect: (let ((n 2)) (square n)) => 4 ; *** failed ***
; expect:  ; expected result: 2
(check-set-mode! 'off)
(check (error "not run") => 1)
(check-report)
(check-set-mode! 'summary)
(check 1 => 2)
(check-report)
; expect:
; expect: ; *** checks *** : 3 correct, 2 failed.
(check-reset!)
(show (check-passed? 0)) ; expect: (#t)
