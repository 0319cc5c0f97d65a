(include "inner/more.scm")
(define-syntax from-macro-folder (syntax-rules () ((_) (include "value.scm"))))
