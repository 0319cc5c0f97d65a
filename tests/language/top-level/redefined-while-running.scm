;; Code that is in the middle of running, or is entered again, sees a definition that `eval` makes.
(define (show . objects) (write objects) (newline))
(define (redefine) (eval '(define (+ a b) 'own)))
(define (sums action)
  (let loop ((round 0) (results '()))
    (if (= round 2)
        results
        (loop (- round -1) (cons (begin (if (= round 1) (action)) (+ round 10)) results)))))
(show (sums redefine)) ; expect: ((own 10))

(define again #f)
(define (remember k) (set! again k))
(define (product) (* 2 (car (list (* 3 1) (call/cc remember)))))
(show (product)) ; expect: (6)
(set! * list)
(again #f) ; expect: ((2 3))

;; An import gives a value to a name that earlier code found unbound.
(define (flipped) (xcons 1 2))
(eval '(import (srfi 1)))
(show (flipped)) ; expect: ((2 . 1))
