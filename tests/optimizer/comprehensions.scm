;; SRFI 42's comprehensions are plain loops, even through the dispatching generator.
(import (scheme base) (scheme write) (srfi 42))

(define data (make-vector 1000 1))
(display (sum-ec (: i 1000) (: j 0 i) (if (even? j)) (vector-ref data j))) ; expect: 250000
(newline)
(display (sum-ec (:range k 100) (:while (:vector x (index i) data) (< i k)) x)) ; expect: 4950
(newline)
(display (first-ec #f (:integers n) (:range k n) (if (= (* n k) 391)) k)) ; expect: 17
; ir has 1: ^\(function (?!kernel)
; ir lacks: closure|%box|%call/cc|\(call(?!-direct kernel)
; allocates-at-most: 10000
