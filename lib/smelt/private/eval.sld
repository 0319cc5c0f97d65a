;; Evaluation at run time, on the primitives of src/primitives/eval.def.
(define-library (smelt private eval)
  (import (smelt primitives) (smelt private syntax)
          (only (scheme base) make-parameter parameterize))
  (export defined? environment environment-bound? eval interaction-environment load null-environment
          scheme-report-environment %run-program %run-text)
  (begin
    (define-record-type <environment> (make-environment scope) environment?
      (scope environment-scope))

    (define (scope-of operation environment)
      (unless (environment? environment) (%fail-argument operation 2 "an environment" environment))
      (environment-scope environment))

    (define interaction (make-environment #f))

    (define (interaction-environment) interaction)

    ;; The interaction environment is made only when it is needed.
    (define (resolve operation environment) (or (scope-of operation environment) (%environment #f)))

    (define eval
      (case-lambda
        ((form environment) ((%compile form (resolve 'eval environment))))
        ((form) (eval form interaction))))

    (define (environment-bound? environment name)
      (unless (environment? environment)
        (%fail-argument 'environment-bound? 1 "an environment" environment))
      (unless (symbol? name) (%fail-argument 'environment-bound? 2 "a symbol" name))
      (%bound? name (resolve 'environment-bound? environment)))

    (define (defined? name)
      (unless (symbol? name) (%fail-argument 'defined? 1 "a symbol" name))
      (environment-bound? interaction name))

    ;; Evaluating anything runs the libraries that have not yet run.
    (define (environment . import-sets)
      (let ((environment (make-environment (%environment import-sets))))
        (eval #f environment)
        environment))

    (define (check-version operation version)
      (unless (eq? version 5) (%fail-argument operation 1 "the version 5" version)))

    (define (scheme-report-environment version)
      (check-version 'scheme-report-environment version)
      (environment '(scheme r5rs)))

    (define (null-environment version)
      (check-version 'null-environment version)
      (environment '(only (scheme r5rs) ... => _ and begin case cond define define-syntax delay do
                          else if lambda let let* let-syntax letrec letrec-syntax or quasiquote
                          quote set! syntax-rules unquote unquote-splicing)))

    ;; The source that is being loaded, or #f.
    (define loader (make-parameter #f))

    ;; Each form is expanded only once the one before it has run. A continuation that enters a form
    ;; again goes on with the first that has not been started, as if they were read from a port.
    ;; `run` is given each form as a thunk, or is #f if their values are not wanted.
    (define (run-source source scope run)
      (define bookmark (car source))
      (parameterize ((loader source))
        (let loop ()
          (let ((next (%compile-next bookmark scope run)))
            (when next
              (set! bookmark (cdr next))
              (if run (run (car next)) ((car next)))
              (loop))))))

    (define load
      (case-lambda
        ((path) (load path interaction))
        ((path environment)
         (unless (string? path) (%fail-argument 'load 1 "a string" path))
         (let ((scope (resolve 'load environment)))
           (run-source (%open-source path (loader)) scope #f)))))

    (define (%run-text path text run) (run-source (%open-source path text) (%environment #f) run))

    ;; The whole of a program whose top level is open.
    (define (%run-program path text) (%run-text path text #f))))
