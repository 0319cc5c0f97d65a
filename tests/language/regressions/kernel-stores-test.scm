;; `flonum?` must hold of a boxed flonum in a loop that is simple enough to be vectorized.
(import (scheme base) (scheme write) (srfi 144))
(define (classify! out v)
  (do ((i 0 (+ i 1))) ((= i (vector-length v)))
    (vector-set! out i (flonum? (vector-ref v i)))))
(define v (make-vector 14 (string->number "1e100")))
(define out (make-vector 14 0))
(classify! out v)
(write (vector-ref out 3))
; expect: #t
