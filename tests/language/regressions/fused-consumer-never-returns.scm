;; The producer's error comes first, even if the consumer would never finish an earlier element.
(import (scheme base) (scheme write) (scheme process-context))
(define (check x) (if (eq? x 1) (error "bad" x) x))
(define (upto i n) (if (>= i n) '() (cons (check i) (upto (+ i 1) n))))
(define (down k) (if (eq? k -1) 0 (down (- k 2))))
(define (sum l s) (if (pair? l) (sum (cdr l) (+ s (down (car l)))) s))
(write (sum (upto 0 (+ 2 (length (command-line)))) 0))
; status: 70
; stderr: bad 1
