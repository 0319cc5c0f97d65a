(import (scheme base) (scheme write) (scheme cxr) (srfi 1))
(include "../syntax/support/show.scm")
(define-syntax all (syntax-rules () ((_ call) (call-with-values (lambda () call) list))))

(show (iota 3) (iota 2 1) (iota 3 0 1/2) (cons* 1 2 3 '(4)) (list-tabulate 3 -))
; expect: ((0 1 2) (1 2) (0 1/2 1) (1 2 3 4) (0 -1 -2))
(show (map (lambda (x) (list (proper-list? x) (dotted-list? x) (circular-list? x)))
           (list '() 5 '(1 2 . 3) (circular-list 1) (cons 0 (circular-list 1 2 3)))))
; expect: (((#t #f #f) (#f #t #f) (#f #t #f) (#f #f #t) (#f #f #t)))
(show (take-right '(1 2 3 . d) 2) (drop-right '(1 2 3 . d) 0) (all (split-at! (iota 3) 1))
      (length+ (circular-list 1)) (append! (list 1) '() (list 2) 3) (concatenate '((1) () (2))))
; expect: ((2 3 . d) (1 2 3) ((0) (1 2)) #f (1 2 . 3) (1 2))

;; One list, two and more take different clauses, and the shortest list decides.
(show (fold cons* '() '(a b) '(1 2 3)) (fold-right cons* '() '(a b) '(1 2) (circular-list 0))
      (count < '(1 5) '(2 2)) (list-index = '(1 2) '(0 2) '(2 2)) (reduce - 0 '(1 2 3 4))
      (filter-map (lambda (x) (and (odd? x) (- x))) '(1 2 3)) (append-map list '(1 2) '(a b)))
; expect: ((b 2 a 1) (a 1 0 b 2 0) 1 1 2 (-1 -3) (1 a 2 b))
(show (any memq '(a b) '((c) (b))) (every + '(1 2) '(3 4) '(5 6)) (every odd? '())
      (pair-fold (lambda (pair tail) (set-cdr! pair tail) pair) '() (iota 3))
      (all (partition odd? (iota 5))) (all (span even? '(2 3 4))) (remove! odd? (iota 5 1)))
; expect: ((b) 12 #t (2 1 0) ((1 3) (0 2 4)) ((2) (3 4)) (2 4))
(show (delete 2 '(1 2 3) <) (delete-duplicates '(a b a c b)) (lset-adjoin eq? '(a b) 'a 'c)
      (lset-union eq? '(a b) '(b c d)) (lset-xor eq? '(a b) '(b c)) (lset= eq? '(a b) '(b a b))
      (list= = '(1) '(1.0) '(1 2)) (unfold null? car cdr '(1 2) (lambda (end) 'tail)))
; expect: ((1 2) (a b c) (c a b) (d c a b) (a c) #t #f (1 2 . tail))

(filter (lambda (x) (display x) #t) '(1 2 3))
(newline) ; expect: 123

(show-error (fold + 0 '(1) '(2 . 3) 4)) ; expect: fold: argument 5 must be a proper list, got 4
(show-error (filter odd? '(1 . 2))) ; expect: filter: argument 2 must be a proper list, got 2
(show-error (any 5 '())) ; expect: any: argument 1 must be a procedure, got 5
(show-error (take '(1) 2)) ; expect: take: argument 2 must be an index within the list, got 2
(show-error (third '(1))) ; expect: third: argument 1 must be a list that is long enough, got (1)
(show-error (iota -1)) ; expect: iota: argument 1 must be an exact non-negative integer, got -1

;; The results of the linear-update procedures, and whether they are made of the argument's pairs.
(define (reusing operate original)
  (let* ((argument (list-copy original))
         (pairs (pair-fold cons '() argument))
         (results (all (operate argument))))
    (cons (every (lambda (result) (lset<= eq? (pair-fold cons '() result) pairs)) results) results)))

(show (map (lambda (operate) (reusing (lambda (list) (operate even? list)) '(2 4 5 6 7)))
           (list partition! span! break! take-while!)))
; expect: (((#t (2 4 6) (5 7)) (#t (2 4) (5 6 7)) (#t () (2 4 5 6 7)) (#t (2 4))))
(show (reusing (lambda (list) (span! even? list)) '(2)) (all (partition! even? '()))
      (reusing (lambda (list) (delete-duplicates! list <)) '(2 3 1 2 0))
      (reusing (lambda (list) (alist-delete! 1 list)) '((1 . a) (2 . b) (1 . c))))
; expect: ((#t (2) ()) (() ()) (#t (2 1 0)) (#t ((2 . b))))
(show-error (append! (cons 1 2) (list 3)))
; expect: append!: argument 1 must be a proper list, got 2

(show (iota (floor 3.5)) (iota 2.0 1 2)) ; expect: ((0 1 2) (1 3))
(show-error (iota 2.5)) ; expect: iota: argument 1 must be an exact non-negative integer, got 2.5
