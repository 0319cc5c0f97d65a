;; The part of SRFI 99 that tells of a record's type.
(define-library (srfi 99 records inspection)
  (import (srfi 99))
  (export record-rtd record? rtd-all-field-names rtd-field-mutable? rtd-field-names rtd-name
          rtd-parent))
