(import (scheme base) (scheme write) (smelt syntax))

(define-syntax with-it
  (lambda (use)
    (let ((operands (cdr (syntax->datum use))))
      (datum->syntax use `(let ((it ,(car operands))) ,@(cdr operands))))))

(write (let ((step 2)) (with-it 40 (+ it step)))) ; expect: 42
