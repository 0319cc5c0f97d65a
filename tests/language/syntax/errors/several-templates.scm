(define-syntax nothing (syntax-rules () ((_) 1 2)))
(nothing)
; compile-error: 2:1: this use of nothing matches a rule that has more than one template
