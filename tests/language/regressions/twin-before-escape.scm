;; Once its continuation has become a return, a procedure is not called through an older twin.
(import (scheme base) (scheme process-context) (scheme write))
(define (adder n) (if (> n 9) (begin (write (adder (- n 1))) car) (lambda (x) (+ x n))))
(define (hide x) (car (list-copy (list x))))
(define (choose k)
  (when (pair? (command-line)) (write 'a) (write 'b) (k (hide abs)))
  (adder 1))
(write ((choose (hide list)) 1))
(write ((choose (hide vector)) 2))
(write ((call/cc choose) -3))
; expect: ab2ab3ab3
