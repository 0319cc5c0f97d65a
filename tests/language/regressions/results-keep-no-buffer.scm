;; A result that travels beside the first is not kept once it has been used.
(import (scheme base) (scheme write))
(define (load n k) (if (> k 0) (let-values (((a b) (load n (- k 1)))) (values (+ a 1) b))
                       (values 0 (make-bytevector n 1))))
(define (size n) (let-values (((a b) (load n 3))) (+ a (bytevector-u8-ref b 0))))
(write (size 36000000))
(write (length (let loop ((i 0) (l '())) (if (< i 50) (loop (+ i 1) (cons (make-bytevector 700000) l)) l))))
; expect: 450
; environment: SMELT_HEAP_MAX=64M
