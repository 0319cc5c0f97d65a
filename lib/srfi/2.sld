;; SRFI 2, an `and` that binds.
(define-library (srfi 2)
  (import (smelt private syntax))
  (export and-let*)
  (begin
    (define-syntax and-let*
      (syntax-rules ()
        ((_ ()) #t)
        ((_ () body ...) (let () body ...))
        ((_ ((name expression))) expression)
        ((_ ((expression))) expression)
        ((_ (expression)) expression)
        ((_ ((name expression) claw ...) body ...)
         (let ((name expression)) (and name (and-let* (claw ...) body ...))))
        ((_ ((expression) claw ...) body ...) (and expression (and-let* (claw ...) body ...)))
        ;; The SRFI allows only a name here. Other Schemes take any expression.
        ((_ (expression claw ...) body ...) (and expression (and-let* (claw ...) body ...)))))))
