;; A loop must not make huge products that it has guarded against.
(import (scheme base) (scheme process-context) (scheme write))
(define (power-16 x) (square (square (square (square x)))))
(define (power-4096 x) (power-16 (power-16 (power-16 x))))
(define (fill! v x)
  (do ((i 0 (+ i 1))) ((= i 3))
    (vector-set! v i (if (< x 2) (power-4096 (power-4096 (power-4096 x))) i))))
(define v (make-vector 3 0))
(fill! v (+ 1 (length (command-line))))
(write v)
; environment: SMELT_HEAP_MAX=8M
; expect: #(0 1 2)
