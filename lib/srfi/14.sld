;; SRFI 14, character sets. No set is ever changed, so the names with `!` are the pure procedures.
(define-library (srfi 14)
  (import (scheme base) (scheme case-lambda) (scheme char)
          (only (smelt primitives) %bitwise-and %bitwise-ior %bitwise-xor %fail-argument %hash
                bitwise-not)
          (smelt private checks) (smelt private char-sets) (smelt private code-trees))
  (export
   char-set? char-set= char-set<= char-set-hash
   char-set-cursor char-set-ref char-set-cursor-next end-of-char-set?
   char-set-fold char-set-unfold (rename char-set-unfold char-set-unfold!) char-set-for-each
   char-set-map char-set-copy char-set list->char-set (rename list->char-set list->char-set!)
   string->char-set (rename string->char-set string->char-set!)
   char-set-filter (rename char-set-filter char-set-filter!)
   ucs-range->char-set (rename ucs-range->char-set ucs-range->char-set!) ->char-set
   char-set->list char-set->string char-set-size char-set-count char-set-contains?
   char-set-every char-set-any char-set-adjoin (rename char-set-adjoin char-set-adjoin!)
   char-set-delete (rename char-set-delete char-set-delete!)
   char-set-complement (rename char-set-complement char-set-complement!)
   char-set-union (rename char-set-union char-set-union!)
   char-set-intersection (rename char-set-intersection char-set-intersection!)
   char-set-difference (rename char-set-difference char-set-difference!)
   char-set-xor (rename char-set-xor char-set-xor!)
   char-set-diff+intersection (rename char-set-diff+intersection char-set-diff+intersection!)
   char-set:lower-case char-set:upper-case char-set:title-case char-set:letter char-set:digit
   char-set:letter+digit char-set:graphic char-set:printing char-set:whitespace
   char-set:iso-control char-set:punctuation char-set:symbol char-set:hex-digit char-set:blank
   char-set:ascii char-set:empty char-set:full)
  (begin
    (define (tree-of operation position set)
      (check-argument operation position char-set? "a character set" set)
      (char-set-tree set))

    (define (trees-of operation position sets)
      (if (null? sets)
          '()
          (let ((first (tree-of operation position (car sets))))
            (cons first (trees-of operation (+ position 1) (cdr sets))))))

    ;;; Algebra

    (define (either left right) (%bitwise-ior left right))
    (define (both left right) (%bitwise-and left right))
    (define (only-left left right) (%bitwise-and left (bitwise-not right)))
    (define (only-one left right) (%bitwise-xor left right))

    (define (combine-sets operation position combine tree sets)
      (do ((rest (trees-of operation position sets) (cdr rest))
           (tree tree (combine-trees combine tree (car rest))))
          ((null? rest) (tree->char-set tree))))

    (define (char-set-union . sets) (combine-sets 'char-set-union 1 either 0 sets))
    (define (char-set-xor . sets) (combine-sets 'char-set-xor 1 only-one 0 sets))
    (define (char-set-intersection . sets)
      (combine-sets 'char-set-intersection 1 both all-characters sets))
    (define (char-set-complement set)
      (combine-sets 'char-set-complement 1 only-left all-characters (list set)))
    (define (char-set-difference set . sets)
      (combine-sets 'char-set-difference 2 only-left (tree-of 'char-set-difference 1 set) sets))

    (define (char-set-diff+intersection set . sets)
      (let ((tree (tree-of 'char-set-diff+intersection 1 set))
            (others (list (combine-sets 'char-set-diff+intersection 2 either 0 sets))))
        (values (combine-sets 'char-set-diff+intersection 2 only-left tree others)
                (combine-sets 'char-set-diff+intersection 2 both tree others))))

    (define (char-set-adjoin set . chars)
      (combine-sets 'char-set-adjoin 1 either (chars->tree 'char-set-adjoin chars) (list set)))

    (define (char-set-delete set . chars)
      (tree->char-set (combine-trees only-left (tree-of 'char-set-delete 1 set)
                                     (chars->tree 'char-set-delete chars))))

    (define (each-adjacent? operation related? sets)
      (let loop ((rest (trees-of operation 1 sets)))
        (or (null? rest)
            (null? (cdr rest))
            (and (related? (car rest) (cadr rest)) (loop (cdr rest))))))

    (define (char-set= . sets) (each-adjacent? 'char-set= equal? sets))
    (define (char-set<= . sets)
      (each-adjacent? 'char-set<= (lambda (left right) (eq? (combine-trees only-left left right) 0))
                      sets))

    (define char-set-hash
      (case-lambda
        ((set) (%hash (tree-of 'char-set-hash 1 set)))
        ((set bound)
         (check-count 'char-set-hash 2 bound)
         (if (zero? bound) (char-set-hash set) (remainder (char-set-hash set) bound)))))

    ;;; Making sets

    (define (chars->tree operation chars)
      (do ((rest chars (cdr rest))
           (tree 0 (tree-adjoin tree (char->integer (car rest)))))
          ((null? rest) tree)
        (unless (char? (car rest))
          (error (string-append (symbol->string operation) ": a set holds only characters, got")
                 (car rest)))))

    (define (add-chars operation chars position base)
      (combine-sets operation position either (chars->tree operation chars) (list base)))

    (define (char-set . chars) (tree->char-set (chars->tree 'char-set chars)))
    (define (char-set-copy set) (tree->char-set (tree-of 'char-set-copy 1 set)))

    (define list->char-set
      (case-lambda
        ((chars) (list->char-set chars char-set:empty))
        ((chars base)
         (check-list 'list->char-set 1 chars)
         (add-chars 'list->char-set chars 2 base))))

    (define (string->tree text)
      (do ((index 0 (+ index 1))
           (tree 0 (tree-adjoin tree (char->integer (string-ref text index)))))
          ((= index (string-length text)) tree)))

    (define string->char-set
      (case-lambda
        ((text) (string->char-set text char-set:empty))
        ((text base)
         (check-argument 'string->char-set 1 string? "a string" text)
         (combine-sets 'string->char-set 2 either (string->tree text) (list base)))))

    (define (->char-set object)
      (cond ((char-set? object) object)
            ((char? object) (char-set object))
            ((string? object) (string->char-set object))
            (else (%fail-argument '->char-set 1 "a string, a character or a set" object))))

    (define ucs-range->char-set
      (case-lambda
        ((start end) (ucs-range->char-set start end #f))
        ((start end strict?) (ucs-range->char-set start end strict? char-set:empty))
        ((start end strict? base)
         (check-count 'ucs-range->char-set 1 start)
         (check-count 'ucs-range->char-set 2 end)
         (when (or (> start end) (and strict? (> end #x110000)))
           (%fail-argument 'ucs-range->char-set 2 "the end of a range of characters" end))
         (combine-sets 'ucs-range->char-set 4 either
                       (combine-trees both all-characters (range-tree start end))
                       (list base)))))

    (define char-set-unfold
      (case-lambda
        ((stop? char-of next seed) (char-set-unfold stop? char-of next seed char-set:empty))
        ((stop? char-of next seed base)
         (check-procedure 'char-set-unfold 1 stop?)
         (check-procedure 'char-set-unfold 2 char-of)
         (check-procedure 'char-set-unfold 3 next)
         (let loop ((seed seed) (chars '()))
           (if (stop? seed)
               (add-chars 'char-set-unfold chars 5 base)
               (let ((char (char-of seed))) (loop (next seed) (cons char chars))))))))

    ;;; Walking, from the lowest code up

    (define (fold-chars operation procedure set step seed)
      (check-procedure operation 1 procedure)
      (fold-codes (lambda (code result) (step (integer->char code) result))
                  seed
                  (tree-of operation 2 set)))

    (define (char-set-fold step seed set)
      (tree-of 'char-set-fold 3 set)
      (fold-chars 'char-set-fold step set step seed))

    (define (char-set-for-each visit set)
      (fold-chars 'char-set-for-each visit set (lambda (char nothing) (visit char) nothing)
                  (if #f #f)))

    (define (char-set-map change set)
      (tree->char-set
       (chars->tree 'char-set-map
                    (fold-chars 'char-set-map change set
                                (lambda (char chars) (cons (change char) chars)) '()))))

    (define char-set-filter
      (case-lambda
        ((keep? set) (char-set-filter keep? set char-set:empty))
        ((keep? set base)
         (add-chars 'char-set-filter
                    (fold-chars 'char-set-filter keep? set
                                (lambda (char chars) (if (keep? char) (cons char chars) chars)) '())
                    3 base))))

    (define (char-set-count test set)
      (fold-chars 'char-set-count test set (lambda (char sum) (if (test char) (+ sum 1) sum)) 0))

    (define (chars-of operation set)
      (tree-of operation 1 set)
      (reverse (char-set-fold cons '() set)))

    (define (char-set->list set) (chars-of 'char-set->list set))
    (define (char-set->string set) (list->string (chars-of 'char-set->string set)))

    (define (char-set-size set) (tree-size (tree-of 'char-set-size 1 set)))

    (define (char-set-contains? set char)
      (check-argument 'char-set-contains? 1 char-set? "a character set" set)
      (check-argument 'char-set-contains? 2 char? "a character" char)
      (in-char-set? set char))

    ;; A cursor is a character of the set, or #f at the end.
    (define (first-char-from tree least)
      (let ((code (first-code-from tree least))) (and code (integer->char code))))

    (define (char-set-cursor set) (first-char-from (tree-of 'char-set-cursor 1 set) 0))
    (define (end-of-char-set? cursor) (not cursor))

    (define (char-set-ref set cursor)
      (check-argument 'char-set-ref 1 char-set? "a character set" set)
      (check-argument 'char-set-ref 2 char? "a cursor that is not at the end" cursor)
      cursor)

    (define (char-set-cursor-next set cursor)
      (check-argument 'char-set-cursor-next 2 char? "a cursor that is not at the end" cursor)
      (first-char-from (tree-of 'char-set-cursor-next 1 set) (+ (char->integer cursor) 1)))

    ;; The first result of `test` whose truth is not that of `usual`, or else the last.
    (define (search operation test set usual)
      (check-procedure operation 1 test)
      (let loop ((char (first-char-from (tree-of operation 2 set) 0)))
        (if char
            (let ((next (char-set-cursor-next set char)))
              (if next
                  (let ((result (test char)))
                    (if (eq? (not result) usual) result (loop next)))
                  (test char)))
            usual)))

    (define (char-set-every test set) (search 'char-set-every test set #t))
    (define (char-set-any test set) (search 'char-set-any test set #f))

    ;;; The standard sets

    (define (two-ranges low high second-low second-high)
      (combine-trees either (range-tree low high) (range-tree second-low second-high)))

    (define all-characters (two-ranges 0 #xD800 #xE000 #x110000))

    (define char-set:empty (tree->char-set 0))
    (define char-set:full (tree->char-set all-characters))
    (define char-set:ascii (tree->char-set (range-tree 0 #x80)))
    (define char-set:iso-control (tree->char-set (two-ranges 0 #x20 #x7F #xA0)))
    (define char-set:hex-digit (tree->char-set (string->tree "0123456789ABCDEFabcdef")))
    (define char-set:lower-case (property->char-set char-lower-case?))
    (define char-set:upper-case (property->char-set char-upper-case?))
    (define char-set:letter (property->char-set char-alphabetic?))
    (define char-set:digit (property->char-set char-numeric?))
    (define char-set:whitespace (property->char-set char-whitespace?))
    (define char-set:graphic (property->char-set graphic?))
    (define char-set:letter+digit
      (property->char-set (lambda (char) (or (char-alphabetic? char) (char-numeric? char)))))
    (define char-set:printing
      (property->char-set (lambda (char) (or (graphic? char) (char-whitespace? char)))))
    (define char-set:title-case (property->char-set title-case?))
    (define char-set:punctuation (property->char-set punctuation?))
    (define char-set:symbol (property->char-set symbolic?))
    (define char-set:blank (property->char-set blank?))))
