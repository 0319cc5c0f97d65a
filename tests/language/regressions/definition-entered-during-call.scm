;; A global is read after the call that may run its definition again.
(import (scheme base) (scheme write))
(define again #f) (define back #f) (define n 0)
(define x (call/cc (lambda (k) (set! again k) 1)))
(when back (back #f))
(define (get d)
  (if (> d 0) (begin (write 'r) (let ((g (get (- d 1)))) (write 's) g))
      (begin (call/cc (lambda (k) (set! back k) (again 2))) (lambda (y) y))))
(write ((get 1) x))
; expect: rs2
