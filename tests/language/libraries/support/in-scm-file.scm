(define-library (support in-scm-file)
  (import (scheme base))
  (export suffix)
  (begin (define suffix "scm")))
