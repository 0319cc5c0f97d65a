;; Macros that compute. Identifiers are symbols (src/expand/identifiers.h).
(define-library (smelt syntax)
  (import (scheme base) (scheme case-lambda)
          (only (smelt primitives) %fail-argument %new-identifier %rename %rename-all
                free-identifier=?)
          (only (smelt private core) quasisyntax syntax syntax-case unsyntax unsyntax-splicing))
  (export ... _ bound-identifier=? datum->syntax er-macro-transformer free-identifier=?
          generate-temporaries (rename symbol? identifier?) identifier-syntax
          make-variable-transformer quasisyntax syntax syntax->datum syntax-case syntax-violation
          unsyntax unsyntax-splicing with-syntax)
  (begin
    (define (check-identifier operation position object)
      (unless (symbol? object) (%fail-argument operation position "an identifier" object)))

    (define (check-transformer operation object)
      (unless (procedure? object) (%fail-argument operation 1 "a procedure" object)))

    (define (bound-identifier=? left right)
      (check-identifier 'bound-identifier=? 1 left)
      (check-identifier 'bound-identifier=? 2 right)
      (eq? left right))

    (define (syntax->datum form) (%rename-all #f form))

    (define (datum->syntax context datum)
      (let ((model (if (and (pair? context) (symbol? (car context))) (car context) context)))
        (check-identifier 'datum->syntax 1 model)
        (%rename-all model datum)))

    (define (generate-temporaries forms)
      (unless (list? forms) (%fail-argument 'generate-temporaries 1 "a list" forms))
      (map (lambda (form) (%new-identifier)) forms))

    ;; The expander places the error at the irritant.
    (define syntax-violation
      (case-lambda
        ((who message form) (syntax-violation who message form #f))
        ((who message form subform)
         (let ((who (or who (if (pair? form) (car form) form))))
           (error (cond ((symbol? who) (string-append (symbol->string who) ": " message ":"))
                        ((string? who) (string-append who ": " message ":"))
                        (else (string-append message ":")))
                  (or subform form))))))

    (define (compare left right)
      (if (and (symbol? left) (symbol? right)) (free-identifier=? left right) (eqv? left right)))

    (define (rename symbol)
      (check-identifier 'rename 1 symbol)
      (%rename symbol #f))

    (define (er-macro-transformer procedure)
      (check-transformer 'er-macro-transformer procedure)
      (lambda (form)
        (when (symbol? form) (error "a keyword cannot be used as a variable:" form))
        (procedure form rename compare)))

    ;; src/expand/transformer.c knows this type by its name.
    (define-record-type variable-transformer (wrap-transformer procedure) #f
      (procedure transformer-procedure))

    (define (make-variable-transformer procedure)
      (check-transformer 'make-variable-transformer procedure)
      (wrap-transformer procedure))

    (define-syntax with-syntax
      (syntax-rules ()
        ((_ ((pattern expression) ...) first . others)
         (syntax-case (list expression ...) ()
           ((pattern ...) (let () first . others))))))

    (define-syntax identifier-syntax
      (syntax-rules (set!)
        ((_ template)
         (lambda (form)
           (syntax-case form ()
             ((_ . operands) #'(template . operands))
             (_ #'template))))
        ((_ (name template) ((set! target pattern) assignment))
         (make-variable-transformer
          (lambda (form)
            (syntax-case form (set!)
              ((set! target pattern) #'assignment)
              ((name . operands) #'(template . operands))
              (name #'template)))))))))
