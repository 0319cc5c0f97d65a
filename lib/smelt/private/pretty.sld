;; Lays out a datum over as many lines as it needs, indented as code is. This serves `pretty-print`
;; and the formatters of SRFI 166.
(define-library (smelt private pretty)
  (import (scheme base) (scheme case-lambda) (scheme write) (smelt private checks)
          (only (smelt primitives) %labelled-objects)
          (only (srfi 1) any) (only (srfi 13) string-every string-prefix?)
          (only (srfi 69) hash-table-ref/default hash-table-set! make-hash-table))
  (export make-layout pretty-print put-flat put-object with-labels written-text)
  (begin
    ;; (text-of atom) gives an atom's text, and (measure text) its width. (put text) writes
    ;; punctuation, and (put-atom atom text) an atom. With no line width, nothing is abbreviated.
    (define-record-type layout (make-layout line-width text-of measure put put-atom) layout?
      (line-width line-width)
      (text-of atom-converter)
      (measure measurer)
      (put writer)
      (put-atom atom-writer))

    (define (letter? char) (char<=? #\a char #\z))

    ;; Most atoms are numbers and plain words, which need no port.
    (define (written-text object)
      (let ((name (and (symbol? object) (symbol->string object))))
        (cond ((number? object) (number->string object))
              ((and name (> (string-length name) 0) (letter? (string-ref name 0))
                    (string-every (lambda (char) (or (letter? char) (char=? char #\-))) name))
               name)
              (else (let ((port (open-output-string)))
                      (write object port)
                      (get-output-string port))))))

    ;;; Labels and other prefixes

    ;; `objects` is a list of the object that follows the text, or is empty.
    (define-record-type prefixed (make-prefixed text objects) prefixed?
      (text prefix-text)
      (objects prefixed-objects))

    ;; A tree in which the datum's labels are prefixes.
    (define (with-labels datum all-shared?)
      (let ((objects (%labelled-objects datum all-shared?)))
        (if (null? objects) datum (copy-with-labels datum objects))))

    (define (copy-with-labels datum objects)
      (define labels (make-hash-table eq?))
      (define count 0)
      (define (label number mark) (string-append "#" (number->string number) mark))
      (define (copy-parts object)
        (if (pair? object)
            (let ((first (copy (car object)))) (cons first (copy (cdr object))))
            (list->vector (copy (vector->list object)))))
      (define (copy object)
        (let ((number (and (compound? object) (hash-table-ref/default labels object #f))))
          (cond ((not number) (if (compound? object) (copy-parts object) object))
                ((number? number) (make-prefixed (label number "#") '()))
                (else (let ((text (label count "=")))
                        (hash-table-set! labels object count)
                        (set! count (+ count 1))
                        (make-prefixed text (list (copy-parts object))))))))
      (for-each (lambda (object) (hash-table-set! labels object #t)) objects)
      (copy datum))

    (define (compound? object) (or (pair? object) (vector? object)))

    (define (abbreviation form)
      (and (pair? (cdr form))
           (null? (cddr form))
           (case (car form)
             ((quote) "'")
             ((quasiquote) "`")
             ((unquote) ",")
             ((unquote-splicing) ",@")
             (else #f))))

    (define (as-prefixed object layout)
      (cond ((prefixed? object) object)
            ((and (pair? object) (line-width layout) (abbreviation object))
             => (lambda (text) (make-prefixed text (cdr object))))
            (else #f)))

    ;;; One line

    (define (width-of text layout) ((measurer layout) text))

    ;; The columns that are left of `room` after the object is written on one line. It stops as soon
    ;; as that is negative, so measuring a large object costs no more than measuring a line.
    (define (room-after object room layout)
      (cond ((< room 0) room)
            ((as-prefixed object layout)
             => (lambda (prefixed)
                  (let ((room (- room (string-length (prefix-text prefixed))))
                        (objects (prefixed-objects prefixed)))
                    (if (null? objects) room (room-after (car objects) room layout)))))
            ((vector? object)
             (if (> (vector-length object) room)
                 -1
                 (room-after-elements (vector->list object) (- room 1) layout)))
            ((pair? object) (room-after-elements object room layout))
            (else (- room (width-of ((atom-converter layout) object) layout)))))

    (define (room-after-elements elements room layout)
      (let loop ((rest elements) (room (- room (if (null? elements) 2 1))))
        (cond ((or (null? rest) (< room 0)) room)
              ((pair? rest) (loop (cdr rest) (- (room-after (car rest) room layout) 1)))
              (else (room-after rest (- room 3) layout)))))

    ;; Each of these takes the column at which it starts, and returns the one at which it ends.
    (define (put text column layout)
      ((writer layout) text)
      (+ column (string-length text)))

    (define (put-prefixed prefixed column layout put-rest)
      (let ((column (put (prefix-text prefixed) column layout))
            (objects (prefixed-objects prefixed)))
        (if (null? objects) column (put-rest (car objects) column))))

    (define (put-flat object column layout)
      (cond ((as-prefixed object layout)
             => (lambda (prefixed)
                  (put-prefixed prefixed column layout
                                (lambda (object column) (put-flat object column layout)))))
            ((compound? object)
             (let loop ((rest (if (pair? object) object (vector->list object)))
                        (column (put (if (pair? object) "(" "#(") column layout))
                        (gap ""))
               (cond ((null? rest) (put ")" column layout))
                     ((pair? rest)
                      (loop (cdr rest) (put-flat (car rest) (put gap column layout) layout) " "))
                     (else (loop '() (put-flat rest (put " . " column layout) layout) "")))))
            (else (let ((text ((atom-converter layout) object)))
                    ((atom-writer layout) object text)
                    (+ column (width-of text layout))))))

    ;;; Several lines. `closers` counts the parentheses that come straight after the object.

    (define (fits? object column closers layout)
      (>= (room-after object (- (line-width layout) column closers) layout) 0))

    (define (put-spaces count column layout) (put (make-string count #\space) column layout))

    (define (new-line indent layout)
      (put "\n" 0 layout)
      (put-spaces indent 0 layout))

    ;; Writes elements and the closing parenthesis. (move index rest column) goes to the place of
    ;; the first element of `rest`, and returns its column.
    (define (put-elements elements column closers layout move)
      (let loop ((rest elements) (index 0) (column column))
        (cond ((null? rest) (put ")" column layout))
              ((pair? rest)
               (loop (cdr rest) (+ index 1)
                     (put-object (car rest) (move index rest column)
                                 (if (null? (cdr rest)) (+ closers 1) 0) layout)))
              (else (loop '() index
                          (put-object rest (put " . " column layout) (+ closers 1) layout))))))

    ;; The elements go in as many columns of one width as there is room for.
    (define (put-table elements start closers layout)
      (let* ((room (- (line-width layout) start))
             (least-left (do ((rest elements (cdr rest))
                              (least room (min least (room-after (car rest) room layout))))
                             ((or (null? rest) (< least 0)) least)))
             (cell (max 1 (+ (- room least-left) 1)))
             (count (max 1 (quotient (+ room 1) cell))))
        (put-elements elements start closers layout
                      (lambda (index rest column)
                        (let ((place (+ start (* cell (remainder index count)))))
                          (cond ((= index 0) column)
                                ((or (= place start) (>= column place)
                                     (and (null? (cdr rest))
                                          (not (fits? (car rest) place (+ closers 1) layout))))
                                 (new-line start layout))
                                (else (put-spaces (- place column) column layout))))))))

    ;; For a form that has a body, how many operands come before that. Otherwise #f.
    (define (operands-before-body form)
      (case (car form)
        ((let) (if (and (pair? (cdr form)) (symbol? (cadr form))) 2 1))
        ((do) 2)
        ((case define define-library define-record-type define-syntax define-values guard lambda
          let* let*-values let-syntax let-values letrec letrec* letrec-syntax parameterize
          syntax-rules unless when)
         1)
        ((begin case-lambda) 0)
        (else (let ((name (symbol->string (car form))))
                (and (or (string-prefix? "call-with-" name) (string-prefix? "with-" name))
                     (if (and (pair? (cdr form)) (pair? (cddr form))) 1 0))))))

    ;; A call has its operands under the first, if that fits beside the operator.
    (define (put-form form start closers layout)
      (let* ((end (put-flat (car form) start layout))
             (beside (+ end 1))
             (header-count (operands-before-body form)))
        (define (fits-after? rest column)
          (fits? (car rest) (+ column 1) (if (null? (cdr rest)) (+ closers 1) 0) layout))
        (define aligned?
          (and (not header-count) (pair? (cdr form))
               (or (memq (car form) '(and cond if or)) (fits-after? (cdr form) end))))
        (put-elements (cdr form) end closers layout
                      (lambda (index rest column)
                        (cond (aligned? (if (= index 0)
                                            (put " " column layout)
                                            (new-line beside layout)))
                              ((not header-count) (new-line start layout))
                              ((>= index header-count) (new-line (+ start 1) layout))
                              ((or (= index 0) (eq? (car form) 'let) (fits-after? rest column))
                               (put " " column layout))
                              (else (new-line beside layout)))))))

    ;; A list is code if it starts with a symbol, at some depth, unless it is a long row of atoms.
    (define (data? elements)
      (and (list? elements)
           (or (let descend ((head elements) (depth 0))
                 (if (and (pair? head) (< depth 8))
                     (descend (car head) (+ depth 1))
                     (not (symbol? head))))
               (and (> (length elements) 10) (not (any compound? elements))))))

    (define (put-object object column closers layout)
      (cond ((as-prefixed object layout)
             => (lambda (prefixed)
                  (put-prefixed prefixed column layout
                                (lambda (rest column) (put-object rest column closers layout)))))
            ((or (not (compound? object)) (fits? object column closers layout))
             (put-flat object column layout))
            ((vector? object)
             (put-table (vector->list object) (put "#(" column layout) closers layout))
            ((data? object) (put-table object (put "(" column layout) closers layout))
            ((symbol? (car object)) (put-form object (put "(" column layout) closers layout))
            (else (let ((start (put "(" column layout)))
                    (put-elements object start closers layout
                                  (lambda (index rest column)
                                    (if (= index 0) column (new-line start layout))))))))

    ;; A datum with a cycle stays on one line.
    (define pretty-print
      (case-lambda
        ((object) (pretty-print object (current-output-port)))
        ((object port)
         (check-argument 'pretty-print 2 output-port? "an output port" port)
         (if (null? (%labelled-objects object #f))
             (put-object object 0 0
                         (make-layout 79 written-text string-length
                                      (lambda (text) (write-string text port))
                                      (lambda (atom text) (write-string text port))))
             (write object port))
         (newline port))))))
