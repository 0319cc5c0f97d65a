(define-library (srfi 160 u32)
  (import (only (smelt primitives) %u32vector-copy!))
  (include-template "numeric-vectors" "u32"))
