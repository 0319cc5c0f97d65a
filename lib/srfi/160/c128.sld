(define-library (srfi 160 c128)
  (import (only (smelt private c128vectors) %c128vector-copy!))
  (include-template "numeric-vectors" "c128"))
