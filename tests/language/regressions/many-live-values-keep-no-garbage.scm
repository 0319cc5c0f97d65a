;; Among many values that are live across many calls, one that has died is let go of.
; c has: value kept\[
(import (scheme base) (scheme write) (scheme lazy))

(define (from n) (cons n (delay (from (+ n 1)))))
(define (skip s n) (if (= n 0) (car s) (skip (force (cdr s)) (- n 1))))
(define (opaque object) (vector-ref (vector-append (vector object)) 0))
(define same (opaque (lambda (object) object)))
(define-syntax with-many
  (syntax-rules ()
    ((_ () (x ...) last) (vector x ... last))
    ((_ (level . levels) (x ...) last) (with-many levels (x ... x ... x ... x ...) last))))

(let* ((head (same (from 0)))
       (numbers (with-many (1 2 3) ((same 1) (same 2)) ((opaque skip) head 500000))))
  (write (apply + (vector->list numbers))))
; expect: 500192
; environment: SMELT_HEAP_MAX=8M
; except: stress
; Collecting at every step would take minutes.
