;; A gigabyte of live data that is replaced three times over. A table holds search trees of
;; records, and each tree in turn gives way to a new edition of itself.
;; arguments: 1024 3
;; interpreted arguments: 64 3
(import (scheme base) (scheme write) (scheme process-context))

(define-record-type node (make-node key entry left right) node?
  (key node-key)
  (entry node-entry)
  (left node-left)
  (right node-right))

;; A node and its entry take 64 bytes, so a tree of this many takes a megabyte.
(define tree-size 16384)

(define-record-type entry (make-entry stock price) entry?
  (stock entry-stock)
  (price entry-price))

(define (make-tree from to edition)
  (and (< from to)
       (let ((middle (quotient (+ from to) 2)))
         (make-node middle
                    (make-entry (modulo (+ middle edition) 100) (modulo (* middle 7) 1000))
                    (make-tree from middle edition)
                    (make-tree (+ middle 1) to edition)))))

(define (worth tree)
  (if tree
      (+ (worth (node-left tree))
         (* (entry-stock (node-entry tree)) (entry-price (node-entry tree)))
         (worth (node-right tree)))
      0))

(define (find-entry tree key)
  (cond ((= key (node-key tree)) (node-entry tree))
        ((< key (node-key tree)) (find-entry (node-left tree) key))
        (else (find-entry (node-right tree) key))))

(define (fill! table edition)
  (do ((index 0 (+ index 1))) ((= index (vector-length table)))
    (let ((from (* index tree-size)))
      (vector-set! table index (make-tree from (+ from tree-size) edition)))))

(define (total-worth table)
  (do ((index 0 (+ index 1))
       (total 0 (+ total (worth (vector-ref table index)))))
      ((= index (vector-length table)) total)))

(define (sampled-stock table)
  (let ((key-count (* (vector-length table) tree-size)))
    (do ((key 0 (+ key 997))
         (total 0 (+ total (entry-stock
                            (find-entry (vector-ref table (quotient key tree-size)) key)))))
        ((>= key key-count) total))))

(define table (make-vector (string->number (cadr (command-line))) #f))
(define replacements (string->number (car (cddr (command-line)))))

(do ((edition 0 (+ edition 1))) ((> edition replacements))
  (fill! table edition)
  (display (list (total-worth table) (sampled-stock table)))
  (newline))
