;; A procedure whose definition a continuation has skipped has no value, as with any other variable.
(define (show thunk) (write (guard (failure ((error-object? failure) 'failed)) (thunk))) (newline))
(define again #f)
(define is-first #t)
(call/cc (lambda (continuation) (set! again continuation)))
(begin
  (when is-first (set! is-first #f) (again #f))
  (define (skipped) 'ran))
(begin
  (when is-first (again #f))
  (define (count-down n) (if (= n 0) 'done (count-down (- n 1)))))
(show (lambda () (skipped))) ; expect: failed
(show (lambda () (procedure? skipped))) ; expect: failed
(show (lambda () (count-down 3))) ; expect: done
