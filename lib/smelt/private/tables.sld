;; The hash tables under SRFI 69. A procedure that may fail takes the name of the operation, for the
;; error, and expects a table as that operation's first argument.
;;
;; The entries are a vector of keys, each followed by its value, in the order they were added. A
;; position is the index of a key. Deleting leaves a gap, and the gaps are closed when the vector is
;; full or mostly empty. In place of a value a gap has a later position, up to which there are only
;; gaps. The index (src/runtime/data/hash_index.h) leads from a key to its position.
;;
;; In a weak table an ephemeron of the key and the value takes the key's place, and a stamp (see
;; `add-weak-entry!`) takes the value's. A search passes over an entry that has broken, and a purge
;; later makes a gap of it. An entry may break at any moment, even just after it has been found, so
;; code that may be given a weak table reads values with `if-present`.
(define-library (smelt private tables)
  (import (scheme base) (only (scheme char) char-ci=? string-ci=?) (smelt primitives)
          (smelt private checks) (smelt private comparators) (smelt private hashes))
  (export by-eqv check-table if-present make-equal-table make-table table? table-clear! table-copy
          table-count table-delete! table-empty-copy table-equivalence table-fold table-for
          table-hash-function table-key-at table-last-position table-position table-search
          table-set! table-set-each! table-store! table-union! table-update! table-value-at
          table-walk table-weak-copy table-weakness)
  (begin
    (define-record-type hash-table
      (new-table %private-comparison equivalence hash-function weakness index entries count end)
      table?
      ;; An Equivalence of src/runtime/data/hash.h, `strings`, or a procedure that hashes a key.
      (%private-comparison table-comparison)
      (equivalence table-equivalence)
      (hash-function table-hash-function)
      ;; #f, or for a weak table a pair of the numbers of collections and of full ones at its latest
      ;; purge.
      (weakness table-weakness set-table-weakness!)
      (index table-index set-table-index!)
      (entries table-entries set-table-entries!)
      (count entry-count set-table-count!)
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

    (define (empty-table comparison same? hash-function weakness)
      (new-table comparison same? hash-function weakness
                 (%make-hash-index first-length) (make-vector first-length 0) 0 0))

    (define (make-equal-table) (empty-table by-equal equal? hash #f))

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
      (define (known comparison default)
        (empty-table comparison same? (or hash-function default) #f))
      (cond ((own-hash? hash-function)
             (empty-table (without-bound hash-function) same? hash-function #f))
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
               (empty-table (without-bound chosen) same? chosen #f)))))

    ;; `kind` is a comparator, or an equivalence whose hash function may be the first option. Of the
    ;; other options, all but those that ask for weak keys are ignored.
    (define (table-for operation position kind options)
      (let ((table
             (cond ((procedure? kind)
                    (make-table kind
                                (and (pair? options) (procedure? (car options)) (car options))))
                   ((and (comparator? kind) (comparator-hash-procedure kind))
                    (make-table (comparator-equality-predicate kind)
                                (comparator-hash-procedure kind)))
                   (else
                    (%fail-argument operation position "a procedure or a hashable comparator"
                                    kind)))))
        ;; Unlike `memq`, this loop lets flow analysis see that a program passes no symbol.
        (let loop ((rest options))
          (cond ((null? rest) table)
                ((or (eq? (car rest) 'weak-keys) (eq? (car rest) 'ephemeral-keys))
                 (table-weak-copy table))
                (else (loop (cdr rest)))))))

    (define (table-empty-copy table)
      (empty-table (table-comparison table) (table-equivalence table) (table-hash-function table)
                   (table-weakness table)))

    ;; An empty weak table that compares keys as `table` does. The runtime's searches do not look
    ;; into ephemerons, so its comparison is always a procedure.
    (define (table-weak-copy table)
      (let ((comparison (table-comparison table)))
        (empty-table (cond ((%fixnum? comparison) (lambda (key) (%hash-with comparison key)))
                           ((eq? comparison 'strings) string-hash)
                           (else comparison))
                     (table-equivalence table) (table-hash-function table) '(0 . 0))))

    ;;; Searching

    ;; `stored` is what an entry has in the key's place.
    (define (key-in table stored) (if (table-weakness table) (ephemeron-key stored) stored))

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
                  (cond ((not (matches? table stored key)) (loop position))
                        ((still-at? table entries position stored) position)
                        (else (loop -1)))))))))

    (define (matches? table stored key)
      (let ((own-key (key-in table stored)))
        (and (not (and (table-weakness table) (ephemeron-broken? stored)))
             ((table-equivalence table) own-key key))))

    (define (still-at? table entries position key)
      (and (eq? entries (table-entries table))
           (< position (table-end table))
           (eq? key (vector-ref entries position))))

    (define-syntax search-quickly
      (syntax-rules ()
        ((_ table comparison key)
         (%hash-index-find (table-index table) (table-entries table) comparison key))))

    (define (search-specially operation table key)
      (cond ((not (eq? (table-comparison table) 'strings))
             (search-with-procedures operation table key))
            ((string? key) (search-quickly table by-equal key))
            (else (%fail-argument operation 2 "a string" key))))

    ;; The key's position, or if it is absent, -1 less its hash.
    (define (table-position operation table key)
      (check-table operation 1 table)
      (let ((comparison (table-comparison table)))
        (if (%fixnum? comparison)
            (search-quickly table comparison key)
            (search-specially operation table key))))

    ;; That of the newest entry, since the entries never end with a gap. It is negative if none.
    (define (table-last-position table)
      (when (table-weakness table) (purge! table))
      (- (table-end table) 2))

    (define (table-count table)
      (when (table-weakness table) (purge! table))
      (entry-count table))

    (define (table-key-at table position)
      (key-in table (vector-ref (table-entries table) position)))

    ;; For a table that is not weak.
    (define (table-value-at table position) (vector-ref (table-entries table) (%fx+ position 1)))

    ;; Evaluates `present` with the value at `position`, which is what `table-position` gave for
    ;; `key`. If there is none, or no longer one, it evaluates `absent`. The key must stay alive
    ;; until its value has been read, even if the program has no further use for it.
    (define-syntax if-present
      (syntax-rules ()
        ((_ table position key (value) present absent)
         (let ((on-presence (lambda (value) present))
               (on-absence (lambda () absent)))
           (cond ((%fx< position 0) (on-absence))
                 ((table-weakness table)
                  (let* ((ephemeron (vector-ref (table-entries table) position))
                         (datum (ephemeron-datum ephemeron))
                         (broken? (ephemeron-broken? ephemeron)))
                    (reference-barrier key)
                    (if broken? (on-absence) (on-presence datum))))
                 (else (on-presence (table-value-at table position))))))))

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
        (if-present table position key (value) value the-gap)))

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
                   (let ((stored (vector-ref entries position)))
                     (define (visit key value) body)
                     (define (look-up key)
                       (let ((moved (moved-value table key)))
                         (if (gap? moved) (next variable ...) (visit key moved))))
                     (cond ((gap? stored) (loop (after-gaps entries position end) variable ...))
                           ((table-weakness table)
                            (let* ((key (ephemeron-key stored))
                                   (datum (ephemeron-datum stored)))
                              (cond ((ephemeron-broken? stored) (next variable ...))
                                    ((eq? entries (table-entries table)) (visit key datum))
                                    (else (look-up key)))))
                           ((eq? entries (table-entries table))
                            (visit stored (vector-ref entries (%fx+ position 1))))
                           (else (look-up stored))))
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
      (let* ((count (entry-count source))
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
        (set-table-count! table (%fx+ (entry-count table) 1))))

    ;; `position` is what `table-position` gave for the key, and the table has not changed since.
    ;; The table is not weak.
    (define-syntax table-store!
      (syntax-rules ()
        ((_ table position key value)
         (if (%fx< position 0)
             (add-entry! table (%fx- -1 position) key value)
             (vector-set! (table-entries table) (%fx+ position 1) value)))))

    (define (set-specially! operation table key value)
      (let ((position (search-specially operation table key)))
        (if (table-weakness table)
            (store-weakly! table position key value)
            (table-store! table position key value))))

    ;; A table that the runtime searches is never weak, so the common case need not ask.
    (define (table-set! operation table key value)
      (check-table operation 1 table)
      (let ((comparison (table-comparison table)))
        (if (%fixnum? comparison)
            (let ((position (search-quickly table comparison key)))
              (table-store! table position key value))
            (set-specially! operation table key value))))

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
             (value (update (if-present table position key (old) old (default)))))
        (if (and found? (not (table-weakness table)) (still-at? table entries position stored))
            (vector-set! entries (%fx+ position 1) value)
            (table-set! operation table key value))))

    ;; Such a table gives its room back. The margin is wide, so that a table whose size goes up and
    ;; down is seldom rebuilt.
    (define (mostly-empty? table)
      (> (vector-length (table-entries table)) (* 32 (+ (entry-count table) 64))))

    ;; Makes a gap of an entry, and tells whether the index had it under this hash.
    (define (vacate! table code position)
      (and (%hash-index-remove! (table-index table) code position)
           (let ((entries (table-entries table)))
             (vector-set! entries position the-gap)
             (vector-set! entries (%fx+ position 1) (%fx+ position 2))
             (set-table-count! table (- (entry-count table) 1))
             #t)))

    ;; Gaps at the end are given back, so a table used as a stack is never rebuilt.
    (define (give-back-room! table)
      (let ((entries (table-entries table)))
        (do ((end (table-end table) (- end 2)))
            ((or (eq? end 0) (not (gap? (vector-ref entries (- end 2)))))
             (set-table-end! table end))))
      (when (mostly-empty? table) (copy-entries! table table)))

    ;; Tells whether the key was there.
    (define (table-delete! operation table key)
      (check-table operation 1 table)
      (let* ((code (key-hash operation table key))
             (position (table-position operation table key)))
        (and (>= position 0)
             (vacate! table code position)
             (begin (give-back-room! table) #t))))

    ;;; Changing a weak table

    (define codes-end #x100000000)

    ;; The stamp holds the hash, which a broken entry could not tell, and above that the number of
    ;; collections so far.
    (define (add-weak-entry! table code key value)
      (when (eq? (table-end table) (vector-length (table-entries table))) (purge! table))
      (let* ((ephemeron (make-ephemeron key value))
             (stamp (+ code (* (%collection-count) codes-end))))
        (add-entry! table code ephemeron stamp)))

    (define (code-at table position) (remainder (table-value-at table position) codes-end))
    (define (birth-at table position) (quotient (table-value-at table position) codes-end))

    ;; The entry must last as long as the key that is given now. An equivalent key that it had
    ;; before might be garbage already.
    (define (store-weakly! table position key value)
      (cond ((< position 0) (add-weak-entry! table (- -1 position) key value))
            ((eqv? (table-key-at table position) key)
             (vector-set! (table-entries table) position (make-ephemeron key value)))
            (else (let ((code (code-at table position)))
                    (vacate! table code position)
                    (give-back-room! table)
                    (add-weak-entry! table code key value)))))

    ;; Removes the entries that have broken. A key that had survived a collection by the latest
    ;; purge is old, and only a full collection can find it dead. So after minor ones it is enough
    ;; to look at the newest entries, however large the table is.
    (define (purge! table)
      (let* ((latest (table-weakness table))
             (count (%collection-count))
             (full-count (%full-collection-count)))
        (unless (= count (car latest))
          (let ((entries (table-entries table))
                (earliest-birth (if (= full-count (cdr latest)) (car latest) 0)))
            (let loop ((position (- (table-end table) 2)))
              (when (>= position 0)
                (let ((stored (vector-ref entries position)))
                  (cond ((gap? stored) (loop (- position 2)))
                        ((>= (birth-at table position) earliest-birth)
                         (when (ephemeron-broken? stored)
                           (vacate! table (code-at table position) position))
                         (loop (- position 2))))))))
          (set-table-weakness! table (cons count full-count))
          (give-back-room! table))))))
