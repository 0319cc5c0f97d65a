;; SRFI 227, optional arguments. They arrive as a rest list, which inlining removes.
(define-library (srfi 227)
  (import (scheme base))
  (export let-optionals let-optionals* opt*-lambda opt-lambda)
  (begin
    (define-syntax opt-lambda
      (syntax-rules ()
        ((_ formals first other ...) (parse-formals in-parallel formals () () (first other ...)))))

    (define-syntax opt*-lambda
      (syntax-rules ()
        ((_ formals first other ...) (parse-formals in-sequence formals () () (first other ...)))))

    (define-syntax let-optionals
      (syntax-rules ()
        ((_ arguments formals first other ...)
         (apply (opt-lambda formals first other ...) arguments))))

    (define-syntax let-optionals*
      (syntax-rules ()
        ((_ arguments formals first other ...)
         (apply (opt*-lambda formals first other ...) arguments))))

    ;; Sorts the formals into the required, the optional, and the rest, which is () or a name. Each
    ;; of the first two kinds gets a temporary.
    (define-syntax parse-formals
      (syntax-rules ()
        ((_ finish ((name default) . formals) required (optional ...) body)
         (parse-formals finish formals required (optional ... (name default given)) body))
        ((_ finish ((part ...) . formals) required optional body)
         (syntax-error "an optional parameter is (name default), not" (part ...)))
        ((_ finish (name . formals) (required ...) () body)
         (parse-formals finish formals (required ... (name given)) () body))
        ((_ finish (name . formals) required optional body)
         (syntax-error "a required parameter cannot follow an optional one:" name))
        ((_ finish rest required optional body) (finish required optional rest body))))

    (define (after-first arguments) (if (pair? arguments) (cdr arguments) arguments))

    (define-syntax with-rest
      (syntax-rules ()
        ((_ () arguments (binding ...) body)
         (if (null? arguments)
             (let (binding ...) . body)
             (error "too many arguments; these are left over:" arguments)))
        ((_ rest arguments (binding ...) body) (let (binding ... (rest arguments)) . body))))

    (define-syntax take-optional
      (syntax-rules ()
        ((_ arguments () finish) finish)
        ((_ arguments ((name default) . others) finish)
         (let ((name (if (pair? arguments) (car arguments) default))
               (arguments (after-first arguments)))
           (take-optional arguments others finish)))))

    ;; The defaults see none of the parameters, since those are bound last.
    (define-syntax in-parallel
      (syntax-rules ()
        ((_ ((name given) ...) ((optional default value) ...) rest body)
         (lambda (given ... . arguments)
           (take-optional arguments ((value default) ...)
                          (with-rest rest arguments ((name given) ... (optional value) ...)
                                     body))))))

    ;; Binding the names a second time, together, reports any that comes twice.
    (define-syntax in-sequence
      (syntax-rules ()
        ((_ ((name given) ...) ((optional default value) ...) rest body)
         (lambda (name ... . arguments)
           (when #f (lambda (name ... optional ... . rest) #f))
           (take-optional arguments ((optional default) ...)
                          (with-rest rest arguments () body))))))))
