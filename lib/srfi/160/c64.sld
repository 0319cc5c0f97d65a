(define-library (srfi 160 c64)
  (import (only (smelt private c64vectors) %c64vector-copy!))
  (include-template "numeric-vectors" "c64"))
