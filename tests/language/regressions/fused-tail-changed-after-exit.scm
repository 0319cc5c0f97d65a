;; A consumer that stops in a shared tail sees a change to the pair at which it stopped.
(import (scheme base) (scheme write) (scheme process-context))
(define (run n tail)
  (define (upto i) (if (>= i n) tail (cons i (upto (+ i 1)))))
  (let loop ((l (upto 0)) (k 0))
    (cond ((not (pair? l)) #f)
          ((= k n) (set-car! tail 'new) (car l))
          (else (loop (cdr l) (+ k 1))))))
(write (run (length (command-line)) (list 'old)))
; expect: new
