(define-library (srfi 160 s64)
  (import (only (smelt primitives) %s64vector-copy!))
  (include-template "numeric-vectors" "s64"))
