;; The form gives all the values of its expression, and leaves it in tail position.
(import (scheme base) (scheme write) (smelt optimize))

(define (count-down n)
  (if (= n 0) 'done (assert-optimized (no-allocation) (count-down (- n 1)))))
(write (count-down 30000000)) ; expect: done
(newline)

;; A property is a word, whatever its name is bound to and whichever macro wrote it.
(define-syntax without-calls
  (syntax-rules () ((_ expression) (assert-optimized (no-calls) expression))))
(let ((no-calls 1))
  (write (call-with-values (lambda () (without-calls (values no-calls 2))) list))) ; expect: (1 2)

; environment: SMELT_HEAP_MAX=32M
