;; Hash tries, which lie under sets, bags and hashmaps. A trie is changed in place like a hash
;; table, but copying one takes constant time, because the copies share their nodes.
;;
;; A node is #f, a leaf, a list of leaves with one hash code, or a branch. A branch is a vector with
;; a node for each value of the next four bits of the code, and then the mark of the one trie that
;; may change it in place. Any other trie must copy the branch first. So a trie gives up its mark
;; whenever something else gets hold of its nodes.
(define-library (smelt private tries)
  (import (scheme base) (only (scheme char) string-ci=?)
          (only (smelt primitives) %fail-argument %fixnum? %fx+ %fxand %hash %hash-by-identity
                %hash-with fxarithmetic-shift-right)
          (smelt private comparators)
          (only (smelt private hashes) default-hash hashes-end mix-hashes)
          (only (smelt private tables) by-eqv make-table table-hash-function))
  (export leaf-code leaf-key leaf-value make-leaf make-trie trie-combine trie-comparator trie-copy
          trie-find trie-fold trie-hash trie-locate trie-match trie-revise trie-search trie-size
          trie-store!)
  (begin
    (define-record-type trie
      (new-trie comparator hash-function root size mark)
      trie?
      (comparator trie-comparator)
      (hash-function trie-hash-function)
      (root trie-root set-trie-root!)
      (size trie-size set-trie-size!)
      ;; It is #f until the trie next has to make a branch.
      (mark trie-mark set-trie-mark!))

    (define-record-type leaf
      (make-leaf code key value)
      leaf?
      (code leaf-code)
      (key leaf-key)
      (value leaf-value))

    (define branch-width 16)
    (define bits-per-branch 4)

    (define (hash-function-for operation position comparator)
      (let ((given (comparator-hash-procedure (checked-comparator operation position comparator)))
            (same? (comparator-equality-predicate comparator)))
        ;; Keys that are compared by identity may be changed without harm.
        (cond ((and (eq? same? eq?) (eq? given default-hash)) #f)
              ((and (eq? same? eqv?) (or (not given) (eq? given default-hash)))
               (lambda (key) (%hash-with by-eqv key)))
              (given)
              ((memq same? (list eq? eqv? equal? string=? string-ci=?))
               (table-hash-function (make-table same? #f)))
              (else (%fail-argument operation position "a hashable comparator" comparator)))))

    (define (make-trie operation position comparator)
      (new-trie comparator (hash-function-for operation position comparator) #f 0 #f))

    (define (shared-root trie)
      (set-trie-mark! trie #f)
      (trie-root trie))

    (define (trie-with trie root size)
      (new-trie (trie-comparator trie) (trie-hash-function trie) root size #f))

    (define (trie-copy trie) (trie-with trie (shared-root trie) (trie-size trie)))

    ;;; Searching. Each of these gives a leaf, or #f.

    (define (key-code operation trie key)
      (let* ((hash-function (trie-hash-function trie))
             (code (if hash-function (hash-function key) (%hash-by-identity key))))
        (cond ((%fixnum? code) code)
              ((exact-integer? code) (%hash code))
              (else (error (string-append (symbol->string operation)
                                          ": a hash function must return an exact integer, got")
                           code)))))

    (define (next-bits code) (fxarithmetic-shift-right code bits-per-branch))
    (define (branch-index bits) (%fxand bits (- branch-width 1)))

    (define (find-with-code trie code key)
      (define (matches? leaf)
        (and (eq? (leaf-code leaf) code)
             (or (eq? (leaf-key leaf) key)
                 ((comparator-equality-predicate (trie-comparator trie)) (leaf-key leaf) key))))
      (let descend ((node (trie-root trie)) (bits code))
        (cond ((vector? node) (descend (vector-ref node (branch-index bits)) (next-bits bits)))
              ((leaf? node) (and (matches? node) node))
              (else (search-node matches? node)))))

    (define (trie-find operation trie key)
      (and (valid-key? (trie-comparator trie) key)
           (find-with-code trie (key-code operation trie key) key)))

    ;; For a key that may be about to be added. Its code is a second result.
    (define (trie-locate operation trie key)
      (check-key operation (trie-comparator trie) key)
      (let ((code (key-code operation trie key)))
        (values (find-with-code trie code key) code)))

    ;; For the key of a leaf from a trie with the same comparator.
    (define (trie-match trie leaf) (find-with-code trie (leaf-code leaf) (leaf-key leaf)))

    (define (search-node wanted? node)
      (let walk ((node node))
        (cond ((leaf? node) (and (wanted? node) node))
              ((vector? node)
               (let loop ((index 0))
                 (and (< index branch-width)
                      (let ((child (vector-ref node index)))
                        (or (and child (walk child)) (loop (+ index 1)))))))
              (else (and (pair? node) (or (walk (car node)) (walk (cdr node))))))))

    ;; This and `trie-fold` see the trie as it was when they started.
    (define (trie-search wanted? trie) (search-node wanted? (shared-root trie)))

    ;; Most places in a branch are empty, and a loop would spend more on counting than on testing
    ;; them. So each place has a test of its own.
    (define-syntax fold-children
      (syntax-rules ()
        ((_ walk seed branch index ...)
         (let* ((result seed)
                (result (let ((child (vector-ref branch index)))
                          (if child (walk child result) result)))
                ...)
           result))))

    (define (trie-fold step seed trie)
      (let walk ((node (shared-root trie)) (result seed))
        (cond ((leaf? node) (step node result))
              ((vector? node)
               (fold-children walk result node 15 14 13 12 11 10 9 8 7 6 5 4 3 2 1 0))
              ((pair? node) (walk (cdr node) (walk (car node) result)))
              (else result))))

    ;;; Changing

    (define (empty-branch mark) (vector #f #f #f #f #f #f #f #f #f #f #f #f #f #f #f #f mark))

    (define (own-branch branch mark)
      (if (eq? (vector-ref branch branch-width) mark)
          branch
          (let ((copy (vector-copy branch)))
            (vector-set! copy branch-width mark)
            copy)))

    ;; A branch that holds only one hash code is replaced by what it holds.
    (define (collapsed branch)
      (let loop ((index 0) (only #f))
        (if (< index branch-width)
            (let ((child (vector-ref branch index)))
              (cond ((not child) (loop (+ index 1) only))
                    ((or only (vector? child)) branch)
                    (else (loop (+ index 1) child))))
            only)))

    (define (revised-collisions node old new)
      (let ((leaves (let loop ((rest (if (pair? node) node (list node))))
                      (cond ((null? rest) (if new (list new) '()))
                            ((eq? (car rest) old) (loop (cdr rest)))
                            (else (cons (car rest) (loop (cdr rest))))))))
        (if (null? (cdr leaves)) (car leaves) leaves)))

    ;; `shift` is the number of bits that the branches above `node` have used.
    (define (stored node mark code shift old new)
      (cond ((vector? node)
             (let* ((index (branch-index (fxarithmetic-shift-right code shift)))
                    (child (vector-ref node index))
                    (changed (stored child mark code (%fx+ shift bits-per-branch) old new)))
               (if (eq? changed child)
                   node
                   (let ((branch (own-branch node mark)))
                     (vector-set! branch index changed)
                     (if (or new (vector? changed)) branch (collapsed branch))))))
            ((eq? node old) new)
            (else
             (let ((other-code (leaf-code (if (pair? node) (car node) node))))
               (if (eq? other-code code)
                   (revised-collisions node old new)
                   (let ((branch (empty-branch mark)))
                     (vector-set! branch (branch-index (fxarithmetic-shift-right other-code shift))
                                  node)
                     (stored branch mark code shift old new)))))))

    ;; Puts the leaf `new` in place of `old`, which a search for the same key has just given. Either
    ;; may be #f. None of the program's procedures is called.
    (define (trie-store! trie old new)
      (unless (eq? old new)
        (unless (trie-mark trie) (set-trie-mark! trie (list 'mark)))
        (let ((root (stored (trie-root trie) (trie-mark trie) (leaf-code (or old new)) 0 old new)))
          (unless (eq? root (trie-root trie)) (set-trie-root! trie root)))
        (set-trie-size! trie (%fx+ (trie-size trie) (cond ((not old) 1) (new 0) (else -1))))))

    ;;; Whole tries

    ;; A new trie with (revise leaf) for each leaf, unless that is #f. The leaves wait in a list,
    ;; since `revise` may return twice.
    (define (trie-revise revise trie)
      (let* ((leaves (trie-fold (lambda (leaf leaves)
                                  (let ((new (revise leaf))) (if new (cons new leaves) leaves)))
                                '()
                                trie))
             (result (trie-with trie #f 0)))
        (for-each (lambda (leaf) (trie-store! result #f leaf)) leaves)
        result))

    ;; A new trie from two with the same comparator. The flags say whether it keeps the keys that
    ;; are only in the first, and only in the second. For a key in both it has (choose first-leaf
    ;; second-leaf), unless that is #f. Only the smaller trie is walked.
    (define (trie-combine first second first-only? second-only? choose)
      (let ((result (if (< (trie-size first) (trie-size second))
                        (combine-with-smaller second first second-only? first-only?
                                              (lambda (large small) (choose small large)))
                        (combine-with-smaller first second first-only? second-only? choose))))
        (trie-with first (trie-root result) (trie-size result))))

    (define (combine-with-smaller large small large-only? small-only? choose)
      (trie-fold (lambda (leaf result)
                   (let ((match (trie-match large leaf)))
                     (trie-store! result (and large-only? match)
                                  (if match (choose match leaf) (and small-only? leaf)))
                     result))
                 (if large-only? (trie-copy large) (trie-with large #f 0))
                 small))

    ;; A hash of the keys and values that does not depend on their order.
    (define (trie-hash hash-value trie)
      (trie-fold (lambda (leaf sum)
                   (modulo (+ sum (%hash (mix-hashes (leaf-code leaf)
                                                     (hash-value (leaf-value leaf)))))
                           hashes-end))
                 0
                 trie))))
