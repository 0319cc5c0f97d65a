;; A closure that waits for a call does not keep the head of the stream that it has passed on.
(import (scheme base) (scheme write) (scheme lazy) (scheme process-context))
(define (from n) (cons n (delay (from (+ n 1)))))
(define (skip s n) (if (= n 0) (car s) (skip (force (cdr s)) (- n 1))))
(define (job s k) (lambda () (k (skip s 500000))))
(define queue '())
(define (add! t) (set! queue (cons t queue)))
(define (run!) (let ((t (car queue))) (set! queue (cdr queue)) (t)))
(add! (lambda () (display (skip (from 0) 1))))
(add! (job (from 0) (if (pair? (command-line)) write display)))
(run!)
; expect: 500000
; environment: SMELT_HEAP_MAX=8M
; except: stress
; Collecting at every step would take minutes.
