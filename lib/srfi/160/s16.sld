(define-library (srfi 160 s16)
  (import (only (smelt primitives) %s16vector-copy!))
  (include-template "numeric-vectors" "s16"))
