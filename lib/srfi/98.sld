;; SRFI 98, environment variables, which R7RS has too.
(define-library (srfi 98)
  (import (scheme process-context))
  (export get-environment-variable get-environment-variables))
