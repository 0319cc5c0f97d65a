;; The columns and paragraphs of SRFI 166.
(define-library (srfi 166 columnar)
  (import (scheme base) (scheme case-lambda) (only (scheme file) open-input-file)
          (smelt private checks) (smelt private show state)
          (only (srfi 1) any count every filter fold)
          (only (srfi 13) string-concatenate-reverse string-index string-tokenize)
          (only (srfi 158) generator->list list->generator make-coroutine-generator)
          (only (srfi 166 base) each each-in-list fn joined/range nl numeric with))
  (export columnar tabular wrapped wrapped/list wrapped/char justified from-file line-numbers)
  (begin
    ;;; Columns

    ;; `size` is a number of columns, a fraction, or #f. A border is a column whose body is a
    ;; string.
    (define-record-type column (make-column body size alignment infinite?) column?
      (body column-body)
      (size column-size)
      (alignment column-alignment)
      (infinite? column-infinite?))

    (define (border? column) (string? (column-body column)))

    (define (parse-columns operation items)
      (define (fail reason item)
        (error (string-append (symbol->string operation) ": " reason) item))
      (let loop ((rest items) (size #f) (alignment #f) (infinite? #f))
        (if (null? rest)
            (if (or size alignment infinite?)
                (fail "no column follows the last option of" items)
                '())
            (let ((item (car rest)))
              (cond ((memq item '(left right center)) (loop (cdr rest) size item infinite?))
                    ((eq? item 'infinite) (loop (cdr rest) size alignment #t))
                    ((symbol? item) (fail "not left, right, center or infinite:" item))
                    ((string? item)
                     (cons (make-column item #f #f #t) (loop (cdr rest) size alignment infinite?)))
                    ((not (number? item))
                     (cons (make-column item size alignment infinite?) (loop (cdr rest) #f #f #f)))
                    ((or (and (exact-integer? item) (> item 0)) (and (real? item) (< 0 item 1)))
                     (loop (cdr rest) item alignment infinite?))
                    (else (fail "a width must be a positive integer or a fraction, got" item)))))))

    (define (sum numbers) (fold + 0 (filter exact-integer? numbers)))

    ;; Fixed widths come first, then fractions of what is left, and then equal shares of the rest.
    (define (share-width columns state)
      (let* ((sizes (map (lambda (column)
                           (if (border? column)
                               (measure (column-body column) state)
                               (column-size column)))
                         columns))
             (available (max 0 (- (value-of state width) (sum sizes))))
             (sizes (map (lambda (size)
                           (if (and size (< 0 size 1)) (exact (floor (* size available))) size))
                         sizes)))
        (let loop ((rest sizes)
                   (left (max 0 (- (value-of state width) (sum sizes))))
                   (takers (count not sizes)))
          (cond ((null? rest) '())
                ((car rest) (cons (car rest) (loop (cdr rest) left takers)))
                (else (let ((share (ceiling (/ left takers))))
                        (cons share (loop (cdr rest) (- left share) (- takers 1)))))))))

    ;; A generator of a column's lines, which runs its formatter only as far as it must.
    (define (line-generator column size state)
      (if (border? column)
          (lambda () (column-body column))
          (make-coroutine-generator
           (lambda (yield)
             (define pieces '())
             (define (receive text)
               (let loop ((start 0))
                 (let ((break (string-index text #\newline start)))
                   (cond (break (let ((line (string-concatenate-reverse
                                             pieces (substring text start break))))
                                  (set! pieces '())
                                  (yield line)
                                  (loop (+ break 1))))
                         ((< start (string-length text))
                          (set! pieces (cons (string-copy text start) pieces)))))))
             (run (with ((col 0) (width size)) (column-body column)) (diverted state receive))
             (unless (null? pieces) (yield (string-concatenate-reverse pieces)))))))

    ;; A generator of lists with a line from each column.
    (define (row-generator columns sizes state)
      (let ((generators (map (lambda (column size) (line-generator column size state)) columns
                             sizes)))
        (lambda ()
          (let ((lines (map (lambda (next) (next)) generators)))
            (if (any (lambda (column line) (and (string? line) (not (column-infinite? column))))
                     columns lines)
                (map (lambda (line) (if (string? line) line "")) lines)
                (eof-object))))))

    (define (emit-row columns sizes lines state)
      (unless (null? columns)
        (let* ((extra (max 0 (- (car sizes) (measure (car lines) state))))
               (left (case (column-alignment (car columns))
                       ((right) extra)
                       ((center) (quotient extra 2))
                       (else 0))))
          (pad left state)
          (emit (car lines) state)
          (unless (null? (cdr columns)) (pad (- extra left) state))
          (emit-row (cdr columns) (cdr sizes) (cdr lines) state))))

    ;; With no rows at all, the output is one blank line.
    (define (emit-rows columns sizes next-row state)
      (let loop ((first? #t))
        (let ((lines (next-row)))
          (cond ((not (eof-object? lines))
                 (emit-row columns sizes lines state)
                 (emit "\n" state)
                 (loop #f))
                (first? (emit "\n" state))))))

    (define (columnar . items)
      (let ((columns (parse-columns 'columnar items)))
        (formatter (state)
          (let ((sizes (share-width columns state)))
            (emit-rows columns sizes (row-generator columns sizes state) state)))))

    (define (tabular . items)
      (let ((columns (parse-columns 'tabular items)))
        (formatter (state)
          (let* ((shares (share-width columns state))
                 (rows (generator->list (row-generator columns shares state)))
                 (sizes (fold (lambda (lines sizes)
                                (map (lambda (line size) (max size (measure line state))) lines
                                     sizes))
                              (map (lambda (column share) (if (column-size column) share 0)) columns
                                   shares)
                              rows)))
            (emit-rows columns sizes (list->generator rows) state)))))

    (define (from-file path)
      (check-argument 'from-file 1 string? "a string" path)
      (formatter (state)
        (call-with-port (open-input-file path)
          (lambda (file)
            (do ((line (read-line file) (read-line file))) ((eof-object? line))
              (emit line state)
              (emit "\n" state))))))

    (define line-numbers
      (case-lambda
        (() (line-numbers 1))
        ((start)
         (check-argument 'line-numbers 1 exact-integer? "an exact integer" start)
         (joined/range (lambda (number) (each (numeric number #f #f) nl)) start))))

    ;;; Paragraphs

    ;; For a line that starts at each word, the index of the word after its end. Working back from
    ;; the last word, it minimizes the sum of the cubes of the room left on each line but the last.
    (define (best-breaks sizes room)
      (let* ((total (vector-length sizes))
             (costs (make-vector (+ total 1) 0))
             (breaks (make-vector total total)))
        (do ((start (- total 1) (- start 1))) ((< start 0) breaks)
          (let extend ((end (+ start 1)) (left (max 0 (- room (vector-ref sizes start)))))
            (let ((cost (if (= end total) 0 (+ (* left left left) (vector-ref costs end)))))
              (when (or (= end (+ start 1)) (<= cost (vector-ref costs start)))
                (vector-set! costs start cost)
                (vector-set! breaks start end))
              (when (and (< end total) (< (vector-ref sizes end) left))
                (extend (+ end 1) (- left 1 (vector-ref sizes end)))))))))

    ;; The first gaps get any spaces that do not divide evenly.
    (define (emit-line words start end spaces state)
      (emit (vector-ref words start) state)
      (when (< (+ start 1) end)
        (let* ((gaps (- end start 1)) (gap (quotient (+ spaces gaps -1) gaps)))
          (emit (if (= gap 1) " " (make-string gap #\space)) state)
          (emit-line words (+ start 1) end (- spaces gap) state))))

    (define (emit-paragraph word-list justify? state)
      (let* ((words (list->vector word-list))
             (sizes (vector-map (lambda (word) (measure word state)) words))
             (room (value-of state width))
             (breaks (best-breaks sizes room)))
        (let loop ((start 0))
          (when (< start (vector-length words))
            (let* ((end (vector-ref breaks start)) (last? (= end (vector-length words))))
              (emit-line words start end
                         (if (and justify? (not last?))
                             (- room (sum (vector->list sizes start end)))
                             (- end start 1))
                         state)
              (when (or justify? (not last?)) (emit "\n" state))
              (loop end))))))

    (define (paragraph justify? objects)
      (formatter (state)
        (let ((separator? (value-of state word-separator?)))
          (emit-paragraph (string-tokenize (captured objects state)
                                           (lambda (char) (not (separator? char))))
                          justify? state))))

    (define (wrapped . objects) (paragraph #f objects))
    (define (justified . objects) (paragraph #t objects))

    (define (strings? object) (and (list? object) (every string? object)))

    (define (wrapped/list words)
      (check-argument 'wrapped/list 1 strings? "a list of strings" words)
      (formatter (state) (emit-paragraph words #f state)))

    ;; The end of the longest part of a line that fits in `room`. The first guess is right if every
    ;; character takes one column.
    (define (end-of-fit text start end room state)
      (define (fits? index) (<= (measure (substring text start index) state) room))
      (let shrink ((index (min end (+ start room))))
        (if (or (= index start) (fits? index))
            (let grow ((index index))
              (if (and (< index end) (fits? (+ index 1))) (grow (+ index 1)) index))
            (shrink (- index 1)))))

    ;; A line gets at least one character, however narrow it is.
    (define (emit-folded text put state)
      (let loop ((start 0) (break (string-index text #\newline)))
        (let* ((end (or break (string-length text)))
               (column (value-of state col))
               (fit (end-of-fit text start end (max 0 (- (value-of state width) column)) state))
               (stop (if (and (= column 0) (= fit start)) (min end (+ start 1)) fit)))
          (put (substring text start stop))
          (cond ((< stop end) (put "\n") (loop stop break))
                (break (put "\n") (loop (+ break 1) (string-index text #\newline (+ break 1))))))))

    (define (wrapped/char . objects)
      (fn ((outer output))
        (with ((output (lambda (text)
                         (formatter (state)
                           (emit-folded text (lambda (part) (run (outer part) state)) state)))))
          (each-in-list objects))))))
