;; A closure that has become a constant is not called through a twin that is still a closure.
(import (scheme base) (scheme process-context) (scheme write))
(define (adder n) (if (> n 9) (begin (write (adder (- n 1))) car) (lambda (x) (+ x n))))
(define f
  (let ((k (length (command-line))))
    (define (g n) (write n) (write k) (write n) (write k) (write n) (write k) (adder (+ n k)))
    (write ((g 1) 2))
    (write ((g 2) 3))
    g))
(define (use n) (if (> n 0) (+ (use (- n 1)) ((f n) 4)) 0))
(write (use 2))
; expect: 1111114212121611111121212113
