;; SRFI 16, procedures of several arities, which R7RS has too.
(define-library (srfi 16)
  (import (scheme case-lambda))
  (export case-lambda))
