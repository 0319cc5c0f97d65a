;; A closure that is running does not keep the head of the stream that it walks.
(import (scheme base) (scheme write) (scheme lazy) (scheme process-context))
(define (from n) (cons n (delay (from (+ n 1)))))
(define (skip s n k) (if (= n 0) (k (car s)) (skip (force (cdr s)) (- n 1) k)))
(define (job s k) (lambda () (skip s 500000 k)))
(define queue '())
(define (add! t) (set! queue (cons t queue)))
(define (run!) (let ((t (car queue))) (set! queue (cdr queue)) (t)))
(add! (lambda () (skip (from 0) 1 display)))
(add! (job (from 0) (if (pair? (command-line)) write display)))
(run!)
; expect: 500000
; environment: SMELT_HEAP_MAX=8M
; except: stress
; Collecting at every step would take minutes.
