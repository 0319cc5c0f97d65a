;; The checks before a vectorized loop must not follow a bignum that has been added to.
(import (scheme base) (scheme write) (srfi 4))
(define (shift! out v n)
  (do ((i 0 (+ i 1))) ((= i n))
    (s64vector-set! out i (+ (vector-ref v i) 1000000000000))))
(define v (make-vector 20 1))
(define out (make-s64vector 20 0))
(vector-set! v 15 (expt 2 61))
(shift! out v (vector-length v))
(write (s64vector-ref out 15))
; expect: 2305844009213693952
