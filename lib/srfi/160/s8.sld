(define-library (srfi 160 s8)
  (import (only (smelt primitives) %s8vector-copy!))
  (include-template "numeric-vectors" "s8"))
