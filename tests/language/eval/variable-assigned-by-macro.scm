;; `eval` sees a library's procedure that the program assigns through two of the library's macros.
(define-library (log)
  (export log with-logger)
  (import (scheme base))
  (begin
    (define (logger x) (list 'default x))
    (define (log x) (logger x))
    (define-syntax fluid-let
      (syntax-rules ()
        ((_ ((name new)) body)
         (let ((old name)) (set! name new) (let ((result body)) (set! name old) result)))))
    (define-syntax with-logger
      (syntax-rules () ((_ new body) (fluid-let ((logger new)) body))))))
(import (scheme base) (scheme eval) (scheme write) (log))
(define (show x) (write x) (newline))
(show (eval '(log 1) (environment '(log)))) ; expect: (default 1)
(show (with-logger vector (eval '(log 2) (environment '(log))))) ; expect: #(2)
(show (log 3)) ; expect: (default 3)
