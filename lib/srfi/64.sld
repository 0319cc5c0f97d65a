;; SRFI 64, test suites.
(define-library (srfi 64)
  (import (scheme base) (scheme case-lambda) (scheme eval) (scheme read) (scheme write)
          (only (smelt primitives) %fail-argument %note-failed-test!) (smelt private checks)
          (only (smelt private core) %source-place))
  (export
   test-begin test-end test-group test-group-with-cleanup test-assert test-eq test-eqv test-equal
   test-approximate test-error test-read-eval-string test-apply test-with-runner
   test-match-name test-match-nth test-match-any test-match-all test-skip test-expect-fail
   test-runner? test-runner-current test-runner-get test-runner-simple test-runner-null
   test-runner-create test-runner-factory test-runner-reset
   test-result-kind test-passed? test-result-ref test-result-set! test-result-remove
   test-result-clear test-result-alist
   test-runner-on-test-begin test-runner-on-test-begin! test-runner-on-test-end
   test-runner-on-test-end! test-runner-on-group-begin test-runner-on-group-begin!
   test-runner-on-group-end test-runner-on-group-end! test-runner-on-bad-count
   test-runner-on-bad-count! test-runner-on-bad-end-name test-runner-on-bad-end-name!
   test-runner-on-final test-runner-on-final!
   test-on-test-begin-simple test-on-test-end-simple test-on-group-begin-simple
   test-on-group-end-simple test-on-bad-count-simple test-on-bad-end-name-simple
   test-on-final-simple test-runner-pass-count test-runner-fail-count test-runner-xpass-count
   test-runner-xfail-count test-runner-skip-count test-runner-test-name test-runner-group-path
   test-runner-group-stack test-runner-aux-value test-runner-aux-value!)
  (begin
    ;;; Runners

    (define-record-type test-runner (blank-runner) test-runner?
      ;; An association list from each kind of result to how often it has come.
      (%private-counts runner-counts set-runner-counts!)
      ;; The innermost first.
      (groups runner-groups set-runner-groups!)
      (skips runner-skips set-runner-skips!)
      (expected-failures runner-expected-failures set-runner-expected-failures!)
      ;; The specifier that `test-apply` has put in force, or #f.
      (selection runner-selection set-runner-selection!)
      ;; Whether `test-begin` installed it, and that group has ended.
      (spent? runner-spent? set-runner-spent!)
      (name test-runner-test-name set-runner-name!)
      (properties test-result-alist set-runner-properties!)
      (aux test-runner-aux-value test-runner-aux-value!)
      (on-test-begin test-runner-on-test-begin test-runner-on-test-begin!)
      (on-test-end test-runner-on-test-end test-runner-on-test-end!)
      (on-group-begin test-runner-on-group-begin test-runner-on-group-begin!)
      (on-group-end test-runner-on-group-end test-runner-on-group-end!)
      (on-bad-count test-runner-on-bad-count test-runner-on-bad-count!)
      (on-bad-end-name test-runner-on-bad-end-name test-runner-on-bad-end-name!)
      (on-final test-runner-on-final test-runner-on-final!))

    ;; It holds the runner's specifiers from before it began, and whether it installed the runner.
    (define-record-type group (make-group name expected count skips expected-failures installer?) #f
      (name group-name)
      (expected group-expected-count)
      (count group-count set-group-count!)
      (skips group-skips)
      (expected-failures group-expected-failures)
      (installer? group-installer?))

    (define (test-runner-reset runner)
      (check-argument 'test-runner-reset 1 test-runner? "a test runner" runner)
      (set-runner-counts! runner (map (lambda (kind) (cons kind 0)) '(pass fail xpass xfail skip)))
      (set-runner-groups! runner '())
      (set-runner-skips! runner '())
      (set-runner-expected-failures! runner '())
      (set-runner-selection! runner #f)
      (set-runner-name! runner "")
      (test-result-clear runner))

    (define (runner-with test-begin test-end group-begin group-end bad-count bad-end-name final)
      (let ((runner (blank-runner)))
        (test-runner-reset runner)
        (test-runner-aux-value! runner #f)
        (test-runner-on-test-begin! runner test-begin)
        (test-runner-on-test-end! runner test-end)
        (test-runner-on-group-begin! runner group-begin)
        (test-runner-on-group-end! runner group-end)
        (test-runner-on-bad-count! runner bad-count)
        (test-runner-on-bad-end-name! runner bad-end-name)
        (test-runner-on-final! runner final)
        runner))

    (define (ignore . arguments) #f)
    (define (test-runner-null) (runner-with ignore ignore ignore ignore ignore ignore ignore))

    (define (test-runner-simple)
      (runner-with test-on-test-begin-simple test-on-test-end-simple test-on-group-begin-simple
                   test-on-group-end-simple test-on-bad-count-simple test-on-bad-end-name-simple
                   test-on-final-simple))

    (define test-runner-current
      (make-parameter
       #f
       (lambda (runner)
         (when runner
           (check-argument 'test-runner-current 1 test-runner? "a test runner" runner)
           (set-runner-spent! runner #f))
         runner)))

    ;; A spent runner stays current, because programs read its counts after their last `test-end`.
    ;; The next suite gets a new one all the same.
    (define (active-runner)
      (let ((runner (test-runner-current)))
        (and runner (not (runner-spent? runner)) runner)))

    (define test-runner-factory
      (make-parameter
       test-runner-simple
       (lambda (factory) (check-procedure 'test-runner-factory 1 factory) factory)))

    (define (test-runner-create) ((test-runner-factory)))

    (define (runner-for operation)
      (or (test-runner-current)
          (error (string-append (symbol->string operation)
                                ": there is no test runner; call test-begin first"))))

    (define (test-runner-get) (runner-for 'test-runner-get))

    (define (count-of runner kind) (cdr (assq kind (runner-counts runner))))
    (define (test-runner-pass-count runner) (count-of runner 'pass))
    (define (test-runner-fail-count runner) (count-of runner 'fail))
    (define (test-runner-xpass-count runner) (count-of runner 'xpass))
    (define (test-runner-xfail-count runner) (count-of runner 'xfail))
    (define (test-runner-skip-count runner) (count-of runner 'skip))
    (define (test-runner-group-stack runner) (map group-name (runner-groups runner)))
    (define (test-runner-group-path runner) (reverse (test-runner-group-stack runner)))

    ;;; Results

    (define test-result-ref
      (case-lambda
        ((runner name) (test-result-ref runner name #f))
        ((runner name default)
         (cond ((assq name (test-result-alist runner)) => cdr) (else default)))))

    (define (test-result-remove runner name)
      (set-runner-properties! runner
                              (let loop ((rest (test-result-alist runner)))
                                (cond ((null? rest) '())
                                      ((eq? (caar rest) name) (cdr rest))
                                      (else (cons (car rest) (loop (cdr rest))))))))

    (define (test-result-set! runner name value)
      (test-result-remove runner name)
      (set-runner-properties! runner (cons (cons name value) (test-result-alist runner))))

    (define (test-result-clear runner) (set-runner-properties! runner '()))

    (define test-result-kind
      (case-lambda
        (() (test-result-kind (runner-for 'test-result-kind)))
        ((runner) (test-result-ref runner 'result-kind))))

    (define (test-passed? . runner) (and (memq (apply test-result-kind runner) '(pass xpass)) #t))

    ;;; Specifiers

    (define (test-match-name name) (lambda (runner) (equal? name (test-runner-test-name runner))))

    (define test-match-nth
      (case-lambda
        ((first) (test-match-nth first 1))
        ((first count)
         (check-count 'test-match-nth 1 first)
         (check-count 'test-match-nth 2 count)
         (let ((calls 0))
           (lambda (runner)
             (set! calls (+ calls 1))
             (and (<= first calls) (< calls (+ first count))))))))

    (define (as-specifier operation object)
      (cond ((procedure? object) object)
            ((exact-integer? object) (test-match-nth 1 object))
            ((string? object) (test-match-name object))
            (else (error (string-append (symbol->string operation)
                                        ": a specifier is a procedure, a count or a name, got")
                         object))))

    (define (as-specifiers operation objects)
      (map (lambda (object) (as-specifier operation object)) objects))

    ;; Every one is called, since some count their calls.
    (define (count-matches specifiers runner)
      (do ((rest specifiers (cdr rest)) (count 0 (if ((car rest) runner) (+ count 1) count)))
          ((null? rest) count)))

    (define (any-matches? specifiers runner) (> (count-matches specifiers runner) 0))

    (define (test-match-any . objects)
      (let ((specifiers (as-specifiers 'test-match-any objects)))
        (lambda (runner) (any-matches? specifiers runner))))

    (define (test-match-all . objects)
      (let ((specifiers (as-specifiers 'test-match-all objects)))
        (lambda (runner) (= (count-matches specifiers runner) (length specifiers)))))

    (define (test-skip specifier)
      (let ((runner (runner-for 'test-skip)))
        (set-runner-skips! runner
                           (cons (as-specifier 'test-skip specifier) (runner-skips runner)))))

    (define (test-expect-fail specifier)
      (let ((runner (runner-for 'test-expect-fail)))
        (set-runner-expected-failures! runner (cons (as-specifier 'test-expect-fail specifier)
                                                    (runner-expected-failures runner)))))

    ;;; Groups

    (define (count-in-group! runner)
      (let ((groups (runner-groups runner)))
        (when (pair? groups) (set-group-count! (car groups) (+ (group-count (car groups)) 1)))))

    (define (count-result! runner kind)
      (let ((entry (assq kind (runner-counts runner))))
        (set-cdr! entry (+ (cdr entry) 1)))
      (count-in-group! runner))

    (define test-begin
      (case-lambda
        ((name) (test-begin name #f))
        ((name count)
         (let ((installs? (not (active-runner))))
           (when installs? (test-runner-current (test-runner-create)))
           (let ((runner (test-runner-current)))
             (set-runner-name! runner name)
             ((test-runner-on-group-begin runner) runner name count)
             (count-in-group! runner)
             (set-runner-groups! runner
                                 (cons (make-group name count 0 (runner-skips runner)
                                                   (runner-expected-failures runner) installs?)
                                       (runner-groups runner))))))))

    (define test-end
      (case-lambda
        (() (test-end #f))
        ((name)
         (let* ((runner (runner-for 'test-end))
                (groups (runner-groups runner))
                (group (if (pair? groups) (car groups) (error "test-end: no group has begun")))
                (expected (group-expected-count group)))
           (when (and name (not (equal? name (group-name group))))
             ((test-runner-on-bad-end-name runner) runner (group-name group) name))
           (when (and expected (not (eqv? expected (group-count group))))
             ((test-runner-on-bad-count runner) runner (group-count group) expected))
           ((test-runner-on-group-end runner) runner)
           (set-runner-groups! runner (cdr groups))
           (set-runner-skips! runner (group-skips group))
           (set-runner-expected-failures! runner (group-expected-failures group))
           (when (null? (cdr groups)) ((test-runner-on-final runner) runner))
           (when (group-installer? group) (set-runner-spent! runner #t))))))

    (define (run-group name body)
      (let ((runner (active-runner)))
        (when runner
          (test-result-clear runner)
          (set-runner-name! runner name))
        (if (and runner (any-matches? (runner-skips runner) runner))
            (count-result! runner 'skip)
            (dynamic-wind (lambda () (test-begin name)) body (lambda () (test-end name))))))

    (define-syntax test-group
      (syntax-rules () ((_ name form ...) (run-group name (lambda () form ... (if #f #f))))))

    ;; The clean-up is inside the body, so that it sees the body's definitions.
    (define-syntax test-group-with-cleanup
      (syntax-rules ()
        ((_ name form ... cleanup) (test-group name (clean-up-after (form ...) cleanup)))))

    (define-syntax clean-up-after
      (syntax-rules (define)
        ((_ ((define . definition) form ...) cleanup)
         (let () (define . definition) (clean-up-after (form ...) cleanup)))
        ((_ (form ...) cleanup)
         (dynamic-wind ignore (lambda () form ... (if #f #f)) (lambda () cleanup)))))

    (define (call-with-runner runner body)
      (check-argument 'test-with-runner 1 test-runner? "a test runner" runner)
      (parameterize ((test-runner-current runner)) (body)))

    (define-syntax test-with-runner
      (syntax-rules () ((_ runner form ...) (call-with-runner runner (lambda () form ...)))))

    (define (test-apply first . rest)
      (cond ((and (test-runner? first) (pair? rest))
             (call-with-runner first (lambda () (apply test-apply rest))))
            ((active-runner)
             (let* ((runner (test-runner-current))
                    (outer (runner-selection runner))
                    (backward (reverse (cons first rest)))
                    (selection (if (null? rest)
                                   outer
                                   (apply test-match-any (reverse (cdr backward))))))
               (check-procedure 'test-apply (length backward) (car backward))
               (dynamic-wind (lambda () (set-runner-selection! runner selection))
                             (car backward)
                             (lambda () (set-runner-selection! runner outer)))))
            (else (let ((runner (test-runner-create)))
                    (apply test-apply runner first rest)
                    ((test-runner-on-final runner) runner)))))

    ;;; Tests

    ;; (passes? runner) evaluates the test's expressions. A test fails if that raises. The place is
    ;; a list of a file, a line and a column, or #f.
    (define (run-test name form place passes?)
      (let ((runner (runner-for (car form))))
        (test-result-clear runner)
        (set-runner-name! runner (or name ""))
        (when name (test-result-set! runner 'test-name name))
        (test-result-set! runner 'source-form form)
        (when place
          (for-each (lambda (property part) (test-result-set! runner property part))
                    '(source-file source-line source-column)
                    place))
        (let* ((selection (runner-selection runner))
               (skipped? (or (and selection (not (selection runner)))
                             (any-matches? (runner-skips runner) runner)))
               (doomed? (any-matches? (runner-expected-failures runner) runner)))
          (test-result-set! runner 'result-kind (cond (skipped? 'skip) (doomed? 'xfail) (else #f)))
          ((test-runner-on-test-begin runner) runner)
          (let ((kind (cond (skipped? 'skip)
                            ((guard (problem (#t (test-result-set! runner 'actual-error problem)
                                                 #f))
                               (passes? runner))
                             (if doomed? 'xpass 'pass))
                            (else (if doomed? 'xfail 'fail)))))
            (test-result-set! runner 'result-kind kind)
            (count-result! runner kind)
            ((test-runner-on-test-end runner) runner)))))

    (define (noted runner property value)
      (test-result-set! runner property value)
      value)

    (define-syntax test-assert
      (syntax-rules ()
        ((_ expression) (test-assert #f expression))
        ((_ name expression)
         (run-test name '(test-assert expression) (%source-place)
                   (lambda (runner) (noted runner 'actual-value expression))))))

    (define-syntax test-with
      (syntax-rules ()
        ((_ keyword same? expected expression) (test-with keyword same? #f expected expression))
        ((_ keyword same? name expected expression)
         (run-test name '(keyword expected expression) (%source-place)
                   (lambda (runner)
                     (let* ((wanted (noted runner 'expected-value expected))
                            (actual (noted runner 'actual-value expression)))
                       (same? wanted actual)))))))

    (define-syntax test-eq (syntax-rules () ((_ . parts) (test-with test-eq eq? . parts))))
    (define-syntax test-eqv (syntax-rules () ((_ . parts) (test-with test-eqv eqv? . parts))))
    (define-syntax test-equal (syntax-rules () ((_ . parts) (test-with test-equal equal? . parts))))

    (define (within margin)
      (lambda (wanted actual) (<= (- wanted margin) actual (+ wanted margin))))

    (define-syntax test-approximate
      (syntax-rules ()
        ((_ part ... margin) (test-with test-approximate (within margin) part ...))))

    ;; A type that is a procedure must hold of what is raised. Any other type accepts anything.
    (define (raises? runner type body)
      (guard (problem (#t (test-result-set! runner 'actual-error problem)
                          (or (not (procedure? type)) (type problem))))
        (noted runner 'actual-value (body))
        #f))

    (define-syntax test-error
      (syntax-rules ()
        ((_ expression) (test-error #f #t expression))
        ((_ type expression) (test-error #f type expression))
        ((_ name type expression)
         (run-test name '(test-error type expression) (%source-place)
                   (lambda (runner)
                     (raises? runner (noted runner 'expected-error type)
                              (lambda () expression)))))))

    (define (test-read-eval-string text)
      (check-argument 'test-read-eval-string 1 string? "a string" text)
      (let* ((port (open-input-string text))
             (form (read port)))
        (if (and (not (eof-object? form)) (eof-object? (read-char port)))
            (eval form (environment '(scheme base)))
            (%fail-argument 'test-read-eval-string 1 "one expression and nothing more" text))))

    ;;; The simple runner

    (define (print . parts)
      (for-each display parts)
      (newline))

    (define (test-on-test-begin-simple runner) #f)
    (define (test-on-group-end-simple runner) #f)

    (define (test-on-group-begin-simple runner name count)
      (when (null? (runner-groups runner)) (print "Testing " name)))

    (define (print-property runner name)
      (let ((entry (assq name (test-result-alist runner))))
        (when entry
          (for-each display (list "  " name ": "))
          (write (let ((value (cdr entry)))
                   (if (error-object? value)
                       (cons (error-object-message value) (error-object-irritants value))
                       value)))
          (newline))))

    (define (test-on-test-end-simple runner)
      (let ((kind (test-result-kind runner)))
        (when (memq kind '(fail xpass))
          (%note-failed-test!)
          (when (test-result-ref runner 'source-file)
            (for-each (lambda (property) (display (test-result-ref runner property)) (display ":"))
                      '(source-file source-line source-column))
            (display " "))
          (display (if (eq? kind 'fail) "FAIL" "XPASS"))
          (if (equal? (test-runner-test-name runner) "")
              (newline)
              (print " " (test-runner-test-name runner)))
          (for-each (lambda (name) (print-property runner name))
                    '(source-form expected-value actual-value actual-error)))))

    (define (test-on-bad-count-simple runner actual expected)
      (%note-failed-test!)
      (print "The group has " actual " tests, but should have " expected))

    (define (test-on-bad-end-name-simple runner begin-name end-name)
      (error "test-end: the name is not that of the group:" end-name begin-name))

    (define (test-on-final-simple runner)
      (when (> (+ (count-of runner 'fail) (count-of runner 'xpass)) 0) (%note-failed-test!))
      (for-each (lambda (kind label)
                  (when (or (eq? kind 'pass) (> (count-of runner kind) 0))
                    (print "# of " label " " (count-of runner kind))))
                '(pass xfail xpass fail skip)
                '("expected passes" "expected failures" "unexpected successes" "unexpected failures"
                  "skipped tests")))))
