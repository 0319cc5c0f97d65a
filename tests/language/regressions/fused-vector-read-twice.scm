;; A cycle with two ways in reads the vector again.
(import (scheme base) (scheme write) (scheme process-context))
(define (run n start)
  (define v (make-vector n 0))
  (define (a k acc) (if (= k 0) acc (b (- k 1) (+ acc 1))))
  (define (b k acc)
    (let loop ((i 0) (acc acc))
      (if (< i n) (loop (+ i 1) (+ acc (vector-ref v i))) (a k acc))))
  (do ((i 0 (+ i 1))) ((= i n)) (vector-set! v i (* i i)))
  (if start (a 2 0) (b 2 0)))
(write (run (string-length (symbol->string 'abcd)) (pair? (command-line))))
; expect: 30
