(define-library (support parts whole)
  (import (scheme base))
  (export from-library-folder from-macro-folder)
  (include "inner/body.scm"))
