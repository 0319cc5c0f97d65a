;; The textbook names, imported by name.
(import (scheme base) (scheme lazy) (scheme write) (smelt classic))
(include "../syntax/support/show.scm")

(show nil null true false (1+ 1) (-1+ 1) (add1 2) (sub1 2) (inc 1.5) (dec 1/2) (cube 3)
      (identity 4) (false? 0))
; expect: (() () #t #f 2 0 3 1 2.5 -1/2 27 4 #f)
(show (map atom? '(a 1 () (a))) ((λ (x) (* x x)) 5) (exact-rational? 1/2) (exact-rational? .5)
      (floor->exact 2.5) (round->exact 3.5) (exact-nonnegative-integer? -1))
; expect: ((#t #t #f #f) 25 #t #f 2 4 #f)
(show-error (1+ 'a)) ; expect: 1+: argument 1 must be a number, got a

(show (random 1) (< -1 (random 10) 10) (exact-integer? (random (expt 10 30))) (< 0 (random 1.) 1)
      (let* ((before (runtime)) (after (runtime))) (<= before after)) (inexact? (real-time)))
; expect: (0 #t #t #t #t #t)
(show-error (random 0)) ; expect: random: argument 1 must be a positive number, got 0

;;; Lists, vectors, text and tables

(show (filter odd? (iota 5)) (reduce + 0 '(1 2)) (fold-left list 0 '(1 2))
      (fold-right list 0 '(1 2))
      (fold-left list 0 '(1 2) '(a b)) (reduce-left - 0 '(9 2 3)) (foldl cons '() '(1 2)))
; expect: ((1 3) 3 ((0 1) 2) (1 (2 0)) ((0 1 a) 2 b) 4 (2 1))
(show (list-head '(1 2 3) 2) (sublist '(1 2 3) 1 2) (except-last-pair '(1 2 3)) (rest '(1 2))
      (del-assq 'a '((a . 1) (b . 2))) (del-assoc "b" '(("b"))) (delq 'a '(a b a))
      (andmap < '(1 2) '(2 3)) (ormap even? '(1 3)) (build-list 3 -))
; expect: ((1 2) (2) (1 2) (2) ((b . 2)) () (b) #t #f (0 -1 -2))
(show (assp even? '((1 . a) (2 . b))) (assp even? '()) (memp even? '(1 2 3)) (remp even? '(1 2 3))
      (remq 'a '(a b)) (exists even? '(1 2)) (for-all even? '(1 2)))
; expect: ((2 . b) #f (2 3) (1 3) (b) #t #f)
(show-error (assp even? '(1))) ; expect: assp: argument 2 must be a list of pairs, got (1)
(show-error (list-head '(1) 2)) ; expect: list-head: argument 1 must be a longer list, got (1)
(show (sort '(2 3 1) <) (sort < '(2 3 1)) (sort! (vector 2 1) <) (list-sort > '(1 2)))
; expect: ((1 2 3) (1 2 3) #(1 2) (2 1))
(show (subvector #(1 2 3) 1 2) (vector-head #(1 2) 1) (vector-tail #(1 2) 1) (vector-grow #(1) 2)
      (make-initialized-vector 2 1+))
; expect: (#(2) #(1) #(2) #(1 #f) #(1 2))
(show (string-head "abc" 1) (string-tail "abc" 1) (string-search-forward "b" "abcb" 2)
      (string-search-all "aa" "aaa") (string-pad-left "7" 3) (symbol-append 'a 'b) (symbol<? 'a 'b))
; expect: ("a" "bc" 3 (0 1) "  7" ab #t)

(define table (make-equal-hash-table))
(hash-table/put! table '(1) 'one)
(put 'add '(real real) +)
(put-coercion 'integer 'real inexact)
(show (hash-table/get table '(1) #f) (hash-table/count table) ((get 'add '(real real)) 1 2)
      (get 'add 'real) ((get-coercion 'integer 'real) 1) (get 'integer 'real))
; expect: (one 1 3 #f 1.0 #f)

;;; Streams

(define forced 0)
(define (from n) (cons-stream n (begin (set! forced (+ forced 1)) (from (+ n 1)))))
(define naturals (from 0))
(show (stream->list (stream-head naturals 3)) forced (stream-ref naturals 2) forced)
; expect: ((0 1 2) 2 2 2)
(define fibonacci (cons-stream 0 (cons-stream 1 (stream-map + fibonacci (stream-cdr fibonacci)))))
(show (stream-ref fibonacci 80) (stream->list (stream-filter odd? (stream-map square naturals)) 3)
      (stream->list (stream-append (stream 1) the-empty-stream (list->stream '(2)) naturals) 4)
      (stream-length (stream 1 2)) (stream-car (stream-tail naturals 5))
      (stream-null? stream-nil) (stream-pair? naturals) (stream-pair? '(1 2)))
; expect: (23416728348467685 (1 9 25) (1 2 0 1) 2 5 #t #t #f)
(stream-for-each show (stream 1 2) naturals)
; expect: (1 0)
; expect: (2 1)
(show-error (stream-cdr '()))
; expect: stream-cdr: argument 1 must be a stream that is not empty, got ()

;; A tail may be forced or called, and is computed once either way.
(set! forced 0)
(let ((tail (cdr (from 0))))
  (show (car (tail)) (car (force tail)) (car (force (delay-force tail))) forced (promise? tail)
        (eq? tail (make-promise tail)) (promise? car) (eq? car (force car))))
; expect: (1 1 1 1 #t #t #f #t)
(show (stream-cdr (cons 1 (lambda () 'thunk))) (stream-cdr (cons 1 (delay 'promise))))
; expect: (thunk promise)

;;; Control and output

(define depth 0)
(define (current-depth) depth)
(show (fluid-let ((depth 1) (forced 9)) (list (current-depth) forced))
      (letcc leave (fluid-let ((depth 2)) (leave (current-depth))))
      depth
      ((named-lambda (twice x) (* 2 x)) 4))
; expect: ((1 9) 2 0 8)
(show (guard (e (#t (condition/report-string e))) (error "bad:" 1 "x"))) ; expect: ("bad: 1 \"x\"")
(show (assert (memv 2 '(1 2)))) ; expect: ((2))
(show-error (assert #f "too deep" depth)) ; expect: assertion failed: "too deep" 0
(show (with-output-to-string (lambda () (write-line "a") (printf "~a~n" 1)
                               (parallel-execute (lambda () (display 1)) (lambda () (display 2))))))
; expect: ("\"a\"\n1\n12")
(call-with-values (lambda () (time (values 1 2))) show) ; expect: (1 2)
; stderr: (values 1 2) took

(pretty-print '(define (short x) `(,x . #(1 "a")))) ; expect: (define (short x) `(,x . #(1 "a")))
(pp '(define (count-leaves tree)
       (cond ((null? tree) 0) ((not (pair? tree)) 1)
             (else (+ (count-leaves (car tree)) (count-leaves (cdr tree)))))))
; expect: (define (count-leaves tree)
; expect:   (cond ((null? tree) 0)
; expect:         ((not (pair? tree)) 1)
; expect:         (else (+ (count-leaves (car tree)) (count-leaves (cdr tree))))))
(pp (iota 22 1000))
; expect: (1000 1001 1002 1003 1004 1005 1006 1007 1008 1009 1010 1011 1012 1013 1014
; expect:  1015 1016 1017 1018 1019 1020 1021)
(pp (circular-list 1 2)) ; expect: #0=(1 2 . #0#)

;;; Names from other systems

(show ((compose) 1) ((compose -) 1 2) ((compose list - *) 2 3) ((compose list floor/) 7 2) (sqr 3)
      (floor pi) (list-search-positive '(1 2 4) even?) (random-integer 1) (< 0 (random-real) 1))
; expect: (1 -1 (-6) (3 1) 9 3.0 2 0 #t)
(show-error (compose car 5)) ; expect: compose: argument 2 must be a procedure, got 5

(let* ((before (current-time)) (milliseconds (current-milliseconds)) (universal (get-universal-time))
       (after (current-time)))
  (show (exact-integer? before) (<= before (quotient milliseconds 1000) after)
        (<= before (- universal (* 86400 (+ (* 70 365) 17))) after)))
; expect: (#t #t #t)

(print "a" 1 #\b) ; expect: a1b
(displayln '("c")) ; expect: (c)
(flush-output)
(force-output (current-output-port))

(2d-put! 'x 'y 1)
(2d-put! 'x 'y 2)
(2d-put! 'w 'z #f)
(2d-put! (list 1) 'v 3)
(show (2d-get 'x 'y) (2d-get 'y 'x) (2d-get (list 1) 'v) (2d-get-alist-x 'x) (2d-get-alist-y 'z))
; expect: (2 #f #f ((y . 2)) ((w . #f)))
(2d-remove! 'x 'y)
(2d-remove! 'none 'y)
(show (2d-get 'x 'y) (2d-get-alist-x 'x) (2d-get-alist-x 'none)) ; expect: (#f () ())

(let ((table (make-string-hash-table)))
  (hash-table/put! table "a" 1)
  (hash-table/put! table (string #\a) 2)
  (show (hash-table/key-list table) (hash-table/datum-list table))) ; expect: (("a") (2))

(show (write-to-string '(a "b")) (object->string #\a) (ash 1 4)) ; expect: ("(a \"b\")" "#\\a" 16)

(load-option 'format)
(show-error (load-option 'sos)) ; expect: load-option: argument 1 must be format or hash-table, got sos
(show (unspecified? (if #f #f)) (void? (void 1)) (unspecified? #f)) ; expect: (#t #t #f)
