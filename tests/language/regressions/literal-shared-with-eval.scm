;; A library's literal is one object, so a change made through `eval` is seen by compiled code.
(define-library (table) (import (scheme base)) (export get) (begin (define (get) '(1 . 2))))
(import (scheme base) (scheme eval) (scheme write) (table))
(set-car! (eval '(get) (environment '(table))) "x")
(write (string? (car (get))))
; expect: #t
