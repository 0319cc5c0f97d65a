;; A continuation that is captured after a definition does not make its procedure again.
(import (scheme base) (scheme write) (scheme case-lambda))
(define f (case-lambda ((a) 1) ((a b) 2)))
(define k #f) (define saved '())
(call/cc (lambda (c) (set! k c)))
(set! saved (cons f saved))
(if (null? (cdr saved)) (k #f))
(write (eq? (car saved) (cadr saved)))
; expect: #t
