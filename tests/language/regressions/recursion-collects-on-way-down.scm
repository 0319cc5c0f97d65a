;; Garbage that a recursion makes before each call is collected before the stack is full.
(import (scheme base) (scheme write))
(define sink #f)
(define-syntax ten (syntax-rules () ((_ () x ...) (vector x ...)) ((_ (a . r) x ...) (ten r x ... x ...))))
(define (down n) (if (= n 0) 0 (begin (set! sink (ten (1 1 1 1 1 1 1 1 1) n)) (+ 1 (down (- n 1))))))
(write (down 200000))
(write (vector-length sink))
; expect: 200000512
; environment: SMELT_HEAP_MAX=256M
