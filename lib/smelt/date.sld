;; The dates of SRFI 19, to and from the text of ISO 8601.
(define-library (smelt date)
  (import (smelt private date-input) (smelt private date-output))
  (export date->iso-8601 iso-8601->date))
