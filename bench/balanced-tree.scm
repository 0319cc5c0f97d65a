;; A persistent AVL tree with a comparison as a parameter, under insertions, look-ups and deletions.
;; arguments: 1500000
;; interpreted arguments: 200000
;; peer: peers/twins/balanced-tree.c -O2
(import (scheme base) (scheme write) (scheme process-context))

(define-record-type node (make-node key value left right height) node?
  (key key) (value value) (left left) (right right) (height node-height))

(define empty #f)
(define (height tree) (if tree (node-height tree) 0))
(define (join k v l r) (make-node k v l r (+ 1 (max (height l) (height r)))))
(define (with-children tree l r) (join (key tree) (value tree) l r))

(define (rotate-left tree)
  (let ((r (right tree)))
    (with-children r (with-children tree (left tree) (left r)) (right r))))
(define (rotate-right tree)
  (let ((l (left tree)))
    (with-children l (left l) (with-children tree (right l) (right tree)))))
(define (lean tree) (- (height (right tree)) (height (left tree))))

(define (rebalance tree l r)
  (case (- (height r) (height l))
    ((2) (rotate-left (with-children tree l (if (negative? (lean r)) (rotate-right r) r))))
    ((-2) (rotate-right (with-children tree (if (positive? (lean l)) (rotate-left l) l) r)))
    (else (with-children tree l r))))

(define (insert less? tree k v)
  (cond ((not tree) (join k v empty empty))
        ((less? k (key tree)) (rebalance tree (insert less? (left tree) k v) (right tree)))
        ((less? (key tree) k) (rebalance tree (left tree) (insert less? (right tree) k v)))
        (else (join k v (left tree) (right tree)))))

(define (lookup less? tree k default)
  (cond ((not tree) default)
        ((less? k (key tree)) (lookup less? (left tree) k default))
        ((less? (key tree) k) (lookup less? (right tree) k default))
        (else (value tree))))

;; Returns the least node, and the tree without it.
(define (split-least tree)
  (if (left tree)
      (let-values (((least rest) (split-least (left tree))))
        (values least (rebalance tree rest (right tree))))
      (values tree (right tree))))

(define (delete less? tree k)
  (cond ((not tree) empty)
        ((less? k (key tree)) (rebalance tree (delete less? (left tree) k) (right tree)))
        ((less? (key tree) k) (rebalance tree (left tree) (delete less? (right tree) k)))
        ((not (right tree)) (left tree))
        (else (let-values (((least rest) (split-least (right tree))))
                (rebalance least (left tree) rest)))))

(define (fold-tree combine seed tree)
  (if tree
      (fold-tree combine
                 (combine (key tree) (value tree) (fold-tree combine seed (left tree)))
                 (right tree))
      seed))

(define (churn steps)
  (let loop ((step 0) (seed 42) (tree empty))
    (if (= step steps)
        tree
        (let ((k (modulo (quotient seed 8) 50000)))
          (loop (+ step 1)
                (modulo (* seed 48271) 2147483647)
                (if (< (modulo seed 8) 2)
                    (delete < tree k)
                    (insert < tree k (+ 1 (lookup < tree k 0)))))))))

(define by-number (churn (string->number (cadr (command-line)))))
(define by-name
  (fold-tree (lambda (k v tree) (insert string<? tree (number->string k) v)) empty by-number))

(for-each (lambda (tree)
            (display (list (height tree)
                           (fold-tree (lambda (k v count) (+ count 1)) 0 tree)
                           (fold-tree (lambda (k v sum) (modulo (+ (* sum 31) v) 65521)) 0 tree)))
            (newline))
          (list by-number by-name))
