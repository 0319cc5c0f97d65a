;; SRFI 6, string ports, which R7RS has too.
(define-library (srfi 6)
  (import (scheme base))
  (export open-input-string open-output-string get-output-string))
