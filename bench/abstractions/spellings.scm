;; Ways to write (+ (* s 3) i 7). bench/abstractions.py makes a program of each, and compares it
;; with the first.

;;; direct
(define (step s i) (+ (* s 3) i 7))

;;; alias of +
(define add +)
(define (step s i) (add (* s 3) i 7))

;;; alias of a case-lambda
(define sum
  (case-lambda ((a) a) ((a b) (+ a b)) ((a b c) (+ a b c))))
(define add sum)
(define (step s i) (add (* s 3) i 7))

;;; alias chosen by a test
(define (width) 64)
(define add (if (> (width) 32) + -))
(define (step s i) (add (* s 3) i 7))

;;; local alias
(define (step s i)
  (let ((add +) (multiply *))
    (add (multiply s 3) i 7)))

;;; fold over rest arguments
(define (add . terms) (fold + 0 terms))
(define (step s i) (add (* s 3) i 7))

;;; variadic recursion
(define (add . terms)
  (if (null? terms) 0 (+ (car terms) (apply add (cdr terms)))))
(define (step s i) (add (* s 3) i 7))

;;; optional arguments
(define (scale s . options)
  (let ((factor (if (pair? options) (car options) 2))
        (offset (if (> (length options) 1) (list-ref options 1) 0)))
    (+ (* s factor) offset)))
(define (step s i) (+ (scale s 3 7) i))

;;; keyword arguments
(define (option name options default)
  (cond ((null? options) default)
        ((eq? (car options) name) (cadr options))
        (else (option name (cddr options) default))))
