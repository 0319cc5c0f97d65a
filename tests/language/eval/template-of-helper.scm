;; Under `eval` too, the names in a helper's template mean what they do in the helper's library.
(define-library (helper)
  (export make-double makers)
  (import (scheme base) (smelt syntax))
  (begin
    (define (double x) (* 2 x))
    (define (make-double operand) #`(double #,operand))
    (define makers (list (lambda (operand) #`(double (double #,operand)))))))
(define-library (twice)
  (export twice four-times)
  (import (scheme base) (smelt syntax) (helper))
  (begin
    (define (double x) 'captured)
    (define-syntax twice (lambda (form) (make-double (cadr form))))
    (define-syntax four-times (lambda (form) ((car makers) (cadr form))))))
(import (scheme base) (scheme eval) (scheme write) (twice))
(write (twice 4)) ; expect: 8
(newline)
(write (eval '(twice 4) (environment '(twice)))) ; expect: 8
(newline)
;; This helper is in a variable, so `eval` calls the program's own code.
(write (eval '(four-times 4) (environment '(twice)))) ; expect: 16
