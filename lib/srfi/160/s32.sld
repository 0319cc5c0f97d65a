(define-library (srfi 160 s32)
  (import (only (smelt primitives) %s32vector-copy!))
  (include-template "numeric-vectors" "s32"))
