;; The core of SRFI 166: state variables, formatters, and how one is run.
;;
;; A formatter holds a procedure of the state, which is a vector that is changed in place. Each
;; standard variable has a slot there, and the others share an association list that never changes,
;; so a copy of the vector is a copy of the whole state.
(define-library (smelt private show state)
  (import (scheme base) (scheme case-lambda) (only (scheme char) char-whitespace?)
          (only (scheme write) write write-shared)
          (only (smelt primitives) %labelled-objects %search-for-char)
          (smelt private checks) (smelt private ranges) (smelt private pretty)
          (only (smelt private show numbers) readable-text))
  (export assigning binding captured check-value diverted emit formatter formatter? is-set?
          make-state make-state-variable measure output-default pad run run-all state-layout
          value-of written written-shared written-simply
          ambiguous-is-wide? col comma-rule comma-sep decimal-align decimal-sep ellipsis output
          pad-char port precision radix row sign-rule string-width substring/preserve
          substring/width width word-separator? writer)
  (begin
    (define-record-type <formatter> (make-formatter %private-procedure) formatter?
      (%private-procedure formatter-procedure))

    (define-syntax formatter
      (syntax-rules () ((_ (state) body ...) (make-formatter (lambda (state) body ...)))))

    ;;; Variables

    ;; `rule` pairs a test of values with its description. Only standard variables have a slot.
    (define-record-type state-variable (make-variable %private-name default immutable? slot rule)
      state-variable?
      (%private-name variable-name)
      (default variable-default)
      (immutable? variable-immutable?)
      (slot variable-slot)
      (rule variable-rule))

    (define make-state-variable
      (case-lambda
        ((name default) (make-state-variable name default #f))
        ((name default immutable?) (make-variable name default immutable? #f #f))))

    (define (standard slot name default rule) (make-variable name default #f slot rule))

    (define (count? object) (and (exact-integer? object) (>= object 0)))
    (define (size? object) (and (exact-integer? object) (> object 0)))
    (define (radix? object) (and (exact-integer? object) (<= 2 object 36)))
    (define (separator? object) (or (char? object) (string? object)))

    (define (sign-rule? object)
      (or (boolean? object) (and (pair? object) (string? (car object)) (string? (cdr object)))))

    (define (comma-rule? object)
      (if (pair? object) (and (list? object) (not (memq #f (map size? object)))) (size? object)))

    (define (optional rule)
      (cons (lambda (object) (or (not object) ((car rule) object)))
            (string-append "#f or " (cdr rule))))

    (define a-count (cons count? "an exact non-negative integer"))
    (define a-procedure (cons procedure? "a procedure"))
    (define a-separator (cons separator? "a character or a string"))

    (define char-count (ranged-string char-count () text () (start end) (- end start)))
    (define (part-by-count text from to) (substring text (max from 0) to))

    (define port (standard 0 "port" #f (cons output-port? "an output port")))
    (define row (standard 1 "row" 0 a-count))
    (define col (standard 2 "col" 0 a-count))
    (define width (standard 3 "width" 78 a-count))
    (define output (standard 4 "output" output-default a-procedure))
    (define writer (standard 5 "writer" written a-procedure))
    (define string-width (standard 6 "string-width" char-count a-procedure))
    (define substring/width (standard 7 "substring/width" part-by-count a-procedure))
    (define substring/preserve (standard 8 "substring/preserve" #f (optional a-procedure)))
    (define pad-char (standard 9 "pad-char" #\space (cons char? "a character")))
    (define ellipsis (standard 10 "ellipsis" "" (cons string? "a string")))
    (define radix (standard 11 "radix" 10 (cons radix? "an exact integer from 2 to 36")))
    (define precision (standard 12 "precision" #f (optional a-count)))
    (define decimal-sep (standard 13 "decimal-sep" #\. (optional a-separator)))
    (define decimal-align (standard 14 "decimal-align" #f (optional a-count)))
    (define sign-rule
      (standard 15 "sign-rule" #f (cons sign-rule? "a boolean or a pair of strings")))
    (define comma-rule
      (standard 16 "comma-rule" #f
                (optional (cons comma-rule? "a positive integer or a list of them"))))
    (define comma-sep (standard 17 "comma-sep" #\, (optional a-separator)))
    (define word-separator? (make-variable "word-separator?" char-whitespace? #f #f a-procedure))
    (define ambiguous-is-wide? (make-state-variable "ambiguous-is-wide?" #f))

    ;; The slots that the core itself reads. Going through the variable would be a cycle of
    ;; definitions, and slower.
    (define-syntax slot
      (syntax-rules (port row col output writer string-width radix precision diversion others)
        ((_ port) 0) ((_ row) 1) ((_ col) 2) ((_ output) 4) ((_ writer) 5) ((_ string-width) 6)
        ((_ radix) 11) ((_ precision) 12) ((_ diversion) 18) ((_ others) 19)))

    ;; What a slot holds while its variable has the default value.
    (define unset (list 'unset))

    (define-syntax field
      (syntax-rules ()
        ((_ state name) (vector-ref state (slot name)))
        ((_ state name default)
         (let ((value (field state name))) (if (eq? value unset) default value)))))

    (define (make-state destination)
      (let ((state (make-vector (+ (slot others) 1) unset)))
        (vector-set! state (slot port) destination)
        (vector-set! state (slot others) '())
        state))

    (define (stored-value state variable)
      (cond ((variable-slot variable) => (lambda (index) (vector-ref state index)))
            ((assq variable (field state others)) => cdr)
            (else unset)))

    (define (is-set? state variable) (not (eq? (stored-value state variable) unset)))

    (define (check-variable operation object)
      (unless (state-variable? object)
        (error (string-append (symbol->string operation) ": not a state variable:") object)))

    (define (value-of state variable)
      (check-variable 'fn variable)
      (let ((value (stored-value state variable)))
        (if (eq? value unset) (variable-default variable) value)))

    (define (set-value! state variable value)
      (if (variable-slot variable)
          (vector-set! state (variable-slot variable) value)
          (vector-set! state (slot others)
                       (let replace ((rest (field state others)))
                         (cond ((null? rest) (list (cons variable value)))
                               ((eq? (caar rest) variable) (cons (cons variable value) (cdr rest)))
                               (else (cons (car rest) (replace (cdr rest)))))))))

    (define (check-value operation variable value)
      (check-variable operation variable)
      (let ((rule (variable-rule variable)))
        (when (and rule (not ((car rule) value)))
          (error (string-append (symbol->string operation) ": " (variable-name variable) " must be "
                                (cdr rule) ", got")
                 value))))

    ;; The formatters of `with` and `with!`, for one variable.
    (define (binding variable value body)
      (check-value 'with variable value)
      (formatter (state)
        (let ((earlier (stored-value state variable)))
          (set-value! state variable value)
          (run body state)
          (set-value! state variable earlier))))

    (define (assigning variable value)
      (check-value 'with! variable value)
      (when (variable-immutable? variable)
        (error "with!: the state variable is immutable:" (variable-name variable)))
      (formatter (state) (set-value! state variable value)))

    ;;; Output

    (define (measure text state)
      (let ((width-of (field state string-width)))
        (if (eq? width-of unset) (string-length text) (width-of text))))

    (define (advance! text state)
      (let loop ((start 0))
        (let ((break (%search-for-char text start (string-length text) #\newline)))
          (cond (break (vector-set! state (slot row) (+ (field state row 0) 1)) (loop (+ break 1)))
                ((= start 0)
                 (vector-set! state (slot col) (+ (field state col 0) (measure text state))))
                (else (vector-set! state (slot col) (measure (string-copy text start) state)))))))

    (define (emit-to-port text state)
      (advance! text state)
      (let ((diversion (field state diversion)))
        (if (and (not (eq? diversion unset)) (eq? (car diversion) (field state port)))
            ((cdr diversion) text)
            (write-string text (field state port)))))

    (define (output-default text)
      (check-argument 'output-default 1 string? "a string" text)
      (formatter (state) (emit-to-port text state)))

    ;; What the `output` procedure returns is run with the default output, or else a plain string in
    ;; its result would come back to it without end.
    (define (emit text state)
      (let ((procedure (field state output)))
        (if (eq? procedure unset)
            (emit-to-port text state)
            (let ((result (procedure text)))
              (vector-set! state (slot output) unset)
              (run result state)
              (when (eq? (field state output) unset)
                (vector-set! state (slot output) procedure))))))

    ;; A space makes up any column that a double-width character cannot.
    (define (pad columns state)
      (when (> columns 0)
        (let* ((char (value-of state pad-char)) (size (max 1 (measure (string char) state))))
          (emit (make-string (quotient columns size) char) state)
          (unless (= size 1) (emit (make-string (remainder columns size) #\space) state)))))

    (define (run object state)
      (cond ((string? object) (emit object state))
            ((formatter? object) ((formatter-procedure object) state))
            ((char? object) (emit (string object) state))
            ((eq? (field state writer) unset) (emit-datum object 'cycles state))
            (else (run ((field state writer) object) state))))

    ;; The last call is a tail call, so a chain of formatters runs in constant space.
    (define (run-all objects state)
      (cond ((null? objects))
            ((null? (cdr objects)) (run (car objects) state))
            (else (run (car objects) state) (run-all (cdr objects) state))))

    (define (redirected state)
      (let ((copy (vector-copy state)))
        (vector-set! copy (slot port) (open-output-string))
        (vector-set! copy (slot output) unset)
        copy))

    ;; The output of a list of formatters, which run on a copy of the state.
    (define (captured objects state)
      (let* ((copy (redirected state)) (string-port (field copy port)))
        (run-all objects copy)
        (get-output-string string-port)))

    ;; A copy of the state whose output goes to `receive`, a string at a time, unless a formatter
    ;; chooses another port.
    (define (diverted state receive)
      (let ((copy (redirected state)))
        (vector-set! copy (slot diversion) (cons (field copy port) receive))
        copy))

    ;;; Data

    (define (atom-text object state)
      (if (number? object)
          (readable-text object (field state radix 10) (field state precision #f))
          (written-text object)))

    (define (state-layout state line-width put-atom)
      (make-layout line-width (lambda (atom) (atom-text atom state))
                   (lambda (text) (measure text state))
                   (lambda (text) (emit text state)) put-atom))

    ;; `labels` is cycles, shared or none. The runtime's printer is far quicker than a layout, but
    ;; it knows nothing of the state, and cannot stop part of the way round a cycle.
    (define (emit-datum object labels state)
      (cond ((not (or (pair? object) (vector? object))) (emit (atom-text object state) state))
            ((and (eqv? (field state radix 10) 10) (not (field state precision #f))
                  (or (not (eq? labels 'none)) (null? (%labelled-objects object #f))))
             (let ((text (open-output-string)))
               (if (eq? labels 'shared) (write-shared object text) (write object text))
               (emit (get-output-string text) state)))
            (else (put-flat (if (eq? labels 'none) object (with-labels object (eq? labels 'shared)))
                            0
                            (state-layout state #f (lambda (atom text) (emit text state)))))))

    (define (written object) (formatter (state) (emit-datum object 'cycles state)))
    (define (written-shared object) (formatter (state) (emit-datum object 'shared state)))
    (define (written-simply object) (formatter (state) (emit-datum object 'none state)))))
