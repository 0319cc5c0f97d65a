;; A `define-macro` sees a later definition of a standard name, also through a procedure.
(define (root x) (sqrt x))
(define-macro (root-of x) (root x))
(define before (root-of 16))
(define (sqrt x) 1)
(write (list before (root-of 16))) ; expect: (4 1)
