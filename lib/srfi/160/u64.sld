(define-library (srfi 160 u64)
  (import (only (smelt primitives) %u64vector-copy!))
  (include-template "numeric-vectors" "u64"))
