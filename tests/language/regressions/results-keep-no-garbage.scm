;; A result that travels beside the first must not keep the head of a stream alive, whether or not
;; the caller wants it.
; environment: SMELT_HEAP_MAX=8M
; except: stress
;; Collecting at every step would take minutes.
(import (scheme base) (scheme write) (scheme lazy))

(define (from n) (delay (cons n (from (+ n 1)))))
(define (skip stream count)
  (if (= count 0)
      (values 0 stream)
      (let-values (((sum rest) (skip (cdr (force stream)) (- count 1))))
        (values (+ sum (car (force stream))) rest))))
(define (nth stream count)
  (if (= count 0) (car (force stream)) (nth (cdr (force stream)) (- count 1))))

(define (wanting) (let-values (((sum rest) (skip (from 0) 30))) (+ sum (nth rest 500000))))
(define (ignoring stream) (let-values (((sum rest) (skip stream 30))) (+ sum (nth stream 500000))))
(write (list (wanting) (ignoring (from 0)))) ; expect: (500465 500435)
