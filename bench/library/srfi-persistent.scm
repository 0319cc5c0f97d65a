;; The SRFIs on mappings, sets, deques, queues and immutable lists.
;; not for Chez: it has none of them
;; not for Guile: it has none of them
(import (scheme base) (scheme rlist) (smelt foreign) (srfi 113) (srfi 116) (srfi 117) (srfi 127)
        (srfi 128) (srfi 134) (srfi 146) (srfi 146 hash) (only (srfi 1) count fold))
(include "support/timing.scm")

(define by-default (make-default-comparator))
(define (with-each change start items) (fold (lambda (item all) (change all item)) start items))

(cases (size 10 100000)
       ((numbers (random-numbers size))
        (entries (map cons numbers numbers))
        (tree (alist->mapping by-default entries))
        (odd-tree (mapping-filter (lambda (key value) (odd? key)) tree))
        (trie (alist->hashmap by-default entries))
        (members (list->set by-default numbers))
        (odd-members (set-filter odd? members))
        (deque (list->ideque numbers))
        (indexed (list->rlist numbers))
        (frozen (list->ilist numbers)))
  ("hashmap-ref" (count (lambda (key) (hashmap-ref trie key)) numbers))
  ("hashmap-set"
   (hashmap-size (with-each (lambda (map key) (hashmap-set map key 0))
                            (hashmap by-default) numbers)))
  ("ideque, as a queue"
   (ideque-front (with-each (lambda (deque item) (ideque-remove-front (ideque-add-back deque item)))
                            deque numbers)))
  ("imap" (ifold + 0 (imap - frozen)))
  ("list-queue"
   (let ((queue (list-queue)))
     (for-each (lambda (item) (list-queue-add-back! queue item)) numbers)
     (sum-over (index size) (list-queue-remove-front! queue))))
  ("lseq-map" (lseq-length (lseq-map - numbers)))
  ("mapping-delete" (mapping-size (with-each mapping-delete tree numbers)))
  ("mapping-difference" (mapping-size (mapping-difference tree odd-tree)))
  ("mapping-ref" (count (lambda (key) (mapping-ref tree key)) numbers))
  ("mapping-set"
   (mapping-size (with-each (lambda (map key) (mapping-set map key 0))
                            (mapping by-default) numbers)))
  ("rlist-ref" (sum-over (index size) (rlist-ref indexed index)))
  ("set-adjoin" (set-size (with-each set-adjoin (set by-default) numbers)))
  ("set-adjoin!" (set-size (with-each set-adjoin! (set by-default) numbers)))
  ("set-contains?" (count (lambda (item) (set-contains? odd-members item)) numbers))
  ("set-intersection" (set-size (set-intersection members odd-members))))
