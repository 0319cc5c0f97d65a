;; SRFI 99, records with inheritance and inspection. They are the records of R7RS.
(define-library (srfi 99)
  (import (smelt private records) (smelt private syntax))
  (export define-record-type make-rtd record-rtd record? rtd-accessor rtd-all-field-names
          rtd-constructor rtd-field-mutable? rtd-field-names rtd-mutator rtd-name rtd-parent
          rtd-predicate rtd?))
