(define-library (empty) (export nothing))
(import (empty))
nothing
; compile-error: 1:33: nothing is exported, but neither defined nor imported
