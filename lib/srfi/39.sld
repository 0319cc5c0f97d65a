;; SRFI 39, parameters, which are those of R7RS.
(define-library (srfi 39)
  (import (scheme base))
  (export current-error-port current-input-port current-output-port make-parameter parameterize))
