(import (scheme base) (scheme char) (scheme write) (srfi 1) (srfi 128) (srfi 132) (scheme set)
        (scheme mapping) (scheme mapping hash))
(include "../syntax/support/show.scm" "support/model.scm")

;; Many keys share a hash code, and the codes differ only in high bits, or in their sign.
(define colliding (make-comparator integer? = < (lambda (key) (* 256 (- (quotient key 3) 8)))))
(define (sorted entries) (list-sort (lambda (left right) (< (car left) (car right))) entries))
(define (absent-from entries) (lambda (entry) (not (assv (car entry) entries))))

;; A version is a mapping, a hashmap and the association list that they should equal.
(define (map-step version other)
  (let ((key (below 60)) (value (below 9)) (tree (car version)) (trie (cadr version))
        (model (third version)))
    (define (combined for-trees for-tries expected)
      (list (for-trees tree (car other)) (for-tries trie (cadr other)) expected))
    (define (keep? key old) (not (= old value)))
    (let ((next (case (below 16)
                  ((0) (combined mapping-union hashmap-union
                                 (append model (filter (absent-from model) (third other)))))
                  ((1) (combined mapping-intersection hashmap-intersection
                                 (remove (absent-from (third other)) model)))
                  ((2) (combined mapping-xor hashmap-xor
                                 (append (filter (absent-from (third other)) model)
                                         (filter (absent-from model) (third other)))))
                  ((3) (list (mapping-filter keep? tree) (hashmap-filter keep? trie)
                             (remove (lambda (entry) (= (cdr entry) value)) model)))
                  ((4 5 6) (list (mapping-delete tree key) (hashmap-delete trie key)
                                 (alist-delete key model)))
                  (else (list (mapping-set tree key value) (hashmap-set trie key value)
                              (alist-cons key value (alist-delete key model)))))))
      (agree 'contents (list (mapping->alist tree) (sorted (hashmap->alist trie)))
             (make-list 2 (sorted model)))
      (agree 'size (list (mapping-size tree) (hashmap-size trie)) (make-list 2 (length model)))
      (agree 'ref (list (mapping-ref/default tree key #f) (hashmap-ref/default trie key #f))
             (make-list 2 (cond ((assv key model) => cdr) (else #f))))
      (agree 'split (map mapping-keys (all-values (mapping-split tree key)))
             (map (lambda (holds?) (filter (lambda (each) (holds? each key)) (mapping-keys tree)))
                  (list < <= = >= >)))
      next)))

(show (grow-versions 150 (list (mapping colliding) (hashmap colliding) '()) map-step))
; expect: (150)

;; A version is a bag and its elements. A copy is changed in place, which must spare the original.
(define (bag-step version other)
  (let* ((key (below 40)) (copy (bag-copy (car version))) (model (cdr version)))
    (define (tally elements key) (count (lambda (each) (= each key)) elements))
    (define (by-counts count-of)
      (append-map (lambda (key)
                    (make-list (count-of (tally model key) (tally (cdr other) key)) key))
                  (iota 40)))
    (agree 'bag (list-sort < (bag->list copy)) (list-sort < model))
    (agree 'set (set-size (bag->set copy)) (length (delete-duplicates model)))
    (case (below 16)
      ((0) (cons (bag-union! copy (car other)) (by-counts max)))
      ((1) (cons (bag-intersection! copy (car other)) (by-counts min)))
      ((2) (cons (bag-xor! copy (car other)) (by-counts (lambda (a b) (abs (- a b))))))
      ((3 4 5 6) (cons (bag-decrement! copy key 1000) (delete key model)))
      (else (cons (bag-adjoin! copy key (- 39 key)) (cons* key (- 39 key) model))))))

(show (grow-versions 100 (list (bag colliding)) bag-step)) ; expect: (100)

;; Keys that arrive in order leave the tree shallow.
(define comparisons 0)
(define counting
  (make-comparator #t = (lambda (a b) (set! comparisons (+ comparisons 1)) (< a b)) #f))
(let ((large (fold (lambda (key map) (mapping-set map key key)) (mapping counting) (iota 500))))
  (set! comparisons 0)
  (show (mapping-ref large 0) (mapping-ref large 499) (< comparisons 36))) ; expect: (0 499 #t)

(define letters (mapping default-comparator 'b 2 'a 1 'c 3 'a 9))
(show (mapping->alist (mapping-update letters 'z - (lambda () 5)))
      (mapping-key-successor letters 'a list) (mapping-key-predecessor letters 'a list)
      (cdr (all-values (mapping-pop letters))) (all-values (mapping-max-entry letters))
      (mapping-fold/reverse (lambda (key value keys) (cons key keys)) '() letters)
      (mapping<? default-comparator (mapping-delete letters 'a) letters)
      (mapping-size (mapping default-comparator letters 1 (mapping-set letters 'a 1) 2)))
; expect: (((a . 1) (b . 2) (c . 3) (z . -5)) b () (a 1) (c 3) (a b c) #t 1)

(define words (set string-ci-comparator "One" "one" "two"))
(show (set-member words "ONE" #f) (set-contains? words 1) (set-size (set-adjoin words "three"))
      (set-size words) (set-size (set set-comparator words (set-replace words "TWO")))
      (bag->alist (bag-delete (bag-product 3 (bag eq-comparator 'x)) 'x))
      (set->list (set-map default-comparator string-length words)))
; expect: ("One" #f 3 2 1 ((x . 2)) (3))

;; A key that is compared by identity may be changed.
(define (survives-change? comparator)
  (let* ((key (list 1)) (keys (set comparator key)) (table (hashmap comparator key 0)))
    (set-car! key 2)
    (and (set-contains? keys key) (hashmap-contains? table key))))
(show (map survives-change? (list eq-comparator eqv-comparator (make-comparator #t eqv? #f #f)))
      (set-size (set eqv-comparator (expt 10 30) (* (expt 10 15) (expt 10 15)) 1e30)))
; expect: ((#t #t #t) 2)

(show-error (mapping-ref letters 'z))
; expect: mapping-ref: argument 2 must be a key of the mapping, got z
(show-error (hashmap-size letters))
; expect: hashmap-size: argument 1 must be a hashmap, got #<mapping>
(show-error (hashmap counting))
; expect: hashmap: argument 1 must be a hashable comparator, got #<comparator>
(show-error (mapping-set letters 'a)) ; expect: mapping-set: this key has no value: a
(show-error (mapping-catenate default-comparator letters 'b 0 (mapping default-comparator)))
; expect: mapping-catenate: argument 3 must be a key between those of the two mappings, got b
(show-error (set-adjoin! words 1)) ; expect: set-adjoin!: the comparator's type test is false of 1
(show-error (set-union words (set colliding)))
; expect: set-union: argument 2 must be a collection with the same comparator, got #<set>
