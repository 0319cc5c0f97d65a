;; The part of SRFI 99 that makes record types and their procedures at run time.
(define-library (srfi 99 records procedural)
  (import (srfi 99))
  (export make-rtd rtd-accessor rtd-constructor rtd-mutator rtd-predicate rtd?))
