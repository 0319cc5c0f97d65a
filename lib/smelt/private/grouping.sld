;; Folds elements into a hash table by their keys, for `seq-group-by`.
;;
;; The table is changed in place until a continuation is captured. Since that may come back any
;; number of times, the table then stays as it is, and the changes go into a tree that is never
;; changed either. They are applied to a copy at the end.
(define-library (smelt private grouping)
  (import (scheme base) (only (smelt primitives) %can-capture?) (smelt private filling)
          (smelt private tables))
  (export group-by)
  (begin
    ;; A tree from numbers to items is #f, or a vector of two branches and the item for 0.
    (define (tree-ref tree number)
      (cond ((not tree) #f)
            ((= number 0) (vector-ref tree 2))
            (else (tree-ref (vector-ref tree (remainder number 2)) (quotient (- number 1) 2)))))

    (define (tree-with tree number item)
      (let ((node (if tree (vector-copy tree) (make-vector 3 #f))) (side (remainder number 2)))
        (if (= number 0)
            (vector-set! node 2 item)
            (vector-set! node side
                         (tree-with (vector-ref node side) (quotient (- number 1) 2) item)))
        node))

    (define (value-of table key default)
      (let ((position (table-position 'seq-group-by table key)))
        (if (< position 0) default (table-value-at table position))))

    ;; `numbers` is a table that only grows, and gives each key its place in the tree.
    (define (number-of numbers key)
      (or (value-of numbers key #f)
          (let ((number (table-count numbers)))
            (table-set! 'seq-group-by numbers key number)
            number)))

    (define (with-changes table numbers changes)
      (let ((copy (table-copy table)))
        (do ((number 0 (+ number 1))) ((= number (table-count numbers)) copy)
          (let ((entry (tree-ref changes number)))
            (when entry (table-set! 'seq-group-by copy (car entry) (cdr entry)))))))

    ;; (fold add changes) must call (add element changes) on each element.
    (define (group-by key-of step seed fold)
      (let* ((table (make-equal-table))
             (numbers (and (%can-capture?) (make-equal-table)))
             (mark (capture-mark))
             (changes
              (fold (lambda (element changes)
                      (let* ((key (key-of element))
                             (position (table-position 'seq-group-by table key))
                             (entry (and changes (tree-ref changes (number-of numbers key))))
                             (value (step element
                                          (cond (entry (cdr entry))
                                                ((< position 0) seed)
                                                (else (table-value-at table position))))))
                        (if (captured-since? mark)
                            (tree-with changes (number-of numbers key) (cons key value))
                            (begin (table-store! table position key value) #f))))
                    #f)))
        (if (captured-since? mark) (with-changes table numbers changes) table)))))
