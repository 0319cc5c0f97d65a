;; The C name of a procedure called `is` never clashes with the runtime's is_f32 or is_f64.
(import (scheme base) (scheme write) (scheme process-context))
(define-syntax several (syntax-rules () ((_ n ...) (list (let () (define (is x) (+ x n)) is) ...))))
(define tests (several 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49 50))
(write (apply + (map (lambda (f) (f (length (command-line)))) tests)))
(write (car tests) (open-output-string))
; expect: 1325
