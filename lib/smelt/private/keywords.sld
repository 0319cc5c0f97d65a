;; Optional arguments that are a symbol and then its value: (run-process words 'input 'null).
(define-library (smelt private keywords)
  (import (scheme base))
  (export check-options option reject-option checked-option boolean-option)
  (begin
    (define (listing names)
      (string-append (symbol->string (car names))
                     (cond ((null? (cdr names)) "")
                           ((null? (cddr names)) (string-append " or " (listing (cdr names))))
                           (else (string-append ", " (listing (cdr names)))))))

    (define (check-options operation names options)
      (unless (null? options)
        (unless (and (memq (car options) names) (pair? (cdr options)))
          (error (string-append (symbol->string operation) ": expected " (listing names)
                                ", and then its value, at")
                 options))
        (check-options operation names (cddr options))))

    (define (option options name default)
      (cond ((null? options) default)
            ((eq? (car options) name) (cadr options))
            (else (option (cddr options) name default))))

    (define (reject-option operation name setting)
      (error (string-append (symbol->string operation) ": the option " (symbol->string name)
                            " cannot be")
             setting))

    (define (checked-option operation options name default valid?)
      (let ((setting (option options name default)))
        (unless (or (eq? setting default) (valid? setting)) (reject-option operation name setting))
        setting))

    (define (boolean-option operation options name default)
      (checked-option operation options name default boolean?))))
