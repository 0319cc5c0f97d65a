;; The base of SRFI 166. (smelt private show state) says how formatters work.
(define-library (srfi 166 base)
  (import (scheme base) (scheme case-lambda) (only (scheme repl) interaction-environment)
          (only (smelt primitives) %fail-argument) (smelt private checks)
          (smelt private show numeric) (smelt private show state)
          (only (srfi 13) string-any string-concatenate-reverse string-index))
  (export show each each-in-list displayed written written-shared written-simply escaped
          maybe-escaped numeric numeric/comma numeric/si numeric/fitted nl fl space-to tab-to
          nothing joined joined/prefix joined/suffix joined/last joined/dot joined/range
          padded padded/right padded/both trimmed trimmed/right trimmed/both trimmed/lazy
          fitted fitted/right fitted/both fn with with! forked call-with-output make-state-variable
          port row col width output output-default writer string-width substring/width
          substring/preserve pad-char ellipsis radix precision decimal-sep decimal-align sign-rule
          comma-rule comma-sep word-separator? ambiguous-is-wide? pretty-environment)
  (begin
    (define (show destination . objects)
      (cond ((not destination)
             (let ((text (open-output-string)))
               (run-all objects (make-state text))
               (get-output-string text)))
            ((or (eq? destination #t) (output-port? destination))
             (run-all objects
                      (make-state (if (eq? destination #t) (current-output-port) destination)))
             (if #f #f))
            (else (%fail-argument 'show 1 "an output port or a boolean" destination))))

    (define (displayed object)
      (if (formatter? object) object (formatter (state) (run object state))))
    (define (each . objects) (formatter (state) (run-all objects state)))

    (define (each-in-list objects)
      (check-list 'each-in-list 1 objects)
      (formatter (state) (run-all objects state)))

    ;;; State

    (define pretty-environment (make-state-variable "pretty-environment" (interaction-environment)))

    (define-syntax fn
      (syntax-rules ()
        ((_ (entry ...) first other ...) (expand-fn (entry ...) () (first other ...)))))

    (define-syntax expand-fn
      (syntax-rules ()
        ((_ () ((name variable) ...) body)
         (formatter (state) (run (let ((name (value-of state variable)) ...) . body) state)))
        ((_ ((name variable) . rest) (done ...) body)
         (expand-fn rest (done ... (name variable)) body))
        ((_ (name . rest) (done ...) body) (expand-fn rest (done ... (name name)) body))))

    (define-syntax with
      (syntax-rules ()
        ((_ () object ...) (each object ...))
        ((_ ((variable value)) object) (binding variable value object))
        ((_ ((variable value) . others) object ...)
         (binding variable value (with others object ...)))))

    (define-syntax with!
      (syntax-rules () ((_ (variable value) ...) (each (assigning variable value) ...))))

    (define (forked first second)
      (formatter (state) (run first (vector-copy state)) (run second state)))

    (define (call-with-output producer mapper)
      (check-procedure 'call-with-output 2 mapper)
      (formatter (state) (run (mapper (captured (list producer) state)) state)))

    ;;; Escapes

    ;; Returns the quote, the escape character or #f, and the renamer.
    (define (escape-options operation position options)
      (define (option index default)
        (if (< index (length options)) (list-ref options index) default))
      (let ((quote-char (option 0 #\")) (escape (option 1 #\\)) (rename (option 2 #f)))
        (check-argument operation position char? "a character" quote-char)
        (when escape (check-argument operation (+ position 1) char? "a character or #f" escape))
        (when rename (check-procedure operation (+ position 2) rename))
        (when (> (length options) 3)
          (%fail-argument operation (+ position 3) "left out" (list-ref options 3)))
        (values quote-char escape (or rename (lambda (char) #f)))))

    (define (emit-escaped text quote-char escape rename state)
      (define (replacement char)
        (if (or (eqv? char quote-char) (eqv? char escape)) char (and escape (rename char))))
      (let loop ((start 0))
        (let ((found (string-index text replacement start)))
          (emit (substring text start (or found (string-length text))) state)
          (when found
            (run (or escape quote-char) state)
            (run (replacement (string-ref text found)) state)
            (loop (+ found 1))))))

    (define (escaped text . options)
      (check-argument 'escaped 1 string? "a string" text)
      (let-values (((quote-char escape rename) (escape-options 'escaped 2 options)))
        (formatter (state) (emit-escaped text quote-char escape rename state))))

    (define (maybe-escaped text special? . options)
      (check-argument 'maybe-escaped 1 string? "a string" text)
      (check-procedure 'maybe-escaped 2 special?)
      (let-values (((quote-char escape rename) (escape-options 'maybe-escaped 3 options)))
        (if (string-any (lambda (char)
                          (or (eqv? char quote-char) (eqv? char escape) (special? char)))
                        text)
            (each quote-char (escaped text quote-char escape rename) quote-char)
            (displayed text))))

    ;;; Space

    (define nothing (formatter (state) #f))
    (define nl (formatter (state) (emit "\n" state)))
    (define fl (formatter (state) (unless (eqv? (value-of state col) 0) (emit "\n" state))))

    (define (space-to column)
      (check-argument 'space-to 1 exact-integer? "an exact integer" column)
      (formatter (state) (pad (- column (value-of state col)) state)))

    (define tab-to
      (case-lambda
        (() (tab-to 8))
        ((size)
         (unless (and (exact-integer? size) (> size 0))
           (%fail-argument 'tab-to 1 "a positive exact integer" size))
         (formatter (state) (pad (modulo (- (value-of state col)) size) state)))))

    ;;; Joining

    ;; `last` maps the last element, and `dot` the tail of a dotted list, which is an error if that
    ;; is #f. `position` is that of the list, which may be circular.
    (define (join operation position mapper last dot elements before between after)
      (check-procedure operation 1 mapper)
      (check-procedure operation 2 (or dot last))
      (formatter (state)
        (let loop ((rest elements) (gap #f))
          (unless (null? rest)
            (unless dot (check-end operation position rest))
            (run-all (or gap before) state)
            (cond ((pair? rest)
                   (run ((if (null? (cdr rest)) last mapper) (car rest)) state)
                   (run-all after state)
                   (loop (cdr rest) between))
                  (else (run (dot rest) state)))))))

    ;; The separator is passed on as a list, which is empty if there is none.
    (define-syntax joiner
      (syntax-rules ()
        ((_ (parameter ...) separators body)
         (case-lambda
           ((parameter ...) (let ((separators '())) body))
           ((parameter ... separator) (let ((separators (list separator))) body))))))

    (define joined
      (joiner (mapper elements) gap (join 'joined 2 mapper mapper #f elements '() gap '())))
    (define joined/prefix
      (joiner (mapper elements) gap (join 'joined/prefix 2 mapper mapper #f elements gap gap '())))
    (define joined/suffix
      (joiner (mapper elements) gap (join 'joined/suffix 2 mapper mapper #f elements '() '() gap)))
    (define joined/last
      (joiner (mapper last elements) gap (join 'joined/last 3 mapper last #f elements '() gap '())))
    (define joined/dot
      (joiner (mapper dot elements) gap
              (join 'joined/dot 3 mapper mapper dot elements '() gap '())))

    (define joined/range
      (case-lambda
        ((mapper start) (joined/range mapper start #f nothing))
        ((mapper start end) (joined/range mapper start end nothing))
        ((mapper start end separator)
         (check-procedure 'joined/range 1 mapper)
         (check-argument 'joined/range 2 real? "a real number" start)
         (when end (check-argument 'joined/range 3 real? "a real number or #f" end))
         (formatter (state)
           (do ((number start (+ number 1))) ((and end (>= number end)))
             (unless (= number start) (run separator state))
             (run (mapper number) state))))))

    ;;; Padding and trimming. `side` is where the change is made: left, right or both.

    (define (share-on-left side columns)
      (case side ((left) columns) ((right) 0) (else (quotient columns 2))))

    (define (emit-padded side columns text state)
      (let* ((extra (max 0 (- columns (measure text state)))) (left (share-on-left side extra)))
        (pad left state)
        (emit text state)
        (pad (- extra left) state)))

    (define (padder operation side columns objects)
      (check-argument operation 1 exact-integer? "an exact integer" columns)
      (formatter (state) (emit-padded side columns (captured objects state) state)))

    (define (padded columns . objects) (padder 'padded 'left columns objects))
    (define (padded/both columns . objects) (padder 'padded/both 'both columns objects))

    (define (padded/right columns . objects)
      (check-argument 'padded/right 1 exact-integer? "an exact integer" columns)
      (formatter (state)
        (let ((start (value-of state col)))
          (run-all objects state)
          (pad (- (+ start columns) (value-of state col)) state))))

    ;; A double-width character can straddle the cut on the left, and then it must go too.
    (define (cut-down operation side columns text dots state)
      (define total (measure text state))
      (define (part from to) ((value-of state substring/width) text from to))
      (define (preserved from to)
        (let ((preserve (value-of state substring/preserve)))
          (if preserve (preserve (part from to)) "")))
      (if (<= total columns)
          text
          (let* ((left-dots (if (eq? side 'right) "" dots))
                 (right-dots (if (eq? side 'left) "" dots))
                 (room (- columns (measure left-dots state) (measure right-dots state)))
                 (first (share-on-left side (- total room)))
                 (to (+ first room)))
            (when (< room 0) (%fail-argument operation 1 "wide enough for the ellipsis" columns))
            (let ((from (if (> (measure (part first to) state) room) (min (+ first 1) to) first)))
              (string-append (preserved -1 from) left-dots (part from to) right-dots
                             (preserved to total))))))

    (define (trimmer operation side pads? columns objects)
      (check-count operation 1 columns)
      (formatter (state)
        (emit-padded side (if pads? columns 0)
                     (cut-down operation side columns (captured objects state)
                               (value-of state ellipsis) state)
                     state)))

    (define (trimmed columns . objects) (trimmer 'trimmed 'left #f columns objects))
    (define (trimmed/right columns . objects) (trimmer 'trimmed/right 'right #f columns objects))
    (define (trimmed/both columns . objects) (trimmer 'trimmed/both 'both #f columns objects))
    (define (fitted columns . objects) (trimmer 'fitted 'left #t columns objects))
    (define (fitted/right columns . objects) (trimmer 'fitted/right 'right #t columns objects))
    (define (fitted/both columns . objects) (trimmer 'fitted/both 'both #t columns objects))

    (define (trimmed/lazy columns . objects)
      (check-count 'trimmed/lazy 1 columns)
      (formatter (state)
        (let ((pieces '()) (used 0))
          (call/cc (lambda (stop)
                     (run-all objects (diverted state (lambda (text)
                                                        (set! pieces (cons text pieces))
                                                        (set! used (+ used (measure text state)))
                                                        (when (> used columns) (stop #f)))))))
          (emit (cut-down 'trimmed/lazy 'right columns (string-concatenate-reverse pieces) "" state)
                state))))))
