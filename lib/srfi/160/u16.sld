(define-library (srfi 160 u16)
  (import (only (smelt primitives) %u16vector-copy!))
  (include-template "numeric-vectors" "u16"))
