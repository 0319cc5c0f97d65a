(define numbers (list:iota size))
(define-syntax twice (syntax-rules () ((_ form) (begin form form))))