(define (scale s . options)
  (+ (* s (option 'factor options 1)) (option 'offset options 0)))
(define (step s i) (+ (scale s 'offset 7 'factor 3) i))

;;; operators in a record
(define-record-type ring (make-ring add multiply) ring? (add ring-add) (multiply ring-multiply))
(define integers (make-ring + *))
(define (step s i) ((ring-add integers) ((ring-multiply integers) s 3) i 7))

;;; operators in a vector
(define operators (vector + - * /))
(define (step s i) ((vector-ref operators 0) ((vector-ref operators 2) s 3) i 7))

;;; operator found with assq
(define operators `((subtract . ,-) (multiply . ,*) (add . ,+)))
(define (operator name) (cdr (assq name operators)))
(define (step s i) ((operator 'add) ((operator 'multiply) s 3) i 7))

;;; operator found by a string
(define operators (list (list "-" -) (list "*" *) (list "+" +)))
(define (operator name) (cadr (assoc name operators)))
(define (step s i) ((operator "+") ((operator "*") s 3) i 7))

;;; table built with map
(define operators (map cons '(subtract multiply add) (list - * +)))
(define (operator name) (cdr (assq name operators)))
(define (step s i) ((operator 'add) ((operator 'multiply) s 3) i 7))

;;; settings in a quoted list
(define settings '((name . "run") (factor . 3) (offset . 7)))
(define (setting name) (cdr (assq name settings)))
(define (step s i) (+ (* s (setting 'factor)) i (setting 'offset)))

;;; constants by list-ref
(define constants '(1 3 5 7))
(define (step s i)
  (+ (* s (list-ref constants 1)) i (list-ref constants (- (length constants) 1))))

;;; object that takes messages
(define (make-scaler factor offset)
  (lambda (message . arguments)
    (case message
      ((factor) factor)
      ((offset) offset)
      ((scale) (+ (* (car arguments) factor) offset))
      (else (error "unknown message" message)))))
(define scaler (make-scaler 3 7))
(define (step s i) (+ (scaler 'scale s) i))

;;; interpreter of a quoted formula
(define (evaluate formula environment)
  (cond ((number? formula) formula)
        ((symbol? formula) (cdr (assq formula environment)))
        (else (apply (case (car formula)
                       ((+) +)
                       ((*) *)
                       (else (error "unknown operator" (car formula))))
                     (map (lambda (part) (evaluate part environment)) (cdr formula))))))
(define (step s i) (evaluate '(+ (* s 3) i 7) (list (cons 's s) (cons 'i i))))

;;; interpreter with match
(define (evaluate formula s i)
  (match formula
    ('s s)
    ('i i)
    (('+ a b) (+ (evaluate a s i) (evaluate b s i)))
    (('* a b) (* (evaluate a s i) (evaluate b s i)))
    (number number)))
(define formula '(+ (+ (* s 3) i) 7))
(define (step s i) (evaluate formula s i))

;;; formula compiled to closures
(define (compile formula)
  (cond ((number? formula) (lambda (s i) formula))
        ((eq? formula 's) (lambda (s i) s))
        ((eq? formula 'i) (lambda (s i) i))
        (else (let ((combine (if (eq? (car formula) '+) + *))
                    (left (compile (cadr formula)))
                    (right (compile (car (cddr formula)))))
                (lambda (s i) (combine (left s i) (right s i)))))))
(define step (compile '(+ (+ (* s 3) i) 7)))

;;; stack machine
(define (run program stack s i)
  (if (null? program)
      (car stack)
      (run (cdr program)
           (case (car program)
             ((s) (cons s stack))
             ((i) (cons i stack))
             ((add) (cons (+ (cadr stack) (car stack)) (cddr stack)))
             ((multiply) (cons (* (cadr stack) (car stack)) (cddr stack)))
             (else (cons (car program) stack)))
           s i)))
(define (step s i) (run '(s 3 multiply i add 7 add) '() s i))

;;; dot product of lists
(define (step s i) (apply + (map * (list s i 7) '(3 1 1))))

;;; dot product of vectors
(define weights #(3 1 1))
(define (dot a b)
  (do ((index 0 (+ index 1))
       (sum 0 (+ sum (* (vector-ref a index) (vector-ref b index)))))
      ((= index (vector-length a)) sum)))
(define (step s i) (dot weights (vector s i 7)))

;;; polynomial by Horner's rule
(define (polynomial coefficients x)
  (if (null? coefficients) 0 (+ (car coefficients) (* x (polynomial (cdr coefficients) x)))))
(define (step s i) (+ (polynomial '(7 3) s) i))

;;; list of stages
(define stages (list (lambda (x) (* x 3)) (lambda (x) (+ x 7))))
(define (step s i) (+ (fold (lambda (stage x) (stage x)) s stages) i))

;;; repeated addition
(define (times count x) (if (= count 0) 0 (+ x (times (- count 1) x))))
(define (step s i) (+ (times 3 s) i 7))

;;; parameter that is never rebound
(define factor (make-parameter 3))
(define (step s i) (+ (* s (factor)) i 7))

;;; inside parameterize
(define factor (make-parameter 2))
(define (step s i) (parameterize ((factor 3)) (+ (* s (factor)) i 7)))

;;; inside guard
(define (step s i) (guard (condition ((symbol? condition) 0)) (+ (* s 3) i 7)))

;;; inside guard, with a check
(define (step s i)
  (guard (condition ((symbol? condition) 0))
    (when (negative? s) (raise 'negative))
    (+ (* s 3) i 7)))

;;; inside dynamic-wind
(define (step s i) (dynamic-wind (lambda () #f) (lambda () (+ (* s 3) i 7)) (lambda () #f)))

;;; inside with-exception-handler
(define (step s i) (with-exception-handler (lambda (condition) 0) (lambda () (+ (* s 3) i 7))))

;;; settings in a property list
(define settings '(name "run" factor 3 offset 7))
(define (setting name) (cadr (memq name settings)))
(define (step s i) (+ (* s (setting 'factor)) i (setting 'offset)))

;;; constants in a bytevector
(define constants #u8(1 3 5 7))
(define (step s i) (+ (* s (bytevector-u8-ref constants 1)) i (bytevector-u8-ref constants 3)))

;;; vector made from a list
(define constants (list->vector '(1 3 5 7)))
(define (step s i) (+ (* s (vector-ref constants 1)) i (vector-ref constants 3)))

;;; field names looked up in a layout
(define layout '(factor offset))
(define (position name names) (if (eq? name (car names)) 0 (+ 1 (position name (cdr names)))))
(define (getter name) (let ((index (position name layout))) (lambda (row) (vector-ref row index))))
(define row-factor (getter 'factor))
(define row-offset (getter 'offset))
(define row (vector 3 7))
(define (step s i) (+ (* s (row-factor row)) i (row-offset row)))

;;; composition of many procedures
(define (compose . procedures)
  (if (null? procedures)
      values
      (let ((rest (apply compose (cdr procedures))))
        (lambda (x) ((car procedures) (rest x))))))
(define scale (compose (lambda (x) (+ x 7)) (lambda (x) (* x 3))))
(define (step s i) (+ (scale s) i))

;;; partial application
(define (partial procedure . first) (lambda others (apply procedure (append first others))))
(define triple (partial * 3))
(define add-seven (partial + 7))
(define (step s i) (add-seven (triple s) i))

;;; generic procedure with a list of methods
(define methods
  (list (cons string? string-length) (cons symbol? list) (cons number? (lambda (x) (* x 3)))))
(define (dispatch x)
  (let loop ((rest methods))
    (cond ((null? rest) (error "no method" x))
          (((caar rest) x) ((cdar rest) x))
          (else (loop (cdr rest))))))
(define (step s i) (+ (dispatch s) i 7))

;;; contract on the arguments
(define (checked procedure . tests)
  (lambda arguments
    (for-each (lambda (test argument) (unless (test argument) (error "bad argument" argument)))
              tests arguments)
    (apply procedure arguments)))
(define step (checked (lambda (s i) (+ (* s 3) i 7)) exact-integer? exact-integer?))

;;; definitions by define-values
(define-values (add multiply offset) (let ((wide? #t)) (if wide? (values + * 7) (values - / 0))))
(define (step s i) (add (multiply s 3) i offset))

;;; tables joined with append
(define defaults '((factor . 1) (offset . 7)))
(define settings (append '((factor . 3)) defaults))
(define (setting name) (cond ((assq name settings) => cdr) (else (error "no setting" name))))
(define (step s i) (+ (* s (setting 'factor)) i (setting 'offset)))

;;; tracing that is turned off
(define features '(fast safe))
(define (trace . parts) (when (memq 'trace features) (for-each display parts)))
(define (step s i) (trace "step " s " of " i) (+ (* s 3) i 7))

;;; sum by for-each
(define (step s i)
  (let ((sum 0))
    (for-each (lambda (term) (set! sum (+ sum term))) (list (* s 3) i 7))
    sum))

;;; vector-map over constants
(define (step s i)
  (let ((terms (vector-map * #(3 1 1) (vector s i 7))))
    (apply + (vector->list terms))))

;;; table filled by a loop
(define odd-numbers
  (let ((table (make-vector 4)))
    (do ((index 0 (+ index 1))) ((= index 4) table) (vector-set! table index (+ index index 1)))))
(define (step s i) (+ (* s (vector-ref odd-numbers 1)) i (vector-ref odd-numbers 3)))

;;; operators registered one by one
(define operators '())
(define (register! name procedure) (set! operators (cons (cons name procedure) operators)))
(register! 'add +)
(register! 'multiply *)
(define (operator name) (cdr (assq name operators)))
(define (step s i) ((operator 'add) ((operator 'multiply) s 3) i 7))
