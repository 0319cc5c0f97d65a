;; A shift that the loop never makes is not made before it.
(import (scheme base) (scheme write) (srfi 151))
(define (f n k)
  (do ((i 0 (+ i 1)) (s 0 (+ s (if (< k 64) (arithmetic-shift 1 k) 0)))) ((= i n) s)))
(for-each (lambda (k) (write (f 3 k)) (newline)) '(4 1000000000000))
; expect: 48
; expect: 0
