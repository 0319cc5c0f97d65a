;; A helper of one transformer defines another, and both need a library that has yet to run.
(define-library (table) (export table) (import (scheme base)) (begin (define table (list 1 2))))
(import (scheme base) (scheme write) (table))
(define (helper) (let-syntax ((inner (lambda (form) (car table)))) (inner)))
(define-syntax outer (lambda (form) (+ (cadr table) (helper))))
(write (outer)) ; expect: 3
