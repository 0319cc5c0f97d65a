;; A program with a `load` of its own stays closed.
(define (run) (list (load 1) (square 2)))
(define (load x) 'interaction-environment)
(define (square x) 'own)
(write (cons (exact->inexact 1/2) (run))) ; expect: (0.5 interaction-environment own)
