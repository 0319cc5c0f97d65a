(import (scheme base)) (define-syntax broken (syntax-rules () ((_) (missing))))
(list (broken))
; compile-error: 2:7: unbound name: missing
