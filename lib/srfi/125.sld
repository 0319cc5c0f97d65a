;; SRFI 125, hash tables: those of SRFI 69, with more operations.
(define-library (srfi 125)
  (import (scheme base) (scheme case-lambda) (only (smelt primitives) %fail-argument)
          (except (srfi 69) hash hash-table-merge!) (smelt private checks)
          (smelt private comparators) (only (smelt private hashes) default-hash)
          (smelt private tables))
  (export make-hash-table hash-table hash-table-unfold alist->hash-table hash-table?
          hash-table-contains? hash-table-exists? hash-table-empty? hash-table=? hash-table-mutable?
          hash-table-ref hash-table-ref/default hash-table-set! hash-table-delete!
          hash-table-intern! hash-table-update! hash-table-update!/default hash-table-pop!
          hash-table-clear! hash-table-size hash-table-keys hash-table-values hash-table-entries
          hash-table-find hash-table-count hash-table-map hash-table-for-each hash-table-walk
          hash-table-map! hash-table-map->list hash-table-fold hash-table-prune! hash-table-copy
          hash-table-empty-copy hash-table->alist hash-table-union! hash-table-merge!
          hash-table-intersection! hash-table-difference! hash-table-xor!
          (rename default-hash hash) string-hash string-ci-hash hash-by-identity
          hash-table-equivalence-function hash-table-hash-function)
  (begin
    (define (checked operation position table)
      (check-table operation position table)
      table)

    (define (hash-table comparator . entries)
      (let ((table (table-for 'hash-table 1 comparator '())))
        (table-set-each! 'hash-table table entries)
        (unless (= (* 2 (table-count table)) (length entries))
          (error "hash-table: a key is given twice in" entries))
        table))

    ;; The entries come with the newest first. They wait in a list until the program's procedures
    ;; have finished, since one of those may return twice.
    (define (table-like operation model entries)
      (let ((table (table-empty-copy model)))
        (for-each (lambda (entry) (table-set! operation table (car entry) (cdr entry)))
                  (reverse entries))
        table))

    (define (hash-table-unfold stop? entry-of next seed kind . options)
      (check-procedure 'hash-table-unfold 1 stop?)
      (check-procedure 'hash-table-unfold 2 entry-of)
      (check-procedure 'hash-table-unfold 3 next)
      (let ((model (table-for 'hash-table-unfold 5 kind options)))
        (let loop ((seed seed) (entries '()))
          (if (stop? seed)
              (table-like 'hash-table-unfold model entries)
              (let-values (((key value) (entry-of seed)))
                (loop (next seed) (cons (cons key value) entries)))))))

    (define (hash-table-empty-copy table)
      (table-empty-copy (checked 'hash-table-empty-copy 1 table)))

    (define (has? operation table key) (>= (table-position operation table key) 0))
    (define (hash-table-contains? table key) (has? 'hash-table-contains? table key))
    (define (hash-table-empty? table) (= (table-count (checked 'hash-table-empty? 1 table)) 0))
    (define (hash-table-mutable? table) (table? (checked 'hash-table-mutable? 1 table)))

    (define (hash-table=? comparator left right)
      (check-argument 'hash-table=? 1 comparator? "a comparator" comparator)
      (and (= (table-count (checked 'hash-table=? 2 left))
              (table-count (checked 'hash-table=? 3 right)))
           (not (table-search left
                              (lambda (key value)
                                (let ((position (table-position 'hash-table=? right key)))
                                  (if-present right position key (other)
                                              (not ((comparator-equality-predicate comparator)
                                                    value other))
                                              #t)))))))

    (define (hash-table-intern! table key on-absence)
      (check-procedure 'hash-table-intern! 3 on-absence)
      (let ((position (table-position 'hash-table-intern! table key)))
        (if-present table position key (value)
                    value
                    (let ((value (on-absence)))
                      (table-set! 'hash-table-intern! table key value)
                      value))))

    (define (hash-table-pop! table)
      (let ((position (table-last-position (checked 'hash-table-pop! 1 table))))
        (when (< position 0) (%fail-argument 'hash-table-pop! 1 "a table that is not empty" table))
        (let ((key (table-key-at table position)))
          (if-present table position key (value)
                      (take-entry! table key value)
                      (hash-table-pop! table)))))

    ;; Giving an entry that stays would keep a loop from ever emptying the table.
    (define (take-entry! table key value)
      (unless (table-delete! 'hash-table-pop! table key)
        (error "hash-table-pop!: this key has been changed, or does not equal itself:" key))
      (values key value))

    (define (hash-table-clear! table) (table-clear! (checked 'hash-table-clear! 1 table)))

    ;;; Whole tables

    ;; The keys come first, so that no entry of a weak table can go between the two walks.
    (define (hash-table-entries table)
      (let ((keys (hash-table-keys (checked 'hash-table-entries 1 table))))
        (values keys (hash-table-values table))))

    (define (table-after operation procedure table)
      (check-procedure operation 1 procedure)
      (checked operation 2 table))

    (define (hash-table-find test table on-absence)
      (check-procedure 'hash-table-find 3 on-absence)
      (or (table-search (table-after 'hash-table-find test table) test) (on-absence)))

    (define (hash-table-count test table)
      (table-fold (table-after 'hash-table-count test table)
                  (lambda (key value count) (if (test key value) (+ count 1) count))
                  0))

    (define (hash-table-for-each first second) (table-walk 'hash-table-for-each first second))

    (define (hash-table-map! change table)
      (table-walk 'hash-table-map! (table-after 'hash-table-map! change table)
                  (lambda (key value) (table-set! 'hash-table-map! table key (change key value)))))

    (define (map-like model change table)
      (table-like 'hash-table-map model
                  (table-fold table
                              (lambda (key value entries) (cons (cons key (change value)) entries))
                              '())))

    ;; Versions of the SRFI differ on whether the result's comparator is given.
    (define hash-table-map
      (case-lambda
        ((change table)
         (map-like (table-after 'hash-table-map change table) change table))
        ((change comparator table)
         (check-procedure 'hash-table-map 1 change)
         (map-like (table-for 'hash-table-map 2 comparator '()) change
                   (checked 'hash-table-map 3 table)))))

    (define (hash-table-map->list element table)
      (reverse (table-fold (table-after 'hash-table-map->list element table)
                           (lambda (key value result) (cons (element key value) result))
                           '())))

    (define (prune! operation doomed? table)
      (table-walk operation table
                  (lambda (key value)
                    (when (doomed? key value) (table-delete! operation table key))))
      table)

    (define (hash-table-prune! doomed? table)
      (prune! 'hash-table-prune! doomed? (table-after 'hash-table-prune! doomed? table))
      (if #f #f))

    ;;; Tables as sets

    (define (earlier old new) old)
    (define (hash-table-union! table other) (table-union! 'hash-table-union! table other earlier))
    (define (hash-table-merge! table other) (table-union! 'hash-table-merge! table other earlier))

    (define (hash-table-intersection! table other)
      (check-table 'hash-table-intersection! 2 other)
      (prune! 'hash-table-intersection!
              (lambda (key value) (not (has? 'hash-table-intersection! other key)))
              (checked 'hash-table-intersection! 1 table)))

    (define (hash-table-difference! table other)
      (check-table 'hash-table-difference! 2 other)
      (prune! 'hash-table-difference! (lambda (key value) (has? 'hash-table-difference! other key))
              (checked 'hash-table-difference! 1 table)))

    (define (hash-table-xor! table other)
      (check-table 'hash-table-xor! 1 table)
      (table-walk 'hash-table-xor! (checked 'hash-table-xor! 2 other)
                  (lambda (key value)
                    (unless (table-delete! 'hash-table-xor! table key)
                      (table-set! 'hash-table-xor! table key value))))
      table)))
