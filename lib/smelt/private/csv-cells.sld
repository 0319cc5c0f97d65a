;; Writing the cells of a row of CSV, so that they read back the same and no spreadsheet runs them.
(define-library (smelt private csv-cells)
  (import (scheme base) (scheme char) (only (srfi 1) every)
          (only (srfi 13) string-any string-every string-prefix? string-skip))
  (export cell->string write-cells)
  (begin
    (define (cell->string cell)
      (cond ((string? cell) cell)
            ((number? cell) (number->string cell))
            ((symbol? cell) (symbol->string cell))
            ((char? cell) (string cell))
            ((boolean? cell) (if cell "true" "false"))
            (else (error "csv-write: a cell must be text, a number or a boolean, got" cell))))

    (define (digit? char) (char<=? #\0 char #\9))

    ;; Whether the text from `start` on is digits, with the marks and the exponent of a number. Some
    ;; countries write a comma for the point.
    (define (numeral? text start)
      (let* ((end (string-length text))
             (mark (string-skip text (lambda (char) (or (digit? char) (memv char '(#\. #\,))))
                                start)))
        (and (string-any digit? text start (or mark end))
             (or (not mark)
                 (and (memv (string-ref text mark) '(#\e #\E))
                      (< (+ mark 1) end)
                      (let ((digits (if (memv (string-ref text (+ mark 1)) '(#\+ #\-))
                                        (+ mark 2)
                                        (+ mark 1))))
                        (and (< digits end) (string-every digit? text digits))))))))

    ;; Spreadsheets skip white space before a formula, and some take the full-width signs too. A
    ;; sign alone is text to them.
    (define (formula? text)
      (let ((start (string-skip text char-whitespace?)))
        (and start
             (< (+ start 1) (string-length text))
             (case (string-ref text start)
               ((#\= #\@ #\xFF1D #\xFF20 #\xFF0B #\xFF0D) #t)
               ((#\+ #\-) (not (numeral? text (+ start 1))))
               (else #f)))))

    ;; Every usual separator is quoted, since the reader may be set for another than the writer's.
    (define (needs-quotes? text separator)
      (or (string-any (lambda (char)
                        (or (char<? char #\space)
                            (char=? char separator)
                            (memv char '(#\" #\, #\; #\xFEFF))))
                      text)
          (string-prefix? "sep=" text)))

    (define (write-quoted text port)
      (write-char #\" port)
      (string-for-each (lambda (char)
                         (when (char=? char #\") (write-char #\" port))
                         (write-char char port))
                       text)
      (write-char #\" port))

    (define (blank? text) (not (string-skip text #\space)))

    (define (write-cells texts separator protect? port)
      ;; A reader skips a row that has only separators and spaces.
      (let loop ((texts texts) (must-quote? (every blank? texts)))
        (let ((text (car texts)))
          (cond ((and protect? (formula? text)) (write-quoted (string-append "'" text) port))
                ((or must-quote? (needs-quotes? text separator)) (write-quoted text port))
                (else (write-string text port))))
        (when (pair? (cdr texts))
          (write-char separator port)
          (loop (cdr texts) #f))))))
