;; SRFI 113, sets and bags. One template has what they have in common.
(define-library (srfi 113)
  (import (smelt private sets))
  (include-template "sets" "bag")
  (export bag-sum bag-sum! bag-product bag-product! bag-unique-size bag-element-count
          bag-for-each-unique bag-fold-unique bag-increment! bag-decrement! bag->set set->bag
          set->bag! bag->alist alist->bag set set-unfold set? set-contains? set-empty? set-disjoint?
          set-member set-element-comparator set-adjoin set-adjoin! set-replace set-replace!
          set-delete set-delete! set-delete-all set-delete-all! set-search! set-find set-count
          set-any? set-every? set-map set-for-each set-fold set-filter set-filter! set-remove
          set-remove! set-partition set-partition! set-copy set->list list->set list->set! set=?
          set<? set>? set<=? set>=? set-union set-intersection set-difference set-xor set-union!
          set-intersection! set-difference! set-xor! set-comparator set-size)
  (begin
    (define (limited count) count)
    (define (count-in leaf) (leaf-value leaf))
    (define (size-of trie) (trie-fold (lambda (leaf size) (+ size (leaf-value leaf))) 0 trie))

    (define bag-sum (combiner 'bag-sum + copied))
    (define bag-sum! (combiner 'bag-sum! + itself))

    (define (multiplied operation factor bag)
      (check-count operation 1 factor)
      (trie-revise (lambda (leaf) (counted leaf (* factor (leaf-value leaf))))
                   (checked operation 2 bag)))

    (define (bag-product factor bag) (new-bag (multiplied 'bag-product factor bag)))
    (define (bag-product! factor bag) (with-trie! bag (multiplied 'bag-product! factor bag)))

    (define (bag-unique-size bag) (trie-size (checked 'bag-unique-size 1 bag)))

    (define (bag-element-count bag element)
      (let ((leaf (look-up 'bag-element-count bag element))) (if leaf (leaf-value leaf) 0)))

    (define (fold-unique step seed trie)
      (trie-fold (lambda (leaf result) (step (leaf-key leaf) (leaf-value leaf) result)) seed trie))

    (define (bag-fold-unique step seed bag)
      (fold-unique step seed (checked-after 'bag-fold-unique step 3 bag)))

    (define (bag-for-each-unique visit bag)
      (fold-unique (lambda (element count nothing) (visit element count) nothing)
                   (if #f #f)
                   (checked-after 'bag-for-each-unique visit 2 bag)))

    (define (change-count! operation bag element sign count)
      (check-argument operation 3 exact-integer? "an exact integer" count)
      (add! operation (itself operation 1 bag) element (* sign count)))

    (define (bag-increment! bag element count) (change-count! 'bag-increment! bag element 1 count))
    (define (bag-decrement! bag element count) (change-count! 'bag-decrement! bag element -1 count))

    (define (bag->set bag)
      (new-set (trie-revise (lambda (leaf) (counted leaf 1)) (checked 'bag->set 1 bag))))

    (define (set->bag set) (new-bag (trie-copy (checked-set 'set->bag 1 set))))

    (define (set->bag! bag set)
      (combine! 'set->bag! + (itself 'set->bag! 1 bag)
                (list (new-bag (checked-set 'set->bag! 2 set)))))

    (define (bag->alist bag)
      (fold-unique (lambda (element count result) (cons (cons element count) result))
                   '()
                   (checked 'bag->alist 1 bag)))

    (define (alist->bag comparator entries)
      (check-entries 'alist->bag 2 entries)
      (change-each! 'alist->bag
                    (lambda (operation bag entry)
                      (unless (and (exact-integer? (cdr entry)) (>= (cdr entry) 0))
                        (%fail-argument operation 2 "a list of elements with counts" entry))
                      (add! operation bag (car entry) (cdr entry)))
                    (empty 'alist->bag 1 comparator)
                    entries))))
