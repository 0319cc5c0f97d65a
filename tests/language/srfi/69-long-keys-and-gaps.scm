;; The work that tables do is counted in calls of their procedures.
; except: stress
;; Collecting at every step would make the long keys take minutes.
(import (scheme base) (scheme write) (srfi 1) (srfi 69)
        (only (srfi 125) hash-table-find hash-table-clear!))
(include "../syntax/support/show.scm")

(define (different-hashes key-of) (length (delete-duplicates (map hash (map key-of (iota 50))))))
(define (nested depth wrap core) (if (= depth 0) core (nested (- depth 1) wrap (wrap core))))
(define (doubled tree) (cons tree tree))
(define makers
  (list (lambda (n) (let ((grid (make-vector 6400 0))) (vector-set! grid (- 6399 n) 1) grid))
        (lambda (n) (append (make-list 5000 'same) (list n)))
        (lambda (n) (append (make-list 5000 "same") (vector n)))
        (lambda (n) (nested 100 list n))
        (lambda (n) (nested 20000 vector (number->string n)))
        (lambda (n) (list (nested 200 doubled 0) n))))
(show (map different-hashes makers) (map (lambda (make) (= (hash (make 1)) (hash (make 1)))) makers))
; expect: ((50 50 50 50 50 50) (#t #t #t #t #t #t))

;; Equal data hashes alike however much of it is shared, and wherever its cycles close.
(define (tree depth) (if (= depth 0) 0 (cons (tree (- depth 1)) (tree (- depth 1)))))
(define (loop-through-cars length)
  (let ((inner (list 0)))
    (set-car! inner (nested (- length 1) list inner))
    inner))
(define (with-cycle . cycle) (append (iota 5000) (apply circular-list cycle)))
(show (= (hash (tree 14)) (hash (nested 14 doubled 0)))
      (= (hash (loop-through-cars 1)) (hash (loop-through-cars 1000)))
      (= (hash (with-cycle 1 2)) (hash (with-cycle 1 2 1 2))))
; expect: (#t #t #t)

;; A hash function of the program's own is used, whatever the equivalence.
(define (hash-calls same? key)
  (let* ((calls 0) (table (make-hash-table same? (lambda (key) (set! calls (+ calls 1)) 7))))
    (hash-table-set! table key 'found)
    (let ((value (hash-table-ref table key))) (list value calls))))
(show (hash-calls equal? '(1)) (hash-calls eqv? 1.5) (hash-calls eq? 'a) (hash-calls string=? "a"))
; expect: ((found 2) (found 2) (found 2) (found 2))

;; These would each take 10^11 steps if gaps were scanned again.
(define size 500000)
(define (full-table)
  (let ((table (make-hash-table eqv?)))
    (do ((key 0 (+ key 1))) ((= key size) table) (hash-table-set! table key key))))
(define (drain! table wanted?)
  (do ((count 0 (+ count 1))
       (key #t (hash-table-find (lambda (key value) (and (wanted? key) key)) table (lambda () #f))))
      ((not key) (list count (hash-table->alist table)))
    (hash-table-delete! table key)))
(define sparse (full-table))
(show (drain! (full-table) number?) (drain! sparse (lambda (key) (< 0 key (- size 1)))))
; expect: ((500001 ()) (499999 ((0 . 0) (499999 . 499999))))
(show (do ((round 0 (+ round 1)) (sum 0 (hash-table-fold sparse (lambda (k v sum) (+ sum 1)) sum)))
          ((= round size) sum))
      (do ((round 0 (+ round 1)) (sum 0 (+ sum (hash-table-size (hash-table-copy sparse)))))
          ((= round 100000) sum)))
; expect: (1000000 200000)

;; A walk sees deletions and new values even after additions have made the table grow.
(define table (alist->hash-table '((a . 1) (b . 2) (c . 3))))
(show (hash-table-fold table
                       (lambda (key value seen)
                         (when (eq? key 'a)
                           (for-each (lambda (n) (hash-table-set! table n n)) (iota 100))
                           (hash-table-delete! table 'b)
                           (hash-table-set! table 'c 30))
                         (cons (cons key value) seen))
                       '()))
; expect: (((c . 30) (a . 1)))
