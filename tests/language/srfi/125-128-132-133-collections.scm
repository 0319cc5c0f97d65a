(import (scheme base) (scheme write) (srfi 1) (srfi 27) (srfi 69) (scheme hash-table)
        (scheme comparator) (scheme sort) (scheme vector))
(include "../syntax/support/show.scm")

;; Sorting is stable, and selection agrees with it, at each length and with many equal keys.
(define (key<? left right) (< (car left) (car right)))
(define (sorts? size)
  (let* ((items (list-tabulate size (lambda (index) (cons (random-integer 9) index))))
         (expected (append-map (lambda (key) (filter (lambda (item) (= (car item) key)) items))
                               (iota 9))))
    (and (equal? (list-sort key<? items) expected)
         (equal? (vector-sort key<? (list->vector items)) (list->vector expected))
         (= (car (vector-select! key<? (list->vector items) (quotient size 3)))
            (car (list-ref expected (quotient size 3)))))))
(show (every sorts? (iota 40 1)) (list-sort < '()) (list-merge! < (list 1 4) (list 2 3))
      (vector-merge < #(9 1 4) #(2 3) 1) (vector-find-median < #(4 1 2 8) 0)
      (vector-delete-neighbor-dups = #(1 1 2 2 1))
      (let ((v (vector 3 2 1 0))) (vector-sort! < v 1 3) v))
; expect: (#t () (1 2 3 4) #(1 2 3 4) 3 #(1 2 1) #(3 1 2 0))
(show-error (vector-sort < #(1 2) 1 3))
; expect: vector-sort: argument 4 must be an index in range, got 3
(show-error (list-sort '(2 1) <))
; expect: list-sort: argument 1 must be a procedure, got (2 1)

(show (vector-unfold-right (lambda (index seed) (values (cons index seed) (+ seed 1))) 2 0)
      (vector-fold-right (lambda (tail x y) (cons* x y tail)) '() #(1 2) #(a b c))
      (vector-index < #(3 1) #(2 2) #(1 3)) (vector-cumulate + 0 #(1 2 3)) (vector= = #(1) #(1.0))
      (vector-binary-search #(1 3 5) 5 -) (vector-append-subvectors #(a b) 1 2 #(c d) 0 1)
      (call-with-values (lambda () (vector-partition odd? #(1 2 3 4 6))) list))
; expect: (#((0 . 1) (1 . 0)) (1 a 2 b) 1 #(1 3 6) #t 2 #(b c) (#(1 3 2 4 6) 2))
(show-error (vector-count odd? #(1) '(2)))
; expect: vector-count: argument 3 must be a vector, got (2)

(define default (make-default-comparator))
(show (list-sort (comparator-ordering-predicate default) '(#(1) 2 b "a" +nan.0 (1 2) 1.5 #t (1) ()))
      (=? default '(1 #(2)) '(1.0 #(2.0))) (comparator-if<=> "a" "b" 'less 'same 'greater)
      (<? (make-list-comparator default list? null? car cdr) '() '(1) '(1 0) '(2)))
; expect: ((() (1) (1 2) #t "a" b 1.5 2 +nan.0 #(1)) #t less #t)
(show-error (hash-table 'kind))
; expect: hash-table: argument 1 must be a procedure or a hashable comparator, got kind

;; SRFIs 69 and 125 share their tables and their procedures.
(define table (hash-table default 1 'a '(2) 'b 3 'c))
(hash-table-update! table 1.0 list (lambda () 'absent) vector)
(show (hash-table-fold table cons* '()) (hash-table-fold cons* '() table))
; expect: ((3 c (2) b 1 (#(a))) (3 c (2) b 1 (#(a))))
(show (hash-table-delete! table '(2.0) 4))
; expect: (1)
(show (hash-table->alist (hash-table-xor! table (alist->hash-table '((3 . x) (5 . y))))))
; expect: (((1 #(a)) (5 . y)))
(show (call-with-values (lambda () (hash-table-pop! table)) list))
; expect: ((5 y))
(show (hash-table-find (lambda (key value) value) table list) (hash-table=? default table table))
; expect: ((#(a)) #t)
(show (hash-table->alist (hash-table-map length (make-eqv-comparator) table)))
; expect: (((1 . 1)))
(hash-table-clear! table)
(show (hash-table-intern! table 'k list) (hash-table-size table))
; expect: (() 1)
(show-error (hash-table-set! table 'key))
; expect: hash-table-set!: each key needs a value, got (key)

;; The second stream starts at the published state of MRG32k3a, and a restored state repeats itself.
(define source (make-random-source))
(define draw (random-source-make-integers source))
(random-source-pseudo-randomize! source 1 0)
(define state (random-source-state-ref source))
(define big (draw (expt 10 30)))
(random-source-state-set! source state)
(show state (= big (draw (expt 10 30))) (< (expt 10 20) big (expt 10 30)) (< 0 (random-real) 1))
; expect: ((mrg32k3a 2968912127 1366884236 3692455944 475798818 4161675175 335948734) #t #t #t)
(show-error (random-integer 0))
; expect: random-integer: argument 1 must be an exact positive integer, got 0
(show-error (hash-table (make-default-comparator) 1 'a 1 'b))
; expect: hash-table: a key is given twice in (1 a 1 b)

;; Sorted input is compared once through, and the result is still a copy.
(let* ((sorted (list->vector (iota 100)))
       (comparisons 0)
       (result (vector-sort (lambda (a b) (set! comparisons (+ comparisons 1)) (< a b)) sorted)))
  (show comparisons (equal? result sorted) (eq? result sorted) (list-sort < '(1 2 3 4 5 6 7 0))))
; expect: (99 #t #f (0 1 2 3 4 5 6 7))

;; Neighbouring keys are kept together in a table, but a program sees their hashes spread out.
(show (> (length (delete-duplicates (map (lambda (n) (hash n 256)) (iota 64)))) 32)) ; expect: (#t)

(let ((table (hash-table (make-comparator real? = < number-hash) +nan.0 'lost)))
  (show-error (hash-table-pop! table)))
; expect: hash-table-pop!: this key has been changed, or does not equal itself: +nan.0
