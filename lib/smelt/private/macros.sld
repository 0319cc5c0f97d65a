;; Unhygienic macros, for (smelt classic). The form itself is in src/expand/transformer.c.
(define-library (smelt private macros)
  (import (scheme base) (scheme case-lambda)
          (only (smelt primitives) %fail-argument %uninterned-symbol)
          (only (smelt private core) define-macro))
  (export define-macro defmacro gensym %operand-transformer)
  (begin
    (define (%operand-transformer procedure)
      (unless (procedure? procedure) (%fail-argument 'define-macro 2 "a procedure" procedure))
      (lambda (form) (apply procedure (cdr form))))

    ;; A macro's result is taken by its text, so that is made unique too.
    (define symbols-made (list 0))

    (define gensym
      (case-lambda
        (() (gensym "g"))
        ((prefix)
         (unless (or (string? prefix) (symbol? prefix))
           (%fail-argument 'gensym 1 "a string or a symbol" prefix))
         (set-car! symbols-made (+ (car symbols-made) 1))
         (%uninterned-symbol
          (string->symbol (string-append "%" (if (symbol? prefix) (symbol->string prefix) prefix)
                                         "-" (number->string (car symbols-made))))))))

    (define-syntax defmacro
      (syntax-rules ()
        ((_ name parameters first . others) (define-macro (name . parameters) first . others))))))
