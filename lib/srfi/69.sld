;; SRFI 69, hash tables. The procedures that SRFI 125 shares take its forms of arguments too.
(define-library (srfi 69)
  (import (scheme base) (scheme case-lambda) (only (smelt primitives) %fail-argument)
          (smelt private checks) (smelt private hashes) (smelt private tables))
  (export make-hash-table (rename table? hash-table?) alist->hash-table
          hash-table-equivalence-function hash-table-hash-function
          hash-table-ref hash-table-ref/default hash-table-set! hash-table-delete!
          hash-table-exists? hash-table-update! hash-table-update!/default
          hash-table-size hash-table-keys hash-table-values hash-table-walk hash-table-fold
          hash-table->alist hash-table-copy hash-table-merge!
          hash string-hash string-ci-hash hash-by-identity)
  (begin
    (define make-hash-table
      (case-lambda
        (() (make-equal-table))
        ((same? . options) (table-for 'make-hash-table 1 same? options))))

    (define (add-alist! table entries)
      (check-list 'alist->hash-table 1 entries)
      (for-each (lambda (entry)
                  (unless (pair? entry)
                    (%fail-argument 'alist->hash-table 1 "a list of pairs" entries))
                  (table-update! 'alist->hash-table table (car entry)
                                 (lambda (earlier) earlier)
                                 (lambda () (cdr entry))))
                entries)
      table)

    (define alist->hash-table
      (case-lambda
        ((entries) (add-alist! (make-equal-table) entries))
        ((entries same? . options)
         (add-alist! (table-for 'alist->hash-table 2 same? options) entries))))

    (define (checked operation table)
      (check-table operation 1 table)
      table)

    (define (hash-table-equivalence-function table)
      (table-equivalence (checked 'hash-table-equivalence-function table)))
    (define (hash-table-hash-function table)
      (table-hash-function (checked 'hash-table-hash-function table)))
    (define (hash-table-size table) (table-count (checked 'hash-table-size table)))

    ;;; Single entries

    (define (fail-key operation key) (%fail-argument operation 2 "a key that is in the table" key))

    (define hash-table-ref
      (case-lambda
        ((table key) (hash-table-ref table key (lambda () (fail-key 'hash-table-ref key))))
        ((table key on-absence) (hash-table-ref table key on-absence (lambda (value) value)))
        ((table key on-absence on-presence)
         (check-procedure 'hash-table-ref 3 on-absence)
         (check-procedure 'hash-table-ref 4 on-presence)
         (let ((position (table-position 'hash-table-ref table key)))
           (if-present table position key (value) (on-presence value) (on-absence))))))

    (define (hash-table-ref/default table key default)
      (let ((position (table-position 'hash-table-ref/default table key)))
        (if-present table position key (value) value default)))

    (define (hash-table-exists? table key) (>= (table-position 'hash-table-exists? table key) 0))

    (define hash-table-set!
      (case-lambda
        ((table key value) (table-set! 'hash-table-set! table key value))
        ((table . entries)
         (table-set-each! 'hash-table-set! (checked 'hash-table-set! table) entries))))

    ;; The result is how many of the keys were there.
    (define hash-table-delete!
      (case-lambda
        ((table key) (if (table-delete! 'hash-table-delete! table key) 1 0))
        ((table . keys)
         (check-table 'hash-table-delete! 1 table)
         (do ((rest keys (cdr rest)) (count 0 (+ count (hash-table-delete! table (car rest)))))
             ((null? rest) count)))))

    (define hash-table-update!
      (case-lambda
        ((table key update)
         (hash-table-update! table key update (lambda () (fail-key 'hash-table-update! key))))
        ((table key update on-absence)
         (check-procedure 'hash-table-update! 3 update)
         (check-procedure 'hash-table-update! 4 on-absence)
         (table-update! 'hash-table-update! table key update on-absence))
        ((table key update on-absence on-presence)
         (check-procedure 'hash-table-update! 3 update)
         (check-procedure 'hash-table-update! 4 on-absence)
         (check-procedure 'hash-table-update! 5 on-presence)
         (let* ((position (table-position 'hash-table-update! table key))
                (value (if-present table position key (old) (on-presence old) (on-absence))))
           (table-set! 'hash-table-update! table key (update value))))))

    (define (hash-table-update!/default table key update default)
      (check-procedure 'hash-table-update!/default 3 update)
      (table-update! 'hash-table-update!/default table key update (lambda () default)))

    ;;; Whole tables

    ;; SRFI 125 puts the table last.
    (define (hash-table-fold first second third)
      (let* ((table-last? (procedure? first))
             (table (if table-last? third first))
             (step (if table-last? first second)))
        (check-table 'hash-table-fold (if table-last? 3 1) table)
        (check-procedure 'hash-table-fold 2 step)
        (table-fold table step (if table-last? second third))))

    (define (hash-table-walk first second) (table-walk 'hash-table-walk first second))

    (define (collect operation table element)
      (reverse (table-fold (checked operation table)
                           (lambda (key value result) (cons (element key value) result))
                           '())))

    (define (hash-table-keys table) (collect 'hash-table-keys table (lambda (key value) key)))
    (define (hash-table-values table) (collect 'hash-table-values table (lambda (key value) value)))
    (define (hash-table->alist table) (collect 'hash-table->alist table cons))

    (define hash-table-copy
      (case-lambda
        ((table) (table-copy (checked 'hash-table-copy table)))
        ((table mutable?) (hash-table-copy table))))

    ;; SRFI 125's procedure of this name keeps the first table's values instead.
    (define (hash-table-merge! table other)
      (table-union! 'hash-table-merge! table other (lambda (old new) new)))))
