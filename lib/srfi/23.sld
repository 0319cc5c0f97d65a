;; SRFI 23, reporting errors, which R7RS has too.
(define-library (srfi 23)
  (import (scheme base))
  (export error))
