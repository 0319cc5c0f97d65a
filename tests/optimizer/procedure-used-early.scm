;; Only a use that may run before the definition is checked.
(import (scheme base) (scheme write))
(define (early n) (later n))
(define (usual n) (helper n))
(when (null? (features)) (early 1))
(define (later n) (if (> n 0) (+ 1 (later (- n 1))) 0))
(define (helper n) (if (> n 0) (+ 2 (helper (- n 1))) 0))
(write (list (early 2) (usual 2))) ; expect: (2 4)
; flags: --disable=all
; ir in early has 1: check-defined
; ir in usual lacks: check-defined
; ir in later lacks: check-defined
