;; SRFI 124, ephemerons.
(define-library (srfi 124)
  (import (smelt primitives))
  (export ephemeron? make-ephemeron ephemeron-broken? ephemeron-key ephemeron-datum
          reference-barrier))
