(define-library (srfi 160 u8)
  (import (only (smelt primitives) %u8vector-copy!))
  (include-template "numeric-vectors" "u8"))
