;; It exports a name that (scheme base) has too.
(define-library (support shapes)
  (import (except (scheme base) square))
  (export square)
  (begin (define (square side) (list 'square side))))
