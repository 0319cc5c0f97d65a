;; Code with no loop and no recursion can make more garbage than the memory holds.
; environment: SMELT_HEAP_MAX=16M
; except: stress
;; Under stress, the interpreter would collect at each of two million calls.
(import (scheme base) (scheme write))

(define-syntax eight-times
  (syntax-rules () ((_ form) (begin form form form form form form form form))))

(define total 0)
(define (large size) (set! total (+ total (string-length (make-string size #\a)))))
(define (several size) (eight-times (large size)))
(eight-times (several 1000000))
(write total) ; expect: 64000000
(newline)

(define latest #f)
(define (small x) (set! latest (list x x x x)))
(define (level-1 x) (eight-times (small x)))
(define (level-2 x) (eight-times (level-1 x)))
(define (level-3 x) (eight-times (level-2 x)))
(define (level-4 x) (eight-times (level-3 x)))
(define (level-5 x) (eight-times (level-4 x)))
(define (level-6 x) (eight-times (level-5 x)))
(define (level-7 x) (eight-times (level-6 x)))
(level-7 (list total))
(write latest) ; expect: ((64000000) (64000000) (64000000) (64000000))
