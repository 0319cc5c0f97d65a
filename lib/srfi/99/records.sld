;; Another name for (srfi 99).
(define-library (srfi 99 records)
  (import (srfi 99))
  (export define-record-type make-rtd record-rtd record? rtd-accessor rtd-all-field-names
          rtd-constructor rtd-field-mutable? rtd-field-names rtd-mutator rtd-name rtd-parent
          rtd-predicate rtd?))
