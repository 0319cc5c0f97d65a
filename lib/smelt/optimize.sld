;; Counting on the optimizer. `assert-optimized` is written in src/expand/assertion.c.
(define-library (smelt optimize)
  (import (smelt private core))
  (export assert-optimized))
