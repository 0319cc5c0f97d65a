;; Comma-separated values, by RFC 4180. Rows are read by src/runtime/formats/csv_reader.c.
(define-library (smelt csv)
  (import (scheme base) (smelt private checks) (smelt private keywords)
          (only (srfi 1) every find) (only (srfi 13) string-prefix? string-trim-both)
          (smelt private csv-cells) (smelt private csv-header)
          (only (smelt primitives) %check-encodable %find-csv-separator %read-csv-row
                %read-csv-separator-line %reject-csv-row))
  (export csv-generator csv-read csv-accumulator csv-write)
  (begin
    (define (separator-option operation options default)
      (checked-option operation options 'separator default
                      (lambda (char)
                        (and (char? char)
                             (char<? #\null char #\delete)
                             (not (memv char '(#\" #\newline #\return)))))))

    (define (header-option operation options)
      (checked-option operation options 'header #f
                      (lambda (header)
                        (or (eq? header #t) (and (pair? header) (list? header)
                                                 (every symbol? header))))))

    ;; Calls `use` on the port that the arguments start with, or else the default, and the options.
    (define (with-port operation position arguments default suitable? description use)
      (if (or (null? arguments) (symbol? (car arguments)))
          (use operation (default) arguments)
          (begin (check-argument operation position suitable? description (car arguments))
                 (use operation (car arguments) (cdr arguments)))))

    ;;; Reading

    ;; As opposed to a failure of the port, after which the text is still to be read.
    (define (error-in-text? problem)
      (and (read-error? problem) (string-prefix? "csv-read: " (error-object-message problem))))

    (define (make-generator operation port options)
      (check-options operation '(separator header skip pad trim keep-empty-rows) options)
      (let ((chosen (separator-option operation options #f))
            (header (header-option operation options))
            (skip (checked-option operation options 'skip 0
                                  (lambda (count) (and (exact-integer? count) (>= count 0)))))
            (pad? (boolean-option operation options 'pad #f))
            (trim? (boolean-option operation options 'trim #f))
            (keep-empty-rows? (boolean-option operation options 'keep-empty-rows #f))
            (stage 'top)
            (separator #f)
            (names #f))
        (define (read-top!)
          (do () ((zero? skip))
            (set! skip (if (eof-object? (read-line port)) 0 (- skip 1))))
          (let ((named (%read-csv-separator-line port)))
            (set! chosen (or chosen named)))
          (set! stage 'first-row))
        (define (find-separator!) (set! separator (or chosen (%find-csv-separator port))))
        (define (read-names)
          (read-header port header
                       (lambda () (find-separator!) (%read-csv-row port (or separator #\,) #f))))
        ;; If the first row has an error, going on would take a row of data for the header.
        (define (read-first-names)
          (with-exception-handler
           (lambda (problem)
             (when (error-in-text? problem) (set! stage 'no-header))
             (raise-continuable problem))
           read-names))
        (define (start!)
          (when (eq? stage 'top) (read-top!))
          (if header
              (set! names (if (eq? header #t) (read-first-names) (read-names)))
              (find-separator!))
          (set! stage 'rows))
        ;; No row so far has had a separator. They may have been a title, or the file may have one
        ;; column, in which a semicolon is only text.
        (define (read-narrow-row)
          (let* ((shown (%find-csv-separator port))
                 (row (%read-csv-row port (or shown #\,) keep-empty-rows?)))
            (cond ((eqv? shown #\,) (set! separator shown))
                  ((and shown (pair? row) (pair? (cdr row)))
                   (%reject-csv-row port (string-append
                                          "this row has a semicolon or a tab, and those above have "
                                          "one cell; give the option separator or skip"))))
            row))
        (define (read-row)
          (let* ((row (if separator
                          (%read-csv-row port separator keep-empty-rows?)
                          (read-narrow-row)))
                 (row (if (and trim? (pair? row)) (map string-trim-both row) row)))
            (if (and names (pair? row)) (name-cells port names row pad?) row)))
        (lambda ()
          (case stage
            ((rows) (read-row))
            ((no-header) (eof-object))
            (else (start!) (read-row))))))

    (define (open-rows operation arguments)
      (with-port operation 1 arguments current-input-port input-port? "an input port"
                 make-generator))

    (define (csv-generator . arguments) (open-rows 'csv-generator arguments))

    (define (csv-read . arguments)
      (let ((next (open-rows 'csv-read arguments)))
        (let loop ()
          (let ((row (next)))
            (if (eof-object? row) '() (cons row (loop)))))))

    ;;; Writing

    (define (member? object) (and (pair? object) (symbol? (car object))))

    (define (cells-by-name names row)
      (cond ((and (= (length names) (length row))
                  (every (lambda (name member) (eq? name (car member))) names row))
             (map cdr row))
            ((find (lambda (member)
                     (not (and (memq (car member) names) (eq? member (assq (car member) row)))))
                   row)
             => (lambda (member) (error "csv-write: the header has no column left for" member)))
            (else (map (lambda (name) (cond ((assq name row) => cdr) (else ""))) names))))

    (define (make-accumulator operation port options)
      (check-options operation '(separator header line-end byte-order-mark protect-formulas)
                     options)
      (let ((separator (separator-option operation options #\,))
            (header (header-option operation options))
            (line-end (checked-option operation options 'line-end "\r\n"
                                      (lambda (text) (member text '("\r\n" "\n")))))
            (byte-order-mark? (boolean-option operation options 'byte-order-mark #f))
            (protect? (boolean-option operation options 'protect-formulas #t))
            (started? #f))
        (define (put texts)
          (for-each (lambda (text) (%check-encodable text port 'csv-write)) texts)
          (write-cells texts separator protect? port)
          (write-string line-end port))
        (define (start!)
          (set! started? #t)
          (when byte-order-mark? (write-char #\xFEFF port))
          (when (pair? header) (put (map symbol->string header))))
        (define (cells-of row)
          (cond ((not (and (pair? row) (list? row)))
                 (error "csv-write: a row must be a list of one cell or more, got" row))
                ((and header (every member? row))
                 (when (eq? header #t) (set! header (map car row)))
                 (cells-by-name header row))
                ((eq? header #t)
                 (error "csv-write: the first row must have the names for the header, got" row))
                ((and header (not (= (length row) (length header))))
                 (error "csv-write: a row must have a cell for each name in the header, got" row))
                (else row)))
        (unless (eq? header #t) (start!))
        (lambda (row)
          (unless (eof-object? row)
            (let ((texts (map cell->string (cells-of (if (vector? row) (vector->list row) row)))))
              (unless started? (start!))
              (put texts))))))

    (define (open-accumulator operation position arguments)
      (with-port operation position arguments current-output-port output-port? "an output port"
                 make-accumulator))

    (define (csv-accumulator . arguments) (open-accumulator 'csv-accumulator 1 arguments))

    (define (csv-write rows . arguments)
      (check-argument 'csv-write 1 (lambda (rows) (or (list? rows) (vector? rows)))
                      "a list or a vector of rows" rows)
      (for-each (open-accumulator 'csv-write 2 arguments)
                (if (vector? rows) (vector->list rows) rows)))))
