;; A loop runs before a global is defined, which only a procedure inlined into it reads.
(import (scheme base) (scheme write))
(define (sum n scale?)
  (do ((i 0 (+ i 1)) (s 0 (+ s (if scale? (scale i) i)))) ((= i n) s)))
(write (sum 10 (null? (list 1))))
(define factors (list (string-length (number->string (sum 100 #f))) 2))
(define scale (let () (lambda (i) (* i (car factors)))))
(write (sum 10 #t))
; expect: 45180
