;; SRFI 13, the string library. The names with `/shared` are the procedures that copy.
(define-library (srfi 13)
  (import (scheme base) (scheme case-lambda) (except (scheme char) string-downcase string-upcase)
          (only (smelt primitives) %char-titlecase %fail-argument %search-for-char
                %search-for-string)
          (smelt private char-sets) (smelt private checks) (smelt private filling)
          (smelt private hashes) (smelt private ranges))
  (export
   string? string-null? string-every string-any make-string string string-tabulate
   string->list list->string reverse-list->string string-join
   string-length string-ref string-copy substring/shared string-copy! string-take string-take-right
   string-drop string-drop-right string-pad string-pad-right string-trim string-trim-right
   string-trim-both string-set! string-fill! string-compare string-compare-ci
   string= string<> string< string> string<= string>=
   string-ci= string-ci<> string-ci< string-ci> string-ci<= string-ci>=
   string-hash (rename string-ci-hash string-hash-ci)
   string-prefix-length string-suffix-length string-prefix-length-ci string-suffix-length-ci
   string-prefix? string-suffix? string-prefix-ci? string-suffix-ci?
   string-index string-index-right string-skip string-skip-right string-count
   string-contains string-contains-ci
   string-titlecase string-titlecase! string-upcase string-upcase! string-downcase string-downcase!
   string-reverse string-reverse! string-append (rename string-append string-append/shared)
   string-concatenate (rename string-concatenate string-concatenate/shared)
   string-concatenate-reverse (rename string-concatenate-reverse string-concatenate-reverse/shared)
   string-map string-map! string-fold string-fold-right string-unfold string-unfold-right
   string-for-each string-for-each-index xsubstring string-xcopy! string-replace string-tokenize
   string-filter string-delete string-parse-start+end string-parse-final-start+end
   let-string-start+end check-substring-spec substring-spec-ok?
   make-kmp-restart-vector kmp-step string-kmp-partial-search)
  (begin
    ;;; Searching for characters

    (define (meets criterion char)
      (cond ((char? criterion) (char=? criterion char))
            ((procedure? criterion) (criterion char))
            (else (in-char-set? criterion char))))

    ;; The first index, going from `from` by `step` and stopping at `stop`, of a character for which
    ;; meeting the criterion is `wanted?`. A character gets a loop of its own, which calls nothing.
    (define-syntax scan
      (syntax-rules ()
        ((_ operation text criterion wanted? from step stop)
         (let-syntax ((until (syntax-rules ()
                               ((_ char test)
                                (let loop ((index from))
                                  (cond ((= index stop) #f)
                                        ((let ((char (string-ref text index)))
                                           (if test wanted? (not wanted?)))
                                         index)
                                        (else (loop (+ index step)))))))))
           (check-criterion operation 2 criterion)
           (if (char? criterion)
               (until char (eq? char criterion))
               (until char (meets criterion char)))))))

    (define string-index
      (ranged-string string-index () text (criterion) (start end)
        (if (char? criterion)
            (%search-for-char text start end criterion)
            (scan 'string-index text criterion #t start 1 end))))
    (define string-skip
      (ranged-string string-skip () text (criterion) (start end)
        (scan 'string-skip text criterion #f start 1 end)))
    (define string-index-right
      (ranged-string string-index-right () text (criterion) (start end)
        (scan 'string-index-right text criterion #t (- end 1) -1 (- start 1))))
    (define string-skip-right
      (ranged-string string-skip-right () text (criterion) (start end)
        (scan 'string-skip-right text criterion #f (- end 1) -1 (- start 1))))

    (define string-count
      (ranged-string string-count () text (criterion) (start end)
        (check-criterion 'string-count 2 criterion)
        (do ((index start (+ index 1))
             (count 0 (if (meets criterion (string-ref text index)) (+ count 1) count)))
            ((= index end) count))))

    (define-syntax quantifier
      (syntax-rules ()
        ((_ name connective)
         (ranged-string name (criterion) text () (start end)
           (check-criterion 'name 1 criterion)
           (let loop ((index start))
             (cond ((= index end) (connective))
                   ((= index (- end 1)) (meets criterion (string-ref text index)))
                   (else (connective (meets criterion (string-ref text index))
                                     (loop (+ index 1))))))))))

    (define string-every (quantifier string-every and))
    (define string-any (quantifier string-any or))
    (define (string-null? text) (= (string-size 'string-null? 1 text) 0))

    ;;; Building

    (define (checked-char operation object)
      (unless (char? object)
        (error (string-append (symbol->string operation)
                              ": the procedure must return a character, got")
               object))
      object)

    (define (string-tabulate char-at length)
      (check-procedure 'string-tabulate 1 char-at)
      (check-count 'string-tabulate 2 length)
      (fill-in-order (index 0 1 (= index length)) () (make-string length) string-copy string-set!
                     (checked-char 'string-tabulate (char-at index))))

    (define (check-elements operation valid? description elements)
      (check-list operation 1 elements)
      (for-each (lambda (element) (check-argument operation 1 valid? description element))
                elements))

    (define (reverse-list->string chars)
      (check-elements 'reverse-list->string char? "a list of characters" chars)
      (list->string (reverse chars)))

    (define (check-strings operation strings)
      (check-elements operation string? "a list of strings" strings))

    (define (concatenate strings)
      (let ((result (make-string (do ((rest strings (cdr rest))
                                      (length 0 (+ length (string-length (car rest)))))
                                     ((null? rest) length)))))
        (do ((rest strings (cdr rest)) (at 0 (+ at (string-length (car rest)))))
            ((null? rest) result)
          (string-copy! result at (car rest)))))

    (define (string-concatenate strings)
      (check-strings 'string-concatenate strings)
      (concatenate strings))

    (define string-concatenate-reverse
      (case-lambda
        ((strings) (string-concatenate-reverse strings ""))
        ((strings final)
         (string-concatenate-reverse strings final
                                     (string-size 'string-concatenate-reverse 2 final)))
        ((strings final end)
         (check-strings 'string-concatenate-reverse strings)
         (check-index 'string-concatenate-reverse 3 end 0
                      (string-size 'string-concatenate-reverse 2 final))
         (concatenate (reverse (cons (substring final 0 end) strings))))))

    (define string-join
      (case-lambda
        ((strings) (string-join strings " "))
        ((strings delimiter) (string-join strings delimiter 'infix))
        ((strings delimiter grammar)
         (check-strings 'string-join strings)
         (string-size 'string-join 2 delimiter)
         (let ((prefixed (let loop ((rest strings))
                           (if (null? rest)
                               '()
                               (cons delimiter (cons (car rest) (loop (cdr rest))))))))
           (concatenate
            (case grammar
              ((prefix) prefixed)
              ((infix) (if (null? strings) '() (cdr prefixed)))
              ((suffix) (if (null? strings) '() (append (cdr prefixed) (list delimiter))))
              ((strict-infix)
               (check-argument 'string-join 1 pair? "a list that is not empty" strings)
               (cdr prefixed))
              (else (%fail-argument 'string-join 3 "infix, strict-infix, prefix or suffix"
                                    grammar))))))))

    (define (piece? object) (or (char? object) (string? object)))
    (define (piece-length piece) (if (char? piece) 1 (string-length piece)))

    (define (join-pieces pieces backwards?)
      (let* ((size (do ((rest pieces (cdr rest)) (size 0 (+ size (piece-length (car rest)))))
                       ((null? rest) size)))
             (result (make-string size)))
        (do ((rest pieces (cdr rest)) (done 0 (+ done (piece-length (car rest)))))
            ((null? rest) result)
          (let* ((piece (car rest)) (at (if backwards? (- size done (piece-length piece)) done)))
            (if (char? piece) (string-set! result at piece) (string-copy! result at piece))))))

    ;; As in SRFI 152, each piece may be a character or a string.
    (define-syntax unfolder
      (syntax-rules ()
        ((_ name rightwards?)
         (case-lambda
           ((stop? piece-of next seed) (name stop? piece-of next seed ""))
           ((stop? piece-of next seed base) (name stop? piece-of next seed base (lambda (seed) "")))
           ((stop? piece-of next seed base final-of)
            (check-procedure 'name 1 stop?)
            (check-procedure 'name 2 piece-of)
            (check-procedure 'name 3 next)
            (check-argument 'name 5 piece? "a string or a character" base)
            (check-procedure 'name 6 final-of)
            (let loop ((seed seed) (pieces (list base)))
              (if (stop? seed)
                  (join-pieces (cons (checked-piece 'name (final-of seed)) pieces) rightwards?)
                  (let ((piece (checked-piece 'name (piece-of seed))))
                    (loop (next seed) (cons piece pieces))))))))))

    (define string-unfold (unfolder string-unfold #t))
    (define string-unfold-right (unfolder string-unfold-right #f))

    ;;; Selecting

    (define substring/shared
      (ranged-string substring/shared () text () (start end) (substring text start end)))

    (define (size-with-room operation text count)
      (let ((size (string-size operation 1 text)))
        (check-index operation 2 count 0 size)
        size))

    (define (string-take text count)
      (size-with-room 'string-take text count)
      (substring text 0 count))
    (define (string-drop text count)
      (substring text count (size-with-room 'string-drop text count)))
    (define (string-take-right text count)
      (let ((size (size-with-room 'string-take-right text count)))
        (substring text (- size count) size)))
    (define (string-drop-right text count)
      (substring text 0 (- (size-with-room 'string-drop-right text count) count)))

    (define (pad operation on-left? text length options)
      (let-values (((start end) (range-of operation 4 (if (pair? options) (cdr options) '())
                                          (string-size operation 1 text)))
                   ((fill) (if (pair? options) (car options) #\space)))
        (check-count operation 2 length)
        (check-argument operation 3 char? "a character" fill)
        (let ((result (make-string length fill))
              (kept (min length (- end start))))
          (if on-left?
              (string-copy! result (- length kept) text (- end kept) end)
              (string-copy! result 0 text start (+ start kept)))
          result)))

    (define (string-pad text length . options) (pad 'string-pad #t text length options))
    (define (string-pad-right text length . options) (pad 'string-pad-right #f text length options))

    ;; The first option is a criterion, and the others a range.
    (define (parse-criterion operation text options default)
      (let-values (((start end) (range-of operation 3 (if (pair? options) (cdr options) '())
                                          (string-size operation 1 text)))
                   ((criterion) (if (pair? options) (car options) default)))
        (check-criterion operation 2 criterion)
        (values criterion start end)))

    (define (trim operation left? right? text options)
      (let*-values (((criterion start end)
                     (parse-criterion operation text options char-whitespace?))
                    ((start) (if left? (or (string-skip text criterion start end) end) start))
                    ((last) (if right? (string-skip-right text criterion start end) (- end 1))))
        (substring text start (if last (+ last 1) start))))

    (define (string-trim text . options) (trim 'string-trim #t #f text options))
    (define (string-trim-right text . options) (trim 'string-trim-right #f #t text options))
    (define (string-trim-both text . options) (trim 'string-trim-both #t #t text options))

    (define (string-tokenize text . options)
      (let-values (((criterion start end) (parse-criterion 'string-tokenize text options graphic?)))
        (let loop ((from (string-index text criterion start end)))
          (if from
              (let ((to (or (string-skip text criterion from end) end)))
                (cons (substring text from to) (loop (string-index text criterion to end))))
              '()))))

    ;; Drafts of the SRFI put the string first, and some programs still do.
    (define (select operation wanted? criterion text range)
      (if (and (string? criterion) (not (string? text)))
          (select operation wanted? text criterion range)
          (let-values (((start end) (range-of operation 3 range (string-size operation 2 text))))
            (check-criterion operation 1 criterion)
            (list->string
             (let loop ((index start))
               (if (= index end)
                   '()
                   (let ((char (string-ref text index)))
                     (if (eq? (not (meets criterion char)) wanted?)
                         (loop (+ index 1))
                         (cons char (loop (+ index 1)))))))))))

    (define (string-filter criterion text . range) (select 'string-filter #t criterion text range))
    (define (string-delete criterion text . range) (select 'string-delete #f criterion text range))

    (define (string-replace text insertion start end . range)
      (check-range 'string-replace 3 start end (string-size 'string-replace 1 text))
      (string-append (substring text 0 start) (part-of 'string-replace 2 insertion 5 range)
                     (string-copy text end)))

    ;; The part from `from` to `to` of the string's endless repetition. The options are `to` and a
    ;; range, and `position` is that of the string.
    (define (repeat operation position text from options)
      (check-argument operation (+ position 1) exact-integer? "an exact integer" from)
      (let* ((part (part-of operation position text (+ position 3)
                            (if (pair? options) (cdr options) '())))
             (size (string-length part))
             (to (if (pair? options) (car options) (+ from size))))
        (unless (and (exact-integer? to) (<= from to))
          (%fail-argument operation (+ position 2) "an exact integer, at least the start" to))
        (when (and (= size 0) (< from to))
          (%fail-argument operation position "a string that is not empty" part))
        (string-tabulate (lambda (index) (string-ref part (modulo (+ from index) size)))
                         (- to from))))

    (define (xsubstring text from . options) (repeat 'xsubstring 1 text from options))

    (define (string-xcopy! target at text from . options)
      (let ((part (repeat 'string-xcopy! 3 text from options)))
        (check-index 'string-xcopy! 2 at 0
                     (- (string-size 'string-xcopy! 1 target) (string-length part)))
        (string-copy! target at part)))

    ;;; Two strings

    ;; How many characters agree, going by `step` from `i` and `j`, up to `limit`.
    (define (agreement same? left i right j step limit)
      (do ((count 0 (+ count 1)) (i i (+ i step)) (j j (+ j step)))
          ((or (= count limit) (not (same? (string-ref left i) (string-ref right j)))) count)))

    ;; (finish count size) is given the length of what is common, and that of the first string.
    (define-syntax affix
      (syntax-rules ()
        ((_ name same? prefix? finish)
         (let-syntax ((measure
                       (syntax-rules ()
                         ((_ left start1 end1 right start2 end2)
                          (let ((limit (min (- end1 start1) (- end2 start2))))
                            (finish (if prefix?
                                        (agreement same? left start1 right start2 1 limit)
                                        (agreement same? left (- end1 1) right (- end2 1) -1 limit))
                                    (- end1 start1)))))))
           (case-lambda
             ((left right)
              (let* ((end1 (string-size 'name 1 left)) (end2 (string-size 'name 2 right)))
                (measure left 0 end1 right 0 end2)))
             ((left right . options)
              (with-ranges 'name 3 options (left start1 end1) (right start2 end2)
                (measure left start1 end1 right start2 end2))))))))

    (define (the-count count size) count)
    (define string-prefix-length (affix string-prefix-length char=? #t the-count))
    (define string-suffix-length (affix string-suffix-length char=? #f the-count))
    (define string-prefix-length-ci (affix string-prefix-length-ci char-ci=? #t the-count))
    (define string-suffix-length-ci (affix string-suffix-length-ci char-ci=? #f the-count))
    (define string-prefix? (affix string-prefix? char=? #t =))
    (define string-suffix? (affix string-suffix? char=? #f =))
    (define string-prefix-ci? (affix string-prefix-ci? char-ci=? #t =))
    (define string-suffix-ci? (affix string-suffix-ci? char-ci=? #f =))

    ;; The order, as -1, 0 or 1, and the index in `left` at which the strings part.
    (define (compare operation position same? less? left right options)
      (with-ranges operation position options (left start1 end1) (right start2 end2)
        (let* ((count (agreement same? left start1 right start2 1
                                 (min (- end1 start1) (- end2 start2))))
               (i (+ start1 count))
               (j (+ start2 count)))
          (values (cond ((= i end1) (if (= j end2) 0 -1))
                        ((= j end2) 1)
                        ((less? (string-ref left i) (string-ref right j)) -1)
                        (else 1))
                  i))))

    (define-syntax three-way
      (syntax-rules ()
        ((_ name same? less?)
         (lambda (left right on-less on-same on-greater . options)
           (check-procedure 'name 3 on-less)
           (check-procedure 'name 4 on-same)
           (check-procedure 'name 5 on-greater)
           (let-values (((order index) (compare 'name 6 same? less? left right options)))
             ((case order ((-1) on-less) ((0) on-same) (else on-greater)) index))))))

    (define string-compare (three-way string-compare char=? char<?))
    (define string-compare-ci (three-way string-compare-ci char-ci=? char-ci<?))

    (define-syntax relation
      (syntax-rules ()
        ((_ name same? less? orders)
         (lambda (left right . options)
           (let-values (((order index) (compare 'name 3 same? less? left right options)))
             (case order (orders #t) (else #f)))))))

    (define string= (relation string= char=? char<? (0)))
    (define string<> (relation string<> char=? char<? (-1 1)))
    (define string< (relation string< char=? char<? (-1)))
    (define string> (relation string> char=? char<? (1)))
    (define string<= (relation string<= char=? char<? (-1 0)))
    (define string>= (relation string>= char=? char<? (0 1)))
    (define string-ci= (relation string-ci= char-ci=? char-ci<? (0)))
    (define string-ci<> (relation string-ci<> char-ci=? char-ci<? (-1 1)))
    (define string-ci< (relation string-ci< char-ci=? char-ci<? (-1)))
    (define string-ci> (relation string-ci> char-ci=? char-ci<? (1)))
    (define string-ci<= (relation string-ci<= char-ci=? char-ci<? (-1 0)))
    (define string-ci>= (relation string-ci>= char-ci=? char-ci<? (0 1)))

    ;;; Searching for strings

    (define (search-linearly same? text start end pattern)
      (let ((found (string-kmp-partial-search pattern (make-kmp-restart-vector pattern same?)
                                              text 0 same? 0 start end)))
        (cond ((string-null? pattern) start)
              ((negative? found) (- (- found) (string-length pattern)))
              (else #f))))

    (define (search text start end pattern)
      (let ((found (%search-for-string text start end pattern)))
        (if (eq? found #t) (search-linearly char=? text start end pattern) found)))

    (define string-contains
      (case-lambda
        ((text pattern) (string-contains text pattern 0))
        ((text pattern start)
         (let ((end (string-size 'string-contains 1 text)))
           (string-size 'string-contains 2 pattern)
           (check-index 'string-contains 3 start 0 end)
           (search text start end pattern)))
        ((text pattern . options)
         (with-ranges 'string-contains 3 options (text start end) (pattern from to)
           (search text start end (substring pattern from to))))))

    (define (string-contains-ci text pattern . options)
      (with-ranges 'string-contains-ci 3 options (text start end) (pattern from to)
        (search-linearly char-ci=? text start end (substring pattern from to))))

    ;; Element i is the length of the longest proper prefix of the pattern's first i characters that
    ;; is also their suffix. It is -1 where starting afresh would fail on the same character.
    (define make-kmp-restart-vector
      (case-lambda
        ((pattern) (make-kmp-restart-vector pattern char=?))
        ((pattern same? . range)
         (check-procedure 'make-kmp-restart-vector 2 same?)
         (let* ((pattern (part-of 'make-kmp-restart-vector 1 pattern 3 range))
                (restarts (make-vector (string-length pattern) -1)))
           (do ((index 1 (+ index 1))
                (border 0 (kmp-step pattern restarts (string-ref pattern index) border same? 0)))
               ;; It is a copy, in case `same?` returns again.
               ((>= index (string-length pattern)) (vector-copy restarts))
             (unless (and (= border 0) (same? (string-ref pattern index) (string-ref pattern 0)))
               (vector-set! restarts index border)))))))

    (define (kmp-step pattern restarts char matched same? pattern-start)
      (let loop ((matched matched))
        (cond ((< matched 0) 0)
              ((same? char (string-ref pattern (+ pattern-start matched))) (+ matched 1))
              (else (loop (vector-ref restarts matched))))))

    (define string-kmp-partial-search
      (case-lambda
        ((pattern restarts text matched)
         (string-kmp-partial-search pattern restarts text matched char=?))
        ((pattern restarts text matched same?)
         (string-kmp-partial-search pattern restarts text matched same? 0))
        ((pattern restarts text matched same? pattern-start . range)
         (let-values (((start end) (range-of 'string-kmp-partial-search 7 range
                                             (string-size 'string-kmp-partial-search 3 text)))
                      ((size) (vector-size 'string-kmp-partial-search 2 restarts)))
           (check-index 'string-kmp-partial-search 4 matched 0 size)
           (let loop ((index start) (matched matched))
             (cond ((= matched size) (- index))
                   ((= index end) matched)
                   (else (loop (+ index 1) (kmp-step pattern restarts (string-ref text index)
                                                     matched same? pattern-start)))))))))

    ;;; Mapping and folding

    (define string-map!
      (ranged-string string-map! (change) text () (start end)
        (check-procedure 'string-map! 1 change)
        (do ((index start (+ index 1))) ((= index end))
          (string-set! text index (checked-char 'string-map! (change (string-ref text index)))))))

    (define string-upcase!
      (ranged-string string-upcase! () text () (start end)
        (string-map! char-upcase text start end)))
    (define string-downcase!
      (ranged-string string-downcase! () text () (start end)
        (string-map! char-downcase text start end)))

    (define string-titlecase!
      (ranged-string string-titlecase! () text () (start end)
        (let loop ((index start) (in-word? #f))
          (when (< index end)
            (let ((char (string-ref text index)))
              (string-set! text index (if in-word? (char-downcase char) (%char-titlecase char)))
              (loop (+ index 1) (cased? char)))))))

    (define string-reverse!
      (ranged-string string-reverse! () text () (start end)
        (do ((low start (+ low 1)) (high (- end 1) (- high 1))) ((>= low high))
          (let ((char (string-ref text low)))
            (string-set! text low (string-ref text high))
            (string-set! text high char)))))

    (define (changed-copy operation change! text range)
      (let ((copy (part-of operation 1 text 2 range)))
        (change! copy)
        copy))

    ;; Unlike those of R7RS, these map each character to one character.
    (define (string-upcase text . range) (changed-copy 'string-upcase string-upcase! text range))
    (define (string-downcase text . range)
      (changed-copy 'string-downcase string-downcase! text range))

    (define (string-titlecase text . range)
      (changed-copy 'string-titlecase string-titlecase! text range))
    (define (string-reverse text . range) (changed-copy 'string-reverse string-reverse! text range))

    (define string-fold
      (ranged-string string-fold (step seed) text () (start end)
        (check-procedure 'string-fold 1 step)
        (do ((index start (+ index 1)) (result seed (step (string-ref text index) result)))
            ((= index end) result))))

    (define string-fold-right
      (ranged-string string-fold-right (step seed) text () (start end)
        (check-procedure 'string-fold-right 1 step)
        (do ((index (- end 1) (- index 1)) (result seed (step (string-ref text index) result)))
            ((< index start) result))))

    (define string-for-each-index
      (ranged-string string-for-each-index (visit) text () (start end)
        (check-procedure 'string-for-each-index 1 visit)
        (do ((index start (+ index 1))) ((= index end)) (visit index))))

    ;;; For a program's own procedures with ranges. `caller` may be anything; errors show it.

    (define (substring-spec-ok? text start end)
      (and (string? text) (exact-integer? start) (exact-integer? end)
           (<= 0 start end (string-length text))))

    (define (check-substring-spec caller text start end)
      (unless (substring-spec-ok? text start end)
        (error "check-substring-spec: not a range of a string:" caller text start end)))

    (define (string-parse-start+end caller text arguments)
      (check-list 'string-parse-start+end 3 arguments)
      (let* ((size (string-size 'string-parse-start+end 2 text))
             (start (if (pair? arguments) (car arguments) 0))
             (rest (if (pair? arguments) (cdr arguments) '()))
             (end (if (pair? rest) (car rest) size)))
        (check-substring-spec caller text start end)
        (values (if (pair? rest) (cdr rest) '()) start end)))

    (define (string-parse-final-start+end caller text arguments)
      (let-values (((rest start end) (string-parse-start+end caller text arguments)))
        (unless (null? rest)
          (error "string-parse-final-start+end: too many arguments:" caller rest))
        (values start end)))

    (define-syntax let-string-start+end
      (syntax-rules ()
        ((_ (start end) caller text arguments body ...)
         (let-values (((start end) (string-parse-final-start+end caller text arguments))) body ...))
        ((_ (start end rest) caller text arguments body ...)
         (let-values (((rest start end) (string-parse-start+end caller text arguments)))
           body ...))))))
