;; A switch of few cases is a chain of tests, and stays in one place.
(import (scheme base) (support tools))

(define (chain steps last)
  (if (null? steps)
      last
      (let ((next (chain (cdr steps) last)))
        (if (car steps) (lambda (x y) (next y x)) (lambda (x y) (next (cons x y) y))))))
(show ((chain (opaque '(#t #f #t)) (lambda (x y) (list x y))) 'a 'b)) ; expect: (a (b . a))
; c has 1: switch \(SWITCH_KEY
