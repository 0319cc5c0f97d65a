;; A loop runs before a global that it does not need is defined.
(import (scheme base) (scheme write))
(define (sum n scale?)
  (do ((i 0 (+ i 1)) (s 0 (+ s (if scale? (* i (car factors)) i)))) ((= i n) s)))
(write (sum 10 (null? (list 1))))
(define factors (list (string-length (number->string (sum 100 #f))) 2))
(write (sum 10 #t))
; expect: 45180
