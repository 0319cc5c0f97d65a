;; The header row of a CSV file, and the names that it gives to the cells of the rows below it.
(define-library (smelt private csv-header)
  (import (scheme base) (only (srfi 1) drop-while every) (only (srfi 13) string-trim-both)
          (only (srfi 69) make-hash-table hash-table-exists? hash-table-set!)
          (only (smelt primitives) %reject-csv-row))
  (export read-header name-cells)
  (begin
    (define (reject port . parts)
      (%reject-csv-row port
                       (apply string-append
                              (map (lambda (part)
                                     (cond ((number? part) (number->string part))
                                           ((symbol? part) (symbol->string part))
                                           (else part)))
                                   parts))))

    (define (empty? cell) (zero? (string-length cell)))

    ;; A column with no name has #f, and must stay empty. But programs that write an index before
    ;; each row leave its name out, so the first column may have the empty symbol.
    (define (names-in row)
      (let ((names (map (lambda (cell)
                          (let ((name (string-trim-both cell)))
                            (and (not (empty? name)) (string->symbol name))))
                        row)))
        (reverse (drop-while not (reverse (cons (or (car names) '||) (cdr names)))))))

    (define (check-distinct port names)
      (let ((seen (make-hash-table eq?)))
        (for-each (lambda (name)
                    (when (and name (hash-table-exists? seen name))
                      (reject port "the header has two columns named " name))
                    (hash-table-set! seen name #t))
                  names)))

    ;; `wanted` is #t for the first row, or a list of names for the first row that has them all.
    (define (read-header port wanted read-row)
      ;; `missing` is what the row that came nearest lacks.
      (let search ((missing #f))
        (let ((row (read-row)))
          (cond ((pair? row)
                 (let* ((names (names-in row))
                        (lacking (if (pair? wanted) (names-not-in names wanted) '())))
                   (cond ((null? lacking) (check-distinct port names) names)
                         ((and missing (<= (length missing) (length lacking))) (search missing))
                         (else (search lacking)))))
                (missing (apply error "csv-read: no row is the header, since the nearest lacks"
                                missing))
                (else '())))))

    (define (names-not-in names wanted)
      (cond ((null? wanted) '())
            ((memq (car wanted) names) (names-not-in names (cdr wanted)))
            (else (cons (car wanted) (names-not-in names (cdr wanted))))))

    (define (name-cells port all-names row pad?)
      (define (reject-unnamed cells)
        (reject port "cell " (+ (- (length row) (length cells)) 1)
                " of this row has no name in the header; if a title is above the header, give the "
                "header's names or the option skip"))
      (let loop ((names all-names) (cells row))
        (cond ((null? cells)
               (cond ((null? names) '())
                     ((or pad? (every empty? row)) (loop names (list (string))))
                     (else (reject port "this row has only " (length row) " of the header's "
                                   (length all-names) " cells; the option pad allows that"))))
              ((and (pair? names) (car names))
               (cons (cons (car names) (car cells)) (loop (cdr names) (cdr cells))))
              ((empty? (car cells)) (loop (if (pair? names) (cdr names) names) (cdr cells)))
              (else (reject-unnamed cells)))))))
