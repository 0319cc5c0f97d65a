;; SRFI 135, immutable texts. A text holds a string that the program never sees. Each procedure
;; checks its arguments, so that an error gives its own name, and leaves the work to that on
;; strings.
(define-library (srfi 135)
  (import (scheme base) (scheme case-lambda) (scheme char)
          (only (smelt primitives) %fail-argument %string-titlecase)
          (smelt private checks) (smelt private ranges)
          (only (scheme bytevector) string->utf16 utf16->string)
          (only (smelt private char-sets) check-criterion)
          (only (smelt private filling) tabulate-pieces)
          (only (srfi 13) string-for-each-index) (srfi 152))
  (export text? textual? textual-null? textual-every textual-any
          make-text text text-tabulate text-unfold text-unfold-right
          textual->text textual->string textual->vector textual->list string->text vector->text
          list->text reverse-list->text textual->utf8 textual->utf16 textual->utf16be
          textual->utf16le utf8->text utf16->text utf16be->text utf16le->text
          text-length text-ref textual-length textual-ref subtext subtextual textual-copy
          textual-take textual-drop textual-take-right textual-drop-right textual-pad
          textual-pad-right textual-trim textual-trim-right textual-trim-both textual-replace
          textual=? textual<? textual>? textual<=? textual>=?
          textual-ci=? textual-ci<? textual-ci>? textual-ci<=? textual-ci>=?
          textual-prefix-length textual-suffix-length textual-prefix? textual-suffix?
          textual-index textual-index-right textual-skip textual-skip-right textual-contains
          textual-contains-right textual-upcase textual-downcase textual-foldcase textual-titlecase
          textual-append textual-concatenate textual-concatenate-reverse textual-join
          textual-fold textual-fold-right textual-map textual-for-each textual-map-index
          textual-for-each-index textual-count textual-filter textual-remove textual-replicate
          textual-split)
  (begin
    (define-record-type <text> (wrap string) whole? (string whole-string))

    ;; A long part of another text shares its string, until a procedure needs the part as a string.
    ;; So taking parts again and again, as a parser does, need not take quadratic time.
    (define-record-type <subtext> (make-slice %private-string start length) slice?
      (%private-string slice-string set-slice-string!)
      (start slice-start set-slice-start!)
      (length slice-length))

    (define (text? object) (or (whole? object) (slice? object)))
    (define (store-of text) (if (whole? text) (whole-string text) (slice-string text)))
    (define (start-of text) (if (whole? text) 0 (slice-start text)))
    (define (length-of text)
      (if (whole? text) (string-length (whole-string text)) (slice-length text)))

    (define (contents text)
      (when (and (slice? text) (< (slice-length text) (string-length (slice-string text))))
        (set-slice-string! text (substring (slice-string text) (slice-start text)
                                           (+ (slice-start text) (slice-length text))))
        (set-slice-start! text 0))
      (store-of text))

    (define (textual? object) (or (text? object) (string? object)))

    (define (string-of operation position object)
      (cond ((text? object) (contents object))
            ((string? object) object)
            (else (%fail-argument operation position "a text or a string" object))))

    (define (text-size operation object)
      (check-argument operation 1 text? "a text" object)
      (length-of object))

    (define (textual-size operation position object)
      (if (text? object) (length-of object) (string-length (string-of operation position object))))

    (define (unwrap textual) (if (text? textual) (contents textual) textual))

    ;; Like `ranged-string`. In the body, `chars` is the string of the text or string argument.
    (define-syntax ranged-textual
      (syntax-rules ()
        ((_ name before chars after range body ...)
         (ranged textual-size name before textual after range
           (let ((chars (unwrap textual))) body ...)))))

    ;;; Making texts

    (define (check-chars operation chars)
      (check-list operation 1 chars)
      (for-each (lambda (char) (check-argument operation 1 char? "made of characters" char)) chars)
      chars)

    (define (make-text length char)
      (check-count 'make-text 1 length)
      (check-argument 'make-text 2 char? "a character" char)
      (wrap (make-string length char)))

    (define (text . chars)
      (do ((rest chars (cdr rest)) (position 1 (+ position 1)))
          ((null? rest) (wrap (list->string chars)))
        (check-argument 'text position char? "a character" (car rest))))

    (define (piece operation object)
      (cond ((char? object) object)
            ((textual? object) (unwrap object))
            (else (error (string-append
                          (symbol->string operation)
                          ": the procedure must return a character, a string or a text, got")
                         object))))

    (define-syntax tabulated
      (syntax-rules ()
        ((_ operation length (index) expression)
         (wrap (tabulate-pieces operation length (lambda (index) (piece operation expression)))))))

    (define (text-tabulate piece-at length)
      (check-procedure 'text-tabulate 1 piece-at)
      (check-count 'text-tabulate 2 length)
      (tabulated 'text-tabulate length (index) (piece-at index)))

    (define-syntax unfolder
      (syntax-rules ()
        ((_ name unfold)
         (case-lambda
           ((stop? piece-of next seed) (name stop? piece-of next seed ""))
           ((stop? piece-of next seed base) (name stop? piece-of next seed base (lambda (seed) "")))
           ((stop? piece-of next seed base final-of)
            (for-each (lambda (position object) (check-procedure 'name position object))
                      '(1 2 3 6) (list stop? piece-of next final-of))
            (wrap (unfold stop? (lambda (seed) (piece 'name (piece-of seed))) next seed
                          (if (char? base) base (string-of 'name 5 base))
                          (lambda (seed) (piece 'name (final-of seed))))))))))

    (define text-unfold (unfolder text-unfold string-unfold))
    (define text-unfold-right (unfolder text-unfold-right string-unfold-right))

    ;;; Conversion

    (define (textual->text object)
      (if (text? object) object (wrap (string-copy (string-of 'textual->text 1 object)))))

    (define textual->string
      (ranged-textual textual->string () chars () (start end) (substring chars start end)))
    (define textual->vector
      (ranged-textual textual->vector () chars () (start end) (string->vector chars start end)))
    (define textual->list
      (ranged-textual textual->list () chars () (start end) (string->list chars start end)))
    (define string->text
      (ranged-string string->text () chars () (start end) (wrap (substring chars start end))))

    (define vector->text
      (ranged-vector vector->text () chars () (start end)
        (do ((index start (+ index 1))) ((= index end) (wrap (vector->string chars start end)))
          (check-argument 'vector->text 1 char? "made of characters" (vector-ref chars index)))))

    (define (list->text chars . range)
      (let ((all (list->string (check-chars 'list->text chars))))
        (wrap (if (null? range) all (part-of 'list->text 1 all 2 range)))))

    (define (reverse-list->text chars)
      (wrap (list->string (reverse (check-chars 'reverse-list->text chars)))))

    (define textual->utf8
      (ranged-textual textual->utf8 () chars () (start end) (string->utf8 chars start end)))
    (define textual->utf16be
      (ranged-textual textual->utf16be () chars () (start end)
        (string->utf16 (substring chars start end) 'big)))
    (define textual->utf16le
      (ranged-textual textual->utf16le () chars () (start end)
        (string->utf16 (substring chars start end) 'little)))
    (define textual->utf16
      (ranged-textual textual->utf16 () chars () (start end)
        (string->utf16 (string-append "\xFEFF;" (substring chars start end)) 'big)))

    (define (byte-count operation position object)
      (check-argument operation position bytevector? "a bytevector" object)
      (bytevector-length object))

    (define utf8->text
      (ranged byte-count utf8->text () bytes () (start end) (wrap (utf8->string bytes start end))))

    ;; `utf16->string` replaces what is ill-formed, and then its result encodes differently.
    (define (decoded operation bytes start end order)
      (let* ((units (bytevector-copy bytes start end)) (chars (utf16->string units order #t)))
        (when (and (string-index chars #\xFFFD) (not (equal? (string->utf16 chars order) units)))
          (%fail-argument operation 1 "valid UTF-16" bytes))
        (wrap chars)))

    (define utf16be->text
      (ranged byte-count utf16be->text () bytes () (start end)
        (decoded 'utf16be->text bytes start end 'big)))
    (define utf16le->text
      (ranged byte-count utf16le->text () bytes () (start end)
        (decoded 'utf16le->text bytes start end 'little)))
    (define utf16->text
      (ranged byte-count utf16->text () bytes () (start end)
        (let* ((mark (bytevector-copy bytes start (min end (+ start 2))))
               (little? (equal? mark #u8(#xFF #xFE))))
          (decoded 'utf16->text bytes
                   (if (or little? (equal? mark #u8(#xFE #xFF))) (+ start 2) start)
                   end (if little? 'little 'big)))))

    ;;; Selecting

    (define (text-length text) (text-size 'text-length text))
    (define (textual-length textual) (textual-size 'textual-length 1 textual))
    (define (textual-null? textual) (= (textual-size 'textual-null? 1 textual) 0))

    (define (char-at operation textual size index)
      (check-index operation 2 index 0 (- size 1))
      (cond ((whole? textual) (string-ref (whole-string textual) index))
            ((slice? textual) (string-ref (slice-string textual) (+ (slice-start textual) index)))
            (else (string-ref textual index))))

    (define (text-ref text index) (char-at 'text-ref text (text-size 'text-ref text) index))
    (define (textual-ref textual index)
      (char-at 'textual-ref textual (textual-size 'textual-ref 1 textual) index))

    ;; A slice keeps alive at most four times as many characters as it has.
    (define (part textual start end)
      (let ((length (- end start)))
        (cond ((string? textual) (wrap (substring textual start end)))
              ((= length (length-of textual)) textual)
              (else (let ((store (store-of textual)) (from (+ (start-of textual) start)))
                      (if (and (>= length 256) (>= (* 4 length) (string-length store)))
                          (make-slice store from length)
                          (wrap (substring store from (+ from length)))))))))

    (define (subtext text start end)
      (check-range 'subtext 2 start end (text-size 'subtext text))
      (part text start end))

    (define (subtextual textual start end)
      (check-range 'subtextual 2 start end (textual-size 'subtextual 1 textual))
      (part textual start end))

    (define textual-copy
      (ranged-textual textual-copy () chars () (start end) (wrap (substring chars start end))))

    (define-syntax slicer
      (syntax-rules ()
        ((_ name (size count) start end)
         (lambda (textual count)
           (let ((size (textual-size 'name 1 textual)))
             (check-index 'name 2 count 0 size)
             (part textual start end))))))

    (define textual-take (slicer textual-take (size count) 0 count))
    (define textual-drop (slicer textual-drop (size count) count size))
    (define textual-take-right (slicer textual-take-right (size count) (- size count) size))
    (define textual-drop-right (slicer textual-drop-right (size count) 0 (- size count)))

    (define-syntax padder
      (syntax-rules ()
        ((_ name pad)
         (case-lambda
           ((textual length) (name textual length #\space))
           ((textual length fill . range)
            (let-values (((start end) (range-of 'name 4 range (textual-size 'name 1 textual))))
              (check-count 'name 2 length)
              (check-argument 'name 3 char? "a character" fill)
              (wrap (pad (unwrap textual) length fill start end))))))))

    (define textual-pad (padder textual-pad string-pad))
    (define textual-pad-right (padder textual-pad-right string-pad-right))

    (define-syntax trimmer
      (syntax-rules ()
        ((_ name trim)
         (case-lambda
           ((textual) (wrap (trim (string-of 'name 1 textual))))
           ((textual criterion . range)
            (let-values (((start end) (range-of 'name 3 range (textual-size 'name 1 textual))))
              (check-criterion 'name 2 criterion)
              (wrap (trim (unwrap textual) criterion start end))))))))

    (define textual-trim (trimmer textual-trim string-trim))
    (define textual-trim-right (trimmer textual-trim-right string-trim-right))
    (define textual-trim-both (trimmer textual-trim-both string-trim-both))

    (define (textual-replace textual insertion start end . range)
      (check-range 'textual-replace 3 start end (textual-size 'textual-replace 1 textual))
      (wrap (string-replace (unwrap textual)
                            (part-of 'textual-replace 2 (string-of 'textual-replace 2 insertion) 5
                                     range)
                            start end)))

    ;;; Comparing and searching

    (define (strings-of operation position textuals)
      (if (null? textuals)
          '()
          (let ((first (string-of operation position (car textuals))))
            (cons first (strings-of operation (+ position 1) (cdr textuals))))))

    (define-syntax comparison
      (syntax-rules ()
        ((_ name compare)
         (case-lambda
           ((left right) (compare (string-of 'name 1 left) (string-of 'name 2 right)))
           ((left right . others) (apply compare (strings-of 'name 1 `(,left ,right ,@others))))))))

    (define textual=? (comparison textual=? string=?))
    (define textual<? (comparison textual<? string<?))
    (define textual>? (comparison textual>? string>?))
    (define textual<=? (comparison textual<=? string<=?))
    (define textual>=? (comparison textual>=? string>=?))
    (define textual-ci=? (comparison textual-ci=? string-ci=?))
    (define textual-ci<? (comparison textual-ci<? string-ci<?))
    (define textual-ci>? (comparison textual-ci>? string-ci>?))
    (define textual-ci<=? (comparison textual-ci<=? string-ci<=?))
    (define textual-ci>=? (comparison textual-ci>=? string-ci>=?))

    (define-syntax on-two-ranges
      (syntax-rules ()
        ((_ name operate)
         (case-lambda
           ((left right) (operate (string-of 'name 1 left) (string-of 'name 2 right)))
           ((left right . ranges)
            (let* ((left (string-of 'name 1 left)) (right (string-of 'name 2 right)))
              (with-ranges 'name 3 ranges (left start end) (right from to)
                (operate left right start end from to))))))))

    (define textual-prefix-length (on-two-ranges textual-prefix-length string-prefix-length))
    (define textual-suffix-length (on-two-ranges textual-suffix-length string-suffix-length))
    (define textual-prefix? (on-two-ranges textual-prefix? string-prefix?))
    (define textual-suffix? (on-two-ranges textual-suffix? string-suffix?))
    (define textual-contains (on-two-ranges textual-contains string-contains))
    (define textual-contains-right (on-two-ranges textual-contains-right string-contains-right))

    (define-syntax with-criterion-second
      (syntax-rules ()
        ((_ name operate)
         (ranged-textual name () chars (criterion) (start end)
           (check-criterion 'name 2 criterion)
           (operate chars criterion start end)))))

    (define textual-index (with-criterion-second textual-index string-index))
    (define textual-index-right (with-criterion-second textual-index-right string-index-right))
    (define textual-skip (with-criterion-second textual-skip string-skip))
    (define textual-skip-right (with-criterion-second textual-skip-right string-skip-right))
    (define textual-count (with-criterion-second textual-count string-count))

    (define-syntax with-criterion-first
      (syntax-rules ()
        ((_ name operate finish)
         (ranged-textual name (criterion) chars () (start end)
           (check-criterion 'name 1 criterion)
           (finish (operate criterion chars start end))))))

    (define textual-every (with-criterion-first textual-every string-every begin))
    (define textual-any (with-criterion-first textual-any string-any begin))
    (define textual-filter (with-criterion-first textual-filter string-filter wrap))
    (define textual-remove (with-criterion-first textual-remove string-remove wrap))

    ;;; Case

    (define (textual-upcase textual) (wrap (string-upcase (string-of 'textual-upcase 1 textual))))
    (define (textual-downcase textual)
      (wrap (string-downcase (string-of 'textual-downcase 1 textual))))
    (define (textual-foldcase textual)
      (wrap (string-foldcase (string-of 'textual-foldcase 1 textual))))
    (define (textual-titlecase textual)
      (wrap (%string-titlecase (string-of 'textual-titlecase 1 textual))))

    ;;; Joining and splitting

    (define textual-append
      (case-lambda
        ((left right)
         (wrap (string-append (string-of 'textual-append 1 left)
                              (string-of 'textual-append 2 right))))
        (textuals (wrap (apply string-append (strings-of 'textual-append 1 textuals))))))

    (define (listed-strings operation textuals)
      (check-list operation 1 textuals)
      (map (lambda (textual)
             (check-argument operation 1 textual? "a list of texts or strings" textual)
             (unwrap textual))
           textuals))

    (define (textual-concatenate textuals)
      (wrap (string-concatenate (listed-strings 'textual-concatenate textuals))))

    (define textual-concatenate-reverse
      (case-lambda
        ((textuals) (textual-concatenate-reverse textuals ""))
        ((textuals final)
         (textual-concatenate-reverse textuals final
                                      (textual-size 'textual-concatenate-reverse 2 final)))
        ((textuals final end)
         (check-index 'textual-concatenate-reverse 3 end 0
                      (textual-size 'textual-concatenate-reverse 2 final))
         (wrap (string-concatenate-reverse (listed-strings 'textual-concatenate-reverse textuals)
                                           (unwrap final) end)))))

    (define (check-grammar operation grammar subject empty?)
      (unless (memq grammar '(infix strict-infix prefix suffix))
        (%fail-argument operation 3 "infix, strict-infix, prefix or suffix" grammar))
      (when (and empty? (eq? grammar 'strict-infix))
        (%fail-argument operation 1 "more than empty, for strict-infix" subject)))

    (define textual-join
      (case-lambda
        ((textuals) (textual-join textuals " " 'infix))
        ((textuals delimiter) (textual-join textuals delimiter 'infix))
        ((textuals delimiter grammar)
         (check-grammar 'textual-join grammar textuals (null? textuals))
         (wrap (string-join (listed-strings 'textual-join textuals)
                            (string-of 'textual-join 2 delimiter) grammar)))))

    (define textual-split
      (case-lambda
        ((textual delimiter) (textual-split textual delimiter 'infix #f))
        ((textual delimiter grammar) (textual-split textual delimiter grammar #f))
        ((textual delimiter grammar limit . range)
         (let-values (((start end)
                       (range-of 'textual-split 5 range (textual-size 'textual-split 1 textual))))
           (check-grammar 'textual-split grammar textual (= start end))
           (when limit (check-count 'textual-split 4 limit))
           (map wrap (string-split (unwrap textual) (string-of 'textual-split 2 delimiter) grammar
                                   limit start end))))))

    (define textual-replicate
      (ranged-textual textual-replicate () chars (from to) (start end)
        (check-replication 'textual-replicate from to start end)
        (wrap (string-replicate chars from to start end))))

    ;;; Mapping and folding

    (define-syntax folder
      (syntax-rules ()
        ((_ name fold)
         (ranged-textual name (step seed) chars () (start end)
           (check-procedure 'name 1 step)
           (fold step seed chars start end)))))

    (define textual-fold (folder textual-fold string-fold))
    (define textual-fold-right (folder textual-fold-right string-fold-right))

    (define (textual-map change textual . others)
      (check-procedure 'textual-map 1 change)
      (let ((chars (string-of 'textual-map 2 textual)))
        (if (null? others)
            (tabulated 'textual-map (string-length chars) (index) (change (string-ref chars index)))
            (let ((all (cons chars (strings-of 'textual-map 3 others))))
              (tabulated 'textual-map (apply min (map string-length all)) (index)
                         (apply change (map (lambda (chars) (string-ref chars index)) all)))))))

    (define (textual-for-each visit textual . others)
      (check-procedure 'textual-for-each 1 visit)
      (let ((chars (string-of 'textual-for-each 2 textual)))
        (if (null? others)
            (string-for-each visit chars)
            (apply string-for-each visit chars (strings-of 'textual-for-each 3 others)))))

    (define textual-map-index
      (ranged-textual textual-map-index (piece-at) chars () (start end)
        (check-procedure 'textual-map-index 1 piece-at)
        (tabulated 'textual-map-index (- end start) (offset) (piece-at (+ start offset)))))

    (define textual-for-each-index
      (ranged-textual textual-for-each-index (visit) chars () (start end)
        (check-procedure 'textual-for-each-index 1 visit)
        (string-for-each-index visit chars start end)))))
