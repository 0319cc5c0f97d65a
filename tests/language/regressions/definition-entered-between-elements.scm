;; The consumer runs a definition again, after the producer should have finished with it.
(import (scheme base) (scheme write))
(define again #f)
(define back #f)
(define g (call/cc (lambda (k) (set! again k) 1)))
(if back (back #f))
(define (visit x) (write x) (unless back (call/cc (lambda (k) (set! back k) (again 2)))))
(define (run n)
  (let ((v (make-vector n 0)))
    (do ((i 0 (+ i 1))) ((= i n)) (vector-set! v i g))
    (do ((i 0 (+ i 1))) ((= i n)) (visit (vector-ref v i)))))
(run (string-length (symbol->string 'abc)))
; expect: 111
