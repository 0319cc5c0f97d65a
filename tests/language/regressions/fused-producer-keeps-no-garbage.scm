;; What a fused producer needs between two elements is let go of once it has gone on from there.
; ir lacks: %open-pair
(import (scheme base) (scheme write) (scheme lazy))

(define (from n) (cons n (delay (from (+ n 1)))))
(define (scan stream)
  (let ((n (car stream)))
    (cond ((= n 500000) '())
          ((= n 0) (cons 1 (cons 2 (scan (force (cdr stream))))))
          ((= (modulo n 100000) 0) (cons 3 (scan (force (cdr stream)))))
          (else (scan (force (cdr stream)))))))

(write (let loop ((numbers (scan (from 0))) (sum 0))
         (if (null? numbers) sum (loop (cdr numbers) (+ sum (car numbers))))))
; expect: 15
; environment: SMELT_HEAP_MAX=8M
; except: stress
; Collecting at every step would take minutes.
