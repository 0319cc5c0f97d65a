;; The `define-record-type` of SRFI 99, which is that of R7RS.
(define-library (srfi 99 records syntactic)
  (import (smelt private syntax))
  (export define-record-type))
