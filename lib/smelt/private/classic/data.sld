;; The procedures on lists, vectors, text and tables that MIT Scheme, Chez Scheme and Racket have
;; under names that no SRFI of Smelt's gives them.
(define-library (smelt private classic data)
  (import (scheme base) (scheme case-lambda) (smelt private checks)
          (only (smelt primitives) %fail-argument)
          (only (smelt private ranges) check-index check-range string-size vector-size)
          (only (srfi 1) alist-delete any drop-right drop-right! every filter-map find fold
                list-tabulate remove)
          (only (srfi 13) string-contains)
          (only (srfi 69) hash-table->alist hash-table-delete! hash-table-exists?
                hash-table-ref/default hash-table-set! make-hash-table)
          (rename (only (srfi 95) sort sort!) (sort sort-sequence) (sort! sort-sequence!)))
  (export 2d-get 2d-get-alist-x 2d-get-alist-y 2d-put! 2d-remove! andmap atom? build-list del-assoc
          del-assq del-assv delq except-last-pair except-last-pair! fold-left get get-coercion
          list-head list-search-positive make-equal-hash-table make-initialized-vector
          make-strong-eqv-hash-table ormap put put-coercion reduce-left rest sort sort! string-head
          string-search-all string-search-forward string-tail sublist subvector symbol-append
          symbol<? vector-grow vector-head vector-tail assp)
  (begin
    ;;; Lists

    ;; As in The Little Schemer, the empty list is not an atom.
    (define (atom? object) (not (or (pair? object) (null? object))))

    (define (rest pair)
      (check-argument 'rest 1 pair? "a pair" pair)
      (cdr pair))

    (define (elements-between operation elements start end)
      (let loop ((rest elements) (index 0))
        (cond ((= index end) '())
              ((not (pair? rest)) (%fail-argument operation 1 "a longer list" elements))
              ((< index start) (loop (cdr rest) (+ index 1)))
              (else (cons (car rest) (loop (cdr rest) (+ index 1)))))))

    (define (list-head elements count)
      (check-count 'list-head 2 count)
      (elements-between 'list-head elements 0 count))

    (define (sublist elements start end)
      (check-count 'sublist 3 end)
      (check-index 'sublist 2 start 0 end)
      (elements-between 'sublist elements start end))

    (define (except-last-pair pair)
      (check-argument 'except-last-pair 1 pair? "a pair" pair)
      (drop-right pair 1))

    (define (except-last-pair! pair)
      (check-argument 'except-last-pair! 1 pair? "a pair" pair)
      (drop-right! pair 1))

    (define (build-list count element-at)
      (check-count 'build-list 1 count)
      (check-procedure 'build-list 2 element-at)
      (list-tabulate count element-at))

    (define (check-lists operation position lists)
      (when (pair? lists)
        (check-list operation position (car lists))
        (check-lists operation (+ position 1) (cdr lists))))

    ;; Unlike `fold`, it passes the result so far first.
    (define fold-left
      (case-lambda
        ((combine initial elements)
         (check-procedure 'fold-left 1 combine)
         (let loop ((result initial) (rest elements))
           (check-end 'fold-left 3 rest)
           (if (null? rest) result (loop (combine result (car rest)) (cdr rest)))))
        ((combine initial first . others)
         (check-procedure 'fold-left 1 combine)
         (check-lists 'fold-left 3 (cons first others))
         (fold (lambda (row result) (apply combine result row))
               initial
               (apply map list first others)))))

    (define (reduce-left combine initial elements)
      (check-procedure 'reduce-left 1 combine)
      (check-list 'reduce-left 3 elements)
      (if (null? elements) initial (fold-left combine (car elements) (cdr elements))))

    (define-syntax quantifier
      (syntax-rules ()
        ((_ name search)
         (lambda (test first . others)
           (check-procedure 'name 1 test)
           (check-lists 'name 2 (cons first others))
           (if (null? others) (search test first) (apply search test first others))))))

    (define andmap (quantifier andmap every))
    (define ormap (quantifier ormap any))

    (define (list-search-positive elements test)
      (check-list 'list-search-positive 1 elements)
      (check-procedure 'list-search-positive 2 test)
      (find test elements))

    (define (delq object elements)
      (check-list 'delq 2 elements)
      (remove (lambda (element) (eq? element object)) elements))

    ;; It looks no further than it must, since logic programs search long substitutions with it.
    (define (assp test entries)
      (check-procedure 'assp 1 test)
      (let loop ((rest entries))
        (cond ((null? rest) #f)
              ((not (and (pair? rest) (pair? (car rest)))) (check-entries 'assp 2 entries))
              ((test (caar rest)) (car rest))
              (else (loop (cdr rest))))))

    (define (without-key operation same? key entries)
      (check-entries operation 2 entries)
      (alist-delete key entries same?))

    (define (del-assq key entries) (without-key 'del-assq eq? key entries))
    (define (del-assv key entries) (without-key 'del-assv eqv? key entries))
    (define (del-assoc key entries) (without-key 'del-assoc equal? key entries))

    ;; MIT Scheme takes the sequence first, and Chez Scheme the ordering.
    (define-syntax in-either-order
      (syntax-rules ()
        ((_ procedure)
         (case-lambda
           ((first second)
            (procedure (if (procedure? first) second first) (if (procedure? first) first second)))
           ((sequence less? key) (procedure sequence less? key))))))

    (define sort (in-either-order sort-sequence))
    (define sort! (in-either-order sort-sequence!))

    ;;; Vectors

    (define (subvector vector start end)
      (check-range 'subvector 2 start end (vector-size 'subvector 1 vector))
      (vector-copy vector start end))

    (define-syntax part-of
      (syntax-rules ()
        ((_ name size-of (sequence index) part)
         (lambda (sequence index)
           (check-index 'name 2 index 0 (size-of 'name 1 sequence))
           part))))

    (define vector-head (part-of vector-head vector-size (vector end) (vector-copy vector 0 end)))
    (define vector-tail (part-of vector-tail vector-size (vector start) (vector-copy vector start)))

    (define (vector-grow vector size)
      (unless (and (exact-integer? size) (>= size (vector-size 'vector-grow 1 vector)))
        (%fail-argument 'vector-grow 2 "at least the length of the vector" size))
      (let ((grown (make-vector size #f)))
        (vector-copy! grown 0 vector)
        grown))

    (define (make-initialized-vector size element-at)
      (check-count 'make-initialized-vector 1 size)
      (check-procedure 'make-initialized-vector 2 element-at)
      (list->vector (list-tabulate size element-at)))

    ;;; Strings and symbols

    (define string-head (part-of string-head string-size (string end) (string-copy string 0 end)))
    (define string-tail (part-of string-tail string-size (string start) (string-copy string start)))

    (define string-search-forward
      (case-lambda
        ((pattern string) (string-search-forward pattern string 0))
        ((pattern string start)
         (check-argument 'string-search-forward 1 string? "a string" pattern)
         (check-index 'string-search-forward 3 start 0
                      (string-size 'string-search-forward 2 string))
         (string-contains string pattern start))))

    (define (string-search-all pattern string)
      (check-argument 'string-search-all 1 string? "a string" pattern)
      (let ((size (string-size 'string-search-all 2 string)))
        (let loop ((start 0))
          (let ((found (and (<= start size) (string-contains string pattern start))))
            (if found (cons found (loop (+ found 1))) '())))))

    (define (name-of operation position symbol)
      (check-argument operation position symbol? "a symbol" symbol)
      (symbol->string symbol))

    (define (symbol<? left right)
      (string<? (name-of 'symbol<? 1 left) (name-of 'symbol<? 2 right)))

    (define (symbol-append . symbols)
      (do ((rest symbols (cdr rest))
           (position 1 (+ position 1))
           (names '() (cons (name-of 'symbol-append position (car rest)) names)))
          ((null? rest) (string->symbol (apply string-append (reverse names))))))

    ;;; Tables

    ;; The argument, a size to start with, is of no use.
    (define (make-equal-hash-table . size) (make-hash-table equal?))
    (define (make-strong-eqv-hash-table . size) (make-hash-table eqv?))

    ;; SICP uses these two tables a chapter before it shows how to make them.
    (define operations (make-hash-table equal?))
    (define coercions (make-hash-table equal?))

    (define (put operation type item) (hash-table-set! operations (cons operation type) item))
    (define (get operation type) (hash-table-ref/default operations (cons operation type) #f))
    (define (put-coercion from to item) (hash-table-set! coercions (cons from to) item))
    (define (get-coercion from to) (hash-table-ref/default coercions (cons from to) #f))

    ;; MIT Scheme's table with two keys, which it compares with `eq?`. Each first key has a table.
    (define rows (make-hash-table eq?))

    (define (row-of x) (hash-table-ref/default rows x #f))

    (define (2d-put! x y item)
      (unless (row-of x) (hash-table-set! rows x (make-hash-table eq?)))
      (hash-table-set! (row-of x) y item))

    (define (2d-get x y) (and (row-of x) (hash-table-ref/default (row-of x) y #f)))
    (define (2d-remove! x y) (when (row-of x) (hash-table-delete! (row-of x) y)))
    (define (2d-get-alist-x x) (if (row-of x) (hash-table->alist (row-of x)) '()))

    (define (2d-get-alist-y y)
      (filter-map (lambda (row)
                    (and (hash-table-exists? (cdr row) y) (cons (car row) (2d-get (car row) y))))
                  (hash-table->alist rows)))))
