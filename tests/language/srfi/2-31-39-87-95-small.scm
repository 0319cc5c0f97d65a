(import (scheme base) (scheme write) (srfi 2) (srfi 31) (srfi 39) (srfi 87) (srfi 95))
(include "../syntax/support/show.scm")

;; A claw of `and-let*` may be any expression that cannot be taken for one of the other kinds.
(show (and-let* ((x 2) (< 1 x 3) #t "text" ((even? x))) x) (and-let* ((< 2 1 3)) 'no)
      (and-let* (5)) (call-with-values (lambda () (and-let* ((x 1) (y (values x 2))))) list))
; expect: (2 #f 5 (1 2))

(show ((rec (count n . sum) (if (= n 0) sum (apply count (- n 1) n sum))) 3)
      (let ((cycle (rec self (cons 1 (lambda () self))))) (eq? cycle ((cdr cycle)))))
; expect: ((1 2 3) #t)

(define radix (make-parameter 10))
(radix 2)
(show (radix) (parameterize ((radix 8)) (radix)) (case 3 ((3) => -) (else => list)))
; expect: (2 8 -3)

(define calls 0)
(define (counted key) (lambda (element) (set! calls (+ calls 1)) (key element)))

(show (sort '(3 1 2) <) (sort #(3 1 2) >) (sort "cab" char<?) (sort #u8(2 1) <) (sort '() <)
      (sort '("b" "a")) (sort '(2 1) < #f))
; expect: ((1 2 3) #(3 2 1) "abc" #u8(1 2) () ("a" "b") (1 2))
(show (sort '((1 . a) (0 . b) (1 . c) (0 . d)) < (counted car)) calls)
; expect: (((0 . b) (0 . d) (1 . a) (1 . c)) 4)
(define (rank element) (if (char? element) (char->integer element) element))
(for-each (lambda (sequence) (show (eq? sequence (sort! sequence > rank)) sequence))
          (list (list 1 3 2) (vector 1 3 2) (string #\a #\c #\b) (bytevector 1 2)))
; expect: (#t (3 2 1))
; expect: (#t #(3 2 1))
; expect: (#t "cba")
; expect: (#t #u8(2 1))
(show (sorted? '(1 1 2) <) (sorted? #(2 1) <) (sorted? "ab" char<?) (sorted? '(2 1) < -))
; expect: (#t #f #t #t)

(set! calls 0)
(let ((right (list 2 4)))
  (show (merge '(1 3) right <) (eq? (cdr right) (list-tail (merge '(1 3) right <) 3))
        (merge '((1 . a) (2 . a)) '((1 . b)) < (counted car)) calls))
; expect: ((1 2 3 4) #f ((1 . a) (1 . b) (2 . a)) 3)
(let* ((left (list 3 1)) (merged (merge! left (list 4 2) < -)))
  (show merged (eq? merged left) (merge! (list 2) (list 1) <) (merge! '() (list 1) < -)))
; expect: ((4 3 2 1) #t (1 2) (1))

(show-error (sort 5 <))
; expect: sort: argument 1 must be a list, a vector, a string or a bytevector, got 5
(show-error (sort! '() 5)) ; expect: sort!: argument 2 must be a procedure, got 5
(show-error (merge '() #() <)) ; expect: merge: argument 2 must be a proper list, got #()
