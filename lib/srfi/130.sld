;; SRFI 130, strings with cursors. A cursor is an index, so most of it is SRFI 13.
(define-library (srfi 130)
  (import (scheme base) (scheme case-lambda) (only (smelt primitives) %fail-argument %fixnum?)
          (smelt private checks) (smelt private ranges) (only (srfi 14) char-set?)
          (only (srfi 13) reverse-list->string string-any string-concatenate
                string-concatenate-reverse string-contains string-count string-delete string-drop
                string-drop-right string-every string-filter string-fold string-fold-right
                string-join string-null? string-pad string-pad-right string-prefix-length
                string-prefix? string-replace string-reverse string-suffix-length string-suffix?
                string-tabulate string-take string-take-right string-trim string-trim-both
                string-trim-right string-unfold string-unfold-right xsubstring)
          (prefix (only (srfi 13) string-index string-index-right string-skip string-skip-right)
                  partial-))
  (export reverse-list->string string->list/cursors string->vector/cursors string-any
          string-concatenate string-concatenate-reverse string-contains string-contains-right
          string-copy/cursors string-count string-cursor->index string-cursor-back
          string-cursor-diff string-cursor-end string-cursor-forward string-cursor-next
          string-cursor-prev string-cursor-start string-cursor<=? string-cursor<? string-cursor=?
          string-cursor>=? string-cursor>? string-cursor? string-drop string-drop-right
          string-every string-filter string-fold string-fold-right string-for-each-cursor
          string-index string-index->cursor string-index-right string-join string-null? string-pad
          string-pad-right string-prefix-length string-prefix? string-ref/cursor string-remove
          string-replace string-replicate string-reverse string-skip string-skip-right string-split
          string-suffix-length string-suffix? string-tabulate string-take string-take-right
          string-trim string-trim-both string-trim-right string-unfold string-unfold-right
          substring/cursors)
  (begin
    ;;; Cursors

    (define (string-cursor? object) (and (%fixnum? object) (>= object 0)))

    (define (string-cursor-start text) (string-size 'string-cursor-start 1 text) 0)
    (define (string-cursor-end text) (string-size 'string-cursor-end 1 text))

    ;; There must be so many characters from the cursor on.
    (define-syntax checked
      (syntax-rules ()
        ((_ name text cursor after)
         (begin (check-index 'name 2 cursor 0 (- (string-size 'name 1 text) after))
                cursor))))

    (define (string-cursor->index text cursor) (checked string-cursor->index text cursor 0))
    (define (string-index->cursor text index) (checked string-index->cursor text index 0))

    (define (string-ref/cursor text cursor)
      (string-ref text (checked string-ref/cursor text cursor 1)))

    ;; Programs often step past an end first and compare the cursor with that end afterwards, so only
    ;; using a cursor checks its range.
    (define-syntax moved
      (syntax-rules ()
        ((_ name text cursor step count)
         (begin (string-size 'name 1 text)
                (unless (%fixnum? cursor) (%fail-argument 'name 2 "a string cursor" cursor))
                (unless (%fixnum? count) (%fail-argument 'name 3 "a number of characters" count))
                (step cursor count)))))

    (define (string-cursor-next text cursor) (moved string-cursor-next text cursor + 1))
    (define (string-cursor-prev text cursor) (moved string-cursor-prev text cursor - 1))
    (define (string-cursor-back text cursor count) (moved string-cursor-back text cursor - count))

    (define (string-cursor-forward text cursor count)
      (moved string-cursor-forward text cursor + count))

    (define (string-cursor-diff text start end)
      (check-index 'string-cursor-diff 3 end 0 (string-size 'string-cursor-diff 1 text))
      (- end (checked string-cursor-diff text start 0)))

    (define-syntax comparison
      (syntax-rules ()
        ((_ name compare)
         (lambda (left right)
           (check-argument 'name 1 %fixnum? "a string cursor" left)
           (check-argument 'name 2 %fixnum? "a string cursor" right)
           (compare left right)))))

    (define string-cursor=? (comparison string-cursor=? =))
    (define string-cursor<? (comparison string-cursor<? <))
    (define string-cursor>? (comparison string-cursor>? >))
    (define string-cursor<=? (comparison string-cursor<=? <=))
    (define string-cursor>=? (comparison string-cursor>=? >=))

    ;;; Parts of a string

    (define string->list/cursors
      (ranged-string string->list/cursors () text () (start end) (string->list text start end)))
    (define string->vector/cursors
      (ranged-string string->vector/cursors () text () (start end) (string->vector text start end)))
    (define string-copy/cursors
      (ranged-string string-copy/cursors () text () (start end) (substring text start end)))
    (define substring/cursors
      (ranged-string substring/cursors () text () (start end) (substring text start end)))

    (define string-for-each-cursor
      (ranged-string string-for-each-cursor (visit) text () (start end)
        (check-procedure 'string-for-each-cursor 1 visit)
        (do ((cursor start (+ cursor 1))) ((= cursor end)) (visit cursor))))

    (define (criterion? object) (or (procedure? object) (char? object) (char-set? object)))

    (define string-remove
      (ranged-string string-remove (criterion) text () (start end)
        (check-argument 'string-remove 1 criterion? "a predicate" criterion)
        (string-delete criterion text start end)))

    (define string-replicate
      (ranged-string string-replicate () text (from to) (start end)
        (check-replication 'string-replicate from to start end)
        (xsubstring text from to start end)))

    ;;; Searching. Where SRFI 13 returns #f, these return the cursor at which the search ended.

    (define string-index
      (ranged-string string-index () text (criterion) (start end)
        (or (partial-string-index text criterion start end) end)))
    (define string-skip
      (ranged-string string-skip () text (criterion) (start end)
        (or (partial-string-skip text criterion start end) end)))

    (define (after found start) (if found (+ found 1) start))

    (define string-index-right
      (ranged-string string-index-right () text (criterion) (start end)
        (after (partial-string-index-right text criterion start end) start)))
    (define string-skip-right
      (ranged-string string-skip-right () text (criterion) (start end)
        (after (partial-string-skip-right text criterion start end) start)))

    ;; It searches reversed copies of ever longer ends of the text, so the time that it takes is in
    ;; proportion to how far from the end the match is.
    (define (search-backwards text start end pattern)
      (let ((reversed (string-reverse pattern)) (size (string-length pattern)))
        (let widen ((width (+ 32 (* 2 size))))
          (let* ((from (max start (- end width)))
                 (found (string-contains (string-reverse text from end) reversed)))
            (cond (found (- end found size))
                  ((= from start) #f)
                  (else (widen (* 2 width))))))))

    (define (string-contains-right text pattern . ranges)
      (with-ranges 'string-contains-right 3 ranges (text start end) (pattern from to)
        (search-backwards text start end (substring pattern from to))))

    ;;; Splitting

    ;; `limit` is how many more cuts may be made, or #f. An empty delimiter is found between any two
    ;; characters.
    (define (split text delimiter limit from)
      (let ((cut (cond ((eqv? limit 0) #f)
                       ((string-null? delimiter)
                        (and (< (+ from 1) (string-length text)) (+ from 1)))
                       (else (string-contains text delimiter from)))))
        (if cut
            (cons (substring text from cut)
                  (split text delimiter (and limit (- limit 1)) (+ cut (string-length delimiter))))
            (list (string-copy text from)))))

    (define (without-empty-first words) (if (string-null? (car words)) (cdr words) words))

    ;; Where `string-split` is older than the SRFI, #t asks it to keep empty words, as `infix` does.
    (define (grammar? object) (memq object '(infix strict-infix prefix suffix #t)))

    (define string-split
      (case-lambda
        ((text delimiter) (string-split text delimiter 'infix #f))
        ((text delimiter grammar) (string-split text delimiter grammar #f))
        ((text delimiter grammar limit . range)
         (let ((part (part-of 'string-split 1 text 5 range)))
           (string-size 'string-split 2 delimiter)
           (check-argument 'string-split 3 grammar? "infix, strict-infix, prefix or suffix" grammar)
           (when limit (check-count 'string-split 4 limit))
           (cond ((not (string-null? part))
                  (let ((words (split part delimiter limit 0)))
                    (case grammar
                      ((prefix) (without-empty-first words))
                      ((suffix) (reverse (without-empty-first (reverse words))))
                      (else words))))
                 ((eq? grammar 'strict-infix)
                  (%fail-argument 'string-split 1 "a string that is not empty" part))
                 (else '()))))))))
