;; SRFI 28, basic format strings, which are a part of SRFI 48.
(define-library (srfi 28)
  (import (only (srfi 48) format))
  (export format))
