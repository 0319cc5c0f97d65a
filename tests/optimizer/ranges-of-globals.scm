;; Every load of a global gives the same vector, in a program that captures no continuation.
(import (scheme base) (support tools))

(define see (opaque (lambda (object) object)))
(define table (opaque (vector 1 2 3)))
(define (total)
  (do ((i 0 (+ i 1)) (sum 0 (+ sum (begin (see i) (vector-ref table i)))))
      ((= i (vector-length table)) sum)))
(run total) ; expect: 6
; ir in total has: vector-ref .*:proven 1[23]\d

;; Near miss: a global that is assigned.
(define changing (opaque (vector 1 2 3)))
(define shrink! (opaque (lambda () (set! changing (vector)))))
(define (walk) (do ((i 0 (+ i 1))) ((>= i (vector-length changing))) (shrink!) (see (vector-ref changing i))))
(run walk)
; status: 70
; stderr: vector-ref: argument 2 must be an index in range
