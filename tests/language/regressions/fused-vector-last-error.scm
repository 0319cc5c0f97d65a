;; The step after the last element is stored still fails.
(import (scheme base) (scheme write))
(define (f n xs)
  (let ((v (make-vector n 0)))
    (do ((i 0 (+ i 1)) (xs xs (cdr xs))) ((= i n))
      (vector-set! v i (* i i)))
    (do ((i 0 (+ i 1)) (s 0 (+ s (vector-ref v i)))) ((= i n) s))))
(write (f 3 (list-copy (list 1 2))))
; status: 70
; stderr: cdr: argument 1 must be a pair
