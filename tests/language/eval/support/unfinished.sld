;; The last form reaches `peek`, but the first one fails.
(define-library (support unfinished)
  (export peek)
  (import (scheme base))
  (begin
    (define missing (error "this library fails"))
    (define (peek) missing)
    (peek)))
