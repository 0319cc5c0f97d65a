(define-library (srfi 160 f64)
  (import (only (smelt primitives) %f64vector-copy!))
  (include-template "numeric-vectors" "f64"))
