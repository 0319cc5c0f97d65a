;; A list that is reversed only to be copied is never built.
(import (scheme base) (scheme write) (support tools))

(define (text chars) (list->string (reverse chars)))
(run text '(#\c #\b #\a)) ; expect: "abc"
; ir in text has: %reversed-list->string
; ir in text lacks: \breverse\b

(define (array items) (list->vector (reverse items)))
(run array '(3 2 1)) ; expect: #(1 2 3)
; ir in array has: %reversed-list->vector
; ir in array lacks: \breverse\b

(define (rejoin front middle back) (append (reverse front) (cons middle back)))
(run rejoin '(2 1) 3 '(4)) ; expect: (1 2 3 4)
; ir in rejoin has: %append-reversed
; ir in rejoin lacks: \breverse\b

;; The errors are those of the two operations, in their order.
(define (attempt procedure . arguments)
  (show (guard (problem (#t (cons (error-object-message problem) (error-object-irritants problem))))
          (apply (opaque procedure) arguments))))
(attempt text '(1 . 2)) ; expect: ("reverse: argument 1 must be a list, got" (1 . 2))
(attempt text '(1 #\a 2)) ; expect: ("list->string: every element must be a character, got" 2)
(attempt array 5) ; expect: ("reverse: argument 1 must be a list, got" 5)
(attempt rejoin '(1 . 2) 3 '()) ; expect: ("reverse: argument 1 must be a list, got" (1 . 2))

;; Here the reversed list is needed.
(define (both chars) (let ((forward (reverse chars))) (cons (list->string forward) forward)))
(run both '(#\b #\a)) ; expect: ("ab" #\a #\b)
; ir in both lacks: %reversed

(define (as-tail front back) (append front (reverse back)))
(run as-tail '(1 2) '(4 3)) ; expect: (1 2 3 4)
; ir in as-tail lacks: %append-reversed

;; The original changes in between.
(define (changed chars)
  (let ((forward (reverse chars)))
    (set-car! chars #\z)
    (list->string forward)))
(run changed (list #\b #\a)) ; expect: "ab"
; ir in changed lacks: %reversed

;; The error of `reverse` must come before that of `car`.
(define (failing front other) (let* ((forward (reverse front)) (back (car other))) (append forward back)))
(attempt failing 1 2) ; expect: ("reverse: argument 1 must be a list, got" 1)
; ir in failing lacks: %append-reversed
