;; Calls, continuations, exceptions and parameters, on the primitives of
;; src/primitives/control.def. Several results travel as one object, so a variable can hold
;; whatever a thunk returns.
(define-library (smelt private control)
  (import (smelt primitives) (smelt private syntax) (smelt private numbers) (smelt private checks))
  (export apply call-with-current-continuation (rename call-with-current-continuation call/cc)
          call-with-values dynamic-wind error guard make-parameter parameterize raise
          raise-continuable with-exception-handler
          %make-parameter %unwind-all make-port-parameter)
  (begin
    ;; The parts of the dynamic environment, numbered as in src/runtime/mutator.h. Each is a list,
    ;; innermost first, and a continuation restores all three.
    (define (current-winders) (%dynamic-ref 0))
    (define (current-handlers) (%dynamic-ref 1))
    (define (current-parameters) (%dynamic-ref 2))
    (define (set-winders! winders) (%dynamic-set! 0 winders))
    (define (set-handlers! handlers) (%dynamic-set! 1 handlers))
    (define (set-parameters! parameters) (%dynamic-set! 2 parameters))

    ;;; Calls

    (define (prepend-arguments first others)
      (if (null? others) first (cons first (prepend-arguments (car others) (cdr others)))))

    (define apply
      (case-lambda
        ((procedure arguments) (%apply procedure arguments))
        ((procedure first arguments) (%apply procedure (cons first arguments)))
        ((procedure first . others) (%apply procedure (prepend-arguments first others)))))

    (define (call-with-values producer consumer) (%apply-values consumer (producer)))

    (define (call-with-current-continuation procedure) (%call/cc procedure))

    ;;; dynamic-wind

    (define-record-type winder (make-winder before after depth handlers parameters) #f
      (before winder-before)
      (after winder-after)
      (depth winder-depth)
      (handlers winder-handlers)
      (parameters winder-parameters))

    (define (depth-of winders) (if (null? winders) 0 (winder-depth (car winders))))

    ;; A thunk runs in the dynamic environment of its call to `dynamic-wind`.
    (define (run-outside winders thunk)
      (set-winders! (cdr winders))
      (set-handlers! (winder-handlers (car winders)))
      (set-parameters! (winder-parameters (car winders)))
      (thunk))

    (define (common-ancestor left right)
      (let ((difference (- (depth-of left) (depth-of right))))
        (let loop ((left (drop-winders left difference)) (right (drop-winders right (- difference))))
          (if (eq? left right) left (loop (cdr left) (cdr right))))))

    (define (drop-winders winders count)
      (if (> count 0) (drop-winders (cdr winders) (- count 1)) winders))

    (define (leave-extent winders) (run-outside winders (winder-after (car winders))))
    (define (enter-extent winders) (run-outside winders (winder-before (car winders))))

    (define (travel-by-ancestor start target)
      (let ((ancestor (common-ancestor start target)))
        (do ((here start (cdr here))) ((eq? here ancestor)) (leave-extent here))
        (let enter ((winders target))
          (unless (eq? winders ancestor)
            (enter (cdr winders))
            (enter-extent winders)))))

    ;; A generator or an escape usually crosses just one extent.
    (define (travel-to target)
      (let ((here (current-winders)))
        (cond ((and (pair? here) (eq? (cdr here) target)) (leave-extent here))
              ((and (pair? target) (eq? (cdr target) here)) (enter-extent target))
              (else (travel-by-ancestor here target)))
        (set-winders! target)))

    (define (rewind winders continuation result)
      (travel-to winders)
      (continuation result))

    (define (%unwind-all) (travel-to '()))

    (define (dynamic-wind before thunk after)
      (check-procedure 'dynamic-wind 1 before)
      (check-procedure 'dynamic-wind 2 thunk)
      (check-procedure 'dynamic-wind 3 after)
      (%set-rewind-hook! rewind)
      (before)
      (let ((outer (current-winders)))
        (set-winders! (cons (make-winder before after (+ (depth-of outer) 1)
                                         (current-handlers) (current-parameters))
                            outer))
        (let ((result (thunk)))
          (set-winders! outer)
          (after)
          result)))

    ;;; Exceptions

    ;; A handler runs with the handlers that were current when it was installed.
    (define (call-handler handlers object)
      (set-handlers! (cdr handlers))
      ((car handlers) object))

    (define (raise-to-handler object)
      (call-handler (current-handlers) object)
      (error "raise: a handler returned, but the exception cannot be continued:" object))

    (define (with-exception-handler handler thunk)
      (check-procedure 'with-exception-handler 1 handler)
      (check-procedure 'with-exception-handler 2 thunk)
      (%set-raise-hook! raise-to-handler)
      (let ((outer (current-handlers)))
        (set-handlers! (cons handler outer))
        (let ((result (thunk)))
          (set-handlers! outer)
          result)))

    (define (raise object) (%raise object))

    (define (raise-continuable object)
      (let ((handlers (current-handlers)))
        (when (null? handlers) (%raise object))
        (let ((result (call-handler handlers object)))
          (set-handlers! handlers)
          result)))

    (define (error message . irritants) (%raise (%make-error message irritants)))

    ;; What the handler of a `guard` carries out to its clauses. If none of them applies, `decline`
    ;; goes back into the handler, which raises the object again from there.
    (define-record-type caught (make-caught object decline) caught?
      (object caught-object)
      (decline caught-decline))

    ;; The results of `body`, or else a `caught`.
    (define (catch body may-decline?)
      (%call/cc
       (lambda (leave)
         (with-exception-handler
          (lambda (object)
            (if may-decline?
                (%call/cc (lambda (decline) (leave (make-caught object decline))))
                (leave (make-caught object #f)))
            (raise-continuable object))
          body))))

    ;; The optimizer may try the body with no handler first (src/optimize/control/attempts.c).
    ;; `values` keeps the procedure from being named after the variable in backtraces.
    (define-syntax outcome-of
      (syntax-rules ()
        ((_ may-decline? . expressions)
         (let* ((body (values (lambda () . expressions))) (result (%attempt body)))
           (if (eq? result body) (catch body may-decline?) result)))))

    (define-syntax guard
      (syntax-rules (else)
        ((_ (name clause ... (else . ending)) first . others)
         (let ((outcome (outcome-of #f first . others)))
           (if (caught? outcome)
               (let ((name (caught-object outcome)))
                 (cond clause ... (else . ending)))
               outcome)))
        ((_ (name clause ...) first . others)
         (let ((outcome (outcome-of #t first . others)))
           (if (caught? outcome)
               (let ((name (caught-object outcome)))
                 (cond clause ... (else ((caught-decline outcome) #f))))
               outcome)))))

    ;;; Parameters

    ;; The current parameters are pairs of a key and a value, with no key twice. A parameter that is
    ;; not among them has its default.

    ;; A parameter is an ordinary procedure, with a rest list since that can be inlined.
    ;; `parameterize` learns its key and converter by passing it an inquiry, which no program can make.
    (define-record-type inquiry (make-inquiry) inquiry?)
    (define-record-type reply (make-reply key converter) reply?
      (key reply-key)
      (converter reply-converter))

    ;; What a parameter does with an argument. Any but an inquiry is the new value of its current
    ;; binding.
    (define (take-arguments arguments key converter set-default!)
      (let ((object (car arguments)))
        (cond ((pair? (cdr arguments))
               (error "a parameter takes one argument at most, got" arguments))
              ((inquiry? object) (make-reply key converter))
              (else (let ((converted (converter object)))
                      (unless (%set-parameter! key converted) (set-default! key converted)))))))

    (define (set-boxed-default! key object) (%box-set! key object))

    (define make-parameter
      (case-lambda
        ((initial) (make-parameter initial (lambda (object) object)))
        ((initial converter)
         (check-procedure 'make-parameter 2 converter)
         (let ((key (%box (converter initial))))
           (lambda arguments
             (if (null? arguments)
                 (%boxed-parameter-value key)
                 (take-arguments arguments key converter set-boxed-default!)))))))

    ;; The current ports have the keys 0, 1 and 2.
    (define (make-port-parameter key converter)
      (lambda arguments
        (if (null? arguments)
            (%parameter-value key (%default-port key))
            (take-arguments arguments key converter %set-default-port!))))

    ;; A parameter that calls `default` for its value until it is bound or set.
    (define (%make-parameter key default converter)
      (lambda arguments
        (if (null? arguments)
            (%parameter-value key (default))
            (take-arguments arguments key converter
                            (lambda (key converted) (set! default (lambda () converted)))))))

    ;; Dropping the binding that is hidden keeps the list short however deep `parameterize` nests.
    (define (add-binding parameter object bindings)
      (let ((reply (and (procedure? parameter) (parameter (make-inquiry)))))
        (unless (reply? reply) (error "parameterize: expected a parameter, got" parameter))
        (let ((binding (cons (reply-key reply) ((reply-converter reply) object))))
          (cons binding (%without-binding bindings (reply-key reply))))))

    ;; `settings` are pairs of a parameter and a value to convert.
    (define (call-with-parameters settings thunk)
      (let ((outer (current-parameters)))
        (do ((rest settings (cdr rest))
             (bindings outer (add-binding (car (car rest)) (cdr (car rest)) bindings)))
            ((null? rest) (set-parameters! bindings)))
        (let ((result (thunk)))
          (set-parameters! outer)
          result)))

    (define-syntax parameterize
      (syntax-rules ()
        ((_ ((parameter object) ...) first . others)
         (call-with-parameters (list (cons parameter object) ...)
                               (lambda () first . others)))))))
