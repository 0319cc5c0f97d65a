;; The definitions of SRFI 227.
(define-library (srfi 227 definition)
  (import (scheme base) (srfi 227))
  (export define-optionals define-optionals*)
  (begin
    (define-syntax define-optionals
      (syntax-rules ()
        ((_ (name . formals) first other ...) (define name (opt-lambda formals first other ...)))))

    (define-syntax define-optionals*
      (syntax-rules ()
        ((_ (name . formals) first other ...)
         (define name (opt*-lambda formals first other ...)))))))
