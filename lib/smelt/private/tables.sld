;; The hash tables under SRFI 69. A procedure that may fail takes the name of the operation, for the
;; error, and expects a table as that operation's first argument.
;;
;; The entries are a vector of keys, each followed by its value, in the order they were added. A
;; position is the index of a key. Deleting leaves a gap, and the gaps are closed when the vector is
;; full or mostly empty. In place of a value a gap has a later position, up to which there are only
;; gaps. The index (src/runtime/data/hash_index.h) leads from a key to its position.
(define-library (smelt private tables)
  (import (scheme base) (only (scheme char) char-ci=? string-ci=?) (smelt primitives)
          (smelt private checks) (smelt private comparators) (smelt private hashes))
  (export check-table make-equal-table make-table table? table-clear! table-copy table-count
          table-delete! table-empty-copy table-equivalence table-fold table-for table-hash-function
          table-key-at table-last-position table-position table-search table-set! table-set-each!
          table-store! table-union! table-update! table-value-at table-walk)
  (begin
    (define-record-type hash-table
      (new-table %private-comparison equivalence hash-function index entries count end)
      table?
      ;; An Equivalence of src/runtime/data/hash.h, `strings`, or a procedure that hashes a key.
      (%private-comparison table-comparison)
      (equivalence table-equivalence)
      (hash-function table-hash-function)
      (index table-index set-table-index!)
      (entries table-entries set-table-entries!)
      (count table-count set-table-count!)
      ;; The position after the last entry.
      (end table-end set-table-end!))

    (define by-eq 0)
    (define by-eqv 1)
    (define by-equal 2)
    (define first-length 16)

    ;; What stands for the key in a gap.
    (define-record-type gap (make-gap) gap?)
    (define the-gap (make-gap))

    (define (check-table operation position object)
      (check-argument operation position table? "a hash table" object))

    (define (empty-table comparison same? hash-function)
      (new-table comparison same? hash-function
                 (%make-hash-index first-length) (make-vector first-length 0) 0 0))

    (define (make-equal-table) (empty-table by-equal equal? hash))

    ;; Hash functions are written both with a bound and without.
    (define (without-bound hash-function)
      (if (%procedure-takes? hash-function 1)
          hash-function
          (lambda (key) (hash-function key #x7FFFFFFF))))

    (define (own-hash? hash-function)
      (and hash-function
           (not (memq hash-function (list hash default-hash hash-by-identity string-hash)))))

    ;; `hash-function` may be #f. For an equivalence that the runtime knows, its hashing stands in
    ;; for any of the libraries' functions, but not for one of the program's own.
    (define (make-table same? hash-function)
      (define (known comparison default) (empty-table comparison same? (or hash-function default)))
      (cond ((own-hash? hash-function)
             (empty-table (without-bound hash-function) same? hash-function))
            ((eq? same? equal?) (known by-equal hash))
            ((eq? same? eq?) (known by-eq hash-by-identity))
            ((eq? same? eqv?) (known by-eqv hash))
            ((eq? same? string=?) (known 'strings string-hash))
            (else
             (let ((chosen (cond (hash-function)
                                 ((eq? same? string-ci=?) string-ci-hash)
                                 ((eq? same? char-ci=?) char-ci-hash)
                                 ((eq? same? =) number-hash)
                                 (else hash))))
               (empty-table (without-bound chosen) same? chosen)))))

    ;; `kind` is a comparator, or an equivalence whose hash function may be the first option. The
    ;; other options are for other implementations, and are ignored.
    (define (table-for operation position kind options)
      (cond ((procedure? kind)
             (make-table kind (and (pair? options) (procedure? (car options)) (car options))))
            ((and (comparator? kind) (comparator-hash-procedure kind))
             (make-table (comparator-equality-predicate kind) (comparator-hash-procedure kind)))
            (else (%fail-argument operation position "a procedure or a hashable comparator" kind))))

    (define (table-empty-copy table)
      (empty-table (table-comparison table) (table-equivalence table) (table-hash-function table)))

    ;;; Searching

    (define (key-hash operation table key)
      (let ((comparison (table-comparison table)))
        (cond ((%fixnum? comparison) (%hash-with comparison key))
              ((eq? comparison 'strings) (%hash-with by-equal key))
              (else
               (let ((code (comparison key)))
                 (unless (exact-integer? code)
                   (error (string-append (symbol->string operation)
                                         ": a hash function must return an exact integer, got")
                          code))
                 (%hash-with by-eqv code))))))

    ;; The program's procedures might change the table. The search starts again if one has moved the
    ;; entry that matched, since a wrong position would let the index and the entries disagree.
    (define (search-with-procedures operation table key)
      (let ((code (key-hash operation table key)))
        (let loop ((previous -1))
          (let ((position (%hash-index-candidate (table-index table) code previous))
                (entries (table-entries table)))
            (if (< position 0)
                position
                (let ((stored (vector-ref entries position)))
                  (cond ((not ((table-equivalence table) stored key)) (loop position))
                        ((still-at? table entries position stored) position)
                        (else (loop -1)))))))))

    (define (still-at? table entries position key)
      (and (eq? entries (table-entries table))
           (< position (table-end table))
           (eq? key (vector-ref entries position))))

    (define (search-specially operation table key)
      (cond ((not (eq? (table-comparison table) 'strings))
             (search-with-procedures operation table key))
            ((string? key)
             (%hash-index-find (table-index table) (table-entries table) by-equal key))
            (else (%fail-argument operation 2 "a string" key))))

    ;; The key's position, or if it is absent, -1 less its hash.
    (define (table-position operation table key)
      (check-table operation 1 table)
      (let ((comparison (table-comparison table)))
        (if (%fixnum? comparison)
            (%hash-index-find (table-index table) (table-entries table) comparison key)
            (search-specially operation table key))))

    ;; That of the newest entry, since the entries never end with a gap. It is negative if none.
    (define (table-last-position table) (- (table-end table) 2))

    (define (table-key-at table position) (vector-ref (table-entries table) position))
    (define (table-value-at table position) (vector-ref (table-entries table) (%fx+ position 1)))

    ;; The position that follows the run of gaps at `position`. Every gap on the way is made to lead
    ;; there, so that walks do not go over the same gaps again and again.
    (define (after-gaps entries position end)
      (let ((after (do ((position position (vector-ref entries (+ position 1))))
                       ((or (>= position end) (not (gap? (vector-ref entries position))))
                        position))))
        (let loop ((position position))
          (if (< position after)
              (let ((next (vector-ref entries (+ position 1))))
                (vector-set! entries (+ position 1) after)
                (loop next))
              after))))

    ;; For a walk that holds entries which the table has since replaced. A key that is no longer
    ;; there gets the gap for a value.
    (define (moved-value table key)
      (let ((position (table-position 'hash-table-walk table key)))
        (if (< position 0) the-gap (table-value-at table position))))

    ;; A loop over the entries in order. `body` sees each, and goes on by (next argument ...).
    ;; Entries that it adds are not visited, unless one takes the place of a deleted one.
    (define-syntax do-entries
      (syntax-rules ()
        ((_ table (key value next) ((variable initial) ...) body ending)
         (let ((entries (table-entries table))
               (end (table-end table)))
           (let loop ((position 0) (variable initial) ...)
             (let-syntax ((next (syntax-rules ()
                                  ((_ . arguments) (loop (%fx+ position 2) . arguments)))))
               (if (%fx< position end)
                   (let ((key (vector-ref entries position)))
                     (define (visit value) body)
                     (cond ((gap? key) (loop (after-gaps entries position end) variable ...))
                           ((eq? entries (table-entries table))
                            (visit (vector-ref entries (%fx+ position 1))))
                           (else (let ((moved (moved-value table key)))
                                   (if (gap? moved) (next variable ...) (visit moved))))))
                   ending)))))))

    (define (table-fold table step seed)
      (do-entries table (key value next) ((result seed)) (next (step key value result)) result))

    ;; The first true result of (test key value), or #f.
    (define (table-search table test)
      (do-entries table (key value next) () (or (test key value) (next)) #f))

    ;; The arguments are a table and a procedure of a key and a value, in either order.
    (define (table-walk operation first second)
      (let* ((table-last? (procedure? first))
             (table (if table-last? second first))
             (visit (if table-last? first second)))
        (check-table operation (if table-last? 2 1) table)
        (check-procedure operation 2 visit)
        (table-fold table (lambda (key value nothing) (visit key value) nothing) (if #f #f))))

    ;;; Changing

    ;; Gives `target` the entries of `source` with no gaps, and room for at least half as many more.
    ;; A small table that is growing gets more, since rebuilding it costs more than the room does.
    (define (copy-entries! target source)
      (let* ((count (table-count source))
             (least (* count (if (and (eq? target source) (< count 64)) 6 3)))
             (length (do ((length first-length (* 2 length))) ((> length least) length)))
             (entries (make-vector length 0))
             (index (%hash-index-rebuild (table-index source) length))
             (old (table-entries source))
             (old-end (table-end source))
             (end (let loop ((from 0) (to 0))
                    (cond ((%fx>= from old-end) to)
                          ((gap? (vector-ref old from)) (loop (%fx+ from 2) to))
                          (else (vector-set! entries to (vector-ref old from))
                                (vector-set! entries (%fx+ to 1) (vector-ref old (%fx+ from 1)))
                                (loop (%fx+ from 2) (%fx+ to 2)))))))
        (set-table-index! target index)
        (set-table-entries! target entries)
        (set-table-count! target count)
        (set-table-end! target end)))

    (define (table-copy table)
      (let ((copy (table-empty-copy table)))
        (copy-entries! copy table)
        copy))

    (define (table-clear! table) (copy-entries! table (table-empty-copy table)))

    (define (add-entry! table code key value)
      (when (eq? (table-end table) (vector-length (table-entries table)))
        (copy-entries! table table))
      (let ((entries (table-entries table))
            (position (table-end table)))
        (vector-set! entries position key)
        (vector-set! entries (%fx+ position 1) value)
        (%hash-index-add! (table-index table) code position)
        (set-table-end! table (%fx+ position 2))
        (set-table-count! table (%fx+ (table-count table) 1))))

    ;; `position` is what `table-position` gave for the key, and the table has not changed since.
    (define-syntax table-store!
      (syntax-rules ()
        ((_ table position key value)
         (if (%fx< position 0)
             (add-entry! table (%fx- -1 position) key value)
             (vector-set! (table-entries table) (%fx+ position 1) value)))))

    (define (table-set! operation table key value)
      (let ((position (table-position operation table key)))
        (table-store! table position key value)))

    ;; `entries` is a list of keys, each followed by its value.
    (define (table-set-each! operation table entries)
      (when (odd? (length entries))
        (error (string-append (symbol->string operation) ": each key needs a value, got") entries))
      (do ((rest entries (cddr rest))) ((null? rest))
        (table-set! operation table (car rest) (cadr rest))))

    ;; Where both have a key, it gets the value (choose in-table in-other).
    (define (table-union! operation table other choose)
      (check-table operation 1 table)
      (check-table operation 2 other)
      (table-fold other
                  (lambda (key value table)
                    (table-update! operation table key
                                   (lambda (kept) (choose kept value))
                                   (lambda () value))
                    table)
                  table))

    ;; Stores (update value), where the value of an absent key is (default). Either may change the
    ;; table. Each is called from one place, so that it can be inlined.
    (define (table-update! operation table key update default)
      (let* ((position (table-position operation table key))
             (entries (table-entries table))
             (found? (%fx>= position 0))
             (stored (and found? (vector-ref entries position)))
             (value (update (if found? (vector-ref entries (%fx+ position 1)) (default)))))
        (if (and found? (still-at? table entries position stored))
            (vector-set! entries (%fx+ position 1) value)
            (table-set! operation table key value))))

    ;; Such a table gives its room back. The margin is wide, so that a table whose size goes up and
    ;; down is seldom rebuilt.
    (define (mostly-empty? table)
      (> (vector-length (table-entries table)) (* 32 (+ (table-count table) 64))))

    ;; Tells whether the key was there.
    (define (table-delete! operation table key)
      (check-table operation 1 table)
      (let* ((code (key-hash operation table key))
             (position (table-position operation table key)))
        (and (>= position 0)
             (%hash-index-remove! (table-index table) code position)
             (let ((entries (table-entries table)))
               (vector-set! entries position the-gap)
               (vector-set! entries (%fx+ position 1) (%fx+ position 2))
               (set-table-count! table (- (table-count table) 1))
               ;; Gaps at the end are given back, so a table used as a stack is never rebuilt.
               (do ((end (table-end table) (- end 2)))
                   ((or (eq? end 0) (not (gap? (vector-ref entries (- end 2)))))
                    (set-table-end! table end)))
               (when (mostly-empty? table) (copy-entries! table table))
               #t))))))
