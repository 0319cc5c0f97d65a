;; A result names a variable of the transformer's helper.
(import (scheme base) (scheme write) (smelt syntax))
(define (helper y) (let-syntax ((quote-y (syntax-rules () ((_) #'y)))) (quote-y)))
(define-syntax m (lambda (form) (helper 1)))
(write (m))
; compile-error: 5:8: a macro uses y outside its scope
