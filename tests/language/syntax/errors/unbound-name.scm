(import (scheme base)) (define (called)
  (list "é" (vector-lenght #())))
(called)
; compile-error: 2:14: unbound name: vector-lenght
