;; A name that a macro defines at an open top level owes nothing to the user's name of that spelling.
(import (scheme base) (scheme eval) (scheme write))
(eval '(define (main) (helper)))
(eval '(define-syntax define-one
         (syntax-rules () ((_ name) (begin (define (name) (helper)) (define (helper) 1))))))
(eval '(define-one one))
(eval '(define (helper) 2))
(write (eval '(list (one) (main)))) ; expect: (1 2)
