(define-library (srfi 160 f32)
  (import (only (smelt primitives) %f32vector-copy!))
  (include-template "numeric-vectors" "f32"))
