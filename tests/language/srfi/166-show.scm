(import (scheme base) (scheme char) (scheme file) (scheme read) (scheme write) (scheme show))

(define (lines . objects) (show #t (each-in-list objects) fl))
(define (cells . objects) (lines (joined displayed objects "|")))
(define (complain thunk)
  (guard (problem (#t (lines (error-object-message problem) " " (error-object-irritants problem))))
    (thunk)))

;;; Data

(define ring (let ((pair (list 10))) (set-cdr! pair pair) pair))
(define twice (let ((part (vector "a"))) (list part part)))
(cells (written "a") '(#\b "c") (written-shared twice) (trimmed/lazy 6 (written-simply ring))
       (with ((radix 16)) (list ring 0.5) (written-shared twice)) (with ((precision 1)) '#(1/4 2)))
; expect: "a"|(#\b "c")|(#0=#("a") #0#)|(10 10|(#0=(#xa . #0#) 0.5)(#0=#("a") #0#)|#(0.2 2.0)
(cells (escaped "a\"\n" #\" #\\ (lambda (char) (and (char=? char #\newline) #\n)))
       (maybe-escaped "it's" char-whitespace? #\' #f) (maybe-escaped "b" char-whitespace?))
; expect: a\"\n|'it''s'|b

;;; Numbers

(cells (numeric 2.675 10 2) (numeric -1234.5 10 #f '("(" . ")") 3 #\.) (numeric 9.25 2)
       (numeric 1e21)
       (numeric 1e-17 10 2) (numeric/comma 123456789 '(3 2)) (numeric 1/2-3i 10 1 #t)
       (with ((decimal-align 4)) (numeric 1.5)) (numeric/fitted 4 12.345 10 2))
; expect: 2.68|(1.234,5)|1001.01|1.0e+21|0.00|12,34,56,789|+0.5-3.0i|  1.5|#.##
(cells (numeric/si 999999) (numeric/si 3986 1024 " ") (numeric/si -1.23e-6) (numeric/si +inf.0))
; expect: 1M|3.9 Ki|-1.2µ|+inf.0

;;; Space and state

(cells (each "a" (tab-to 4) "b" (with ((pad-char #\.)) (space-to 7))) (padded/both 4 1)
       (padded/right 2 "c")
       (with ((ellipsis "…")) (trimmed/both 5 "abcdef") (fitted 3 "wxyz"))
       (fn (col (line row)) (list line col)))
; expect: a   b..| 1  |c |…bcd……yz|(0 25)
(cells (joined/last displayed upcased '(a b) ",") (joined/dot displayed written '(1 . "c") "/")
       (joined/prefix displayed '(a b) "/") (trimmed/lazy 5 (joined/range displayed 8)))
; expect: a,B|1/"c"|/a/b|89101

(define level (make-state-variable "level" 0))
(define current (fn (level) level))
(cells (with ((level 1)) current) (forked (each (with! (level 2)) current) current)
       (each (with! (level 3)) (call-with-output current string-length) current)
       (with ((writer (lambda (object) "?"))) 'a "b")
       (with ((output (lambda (text) (each "<" text ">")))) "c" 1))
; expect: 1|20|13|?b|<c><1>

;;; Terminals

(write (show #f (upcased (as-red "a" (on-color 1 2 3 (as-true-color 0 0 255 "b"))))))
(newline) ; expect: "\x1b;[31mA\x1b;[48;5;67m\x1b;[38;2;0;0;255mB\x1b;[31m\x1b;[49m\x1b;[39m"
(write (show #f (terminal-aware (fitted 3 (as-bold "日本語")))))
(newline) ; expect: " \x1b;[1m語\x1b;[22m"
(cells (string-terminal-width "e\x301;Ω日") (string-terminal-width/wide "ÀΩ日")
       (substring-terminal-width "ａｂｃ" 1 5))
; expect: 4|5|ａｂ

;;; Columns and paragraphs

(with-output-to-file "two-lines" (lambda () (display "one\ntwo")))
(lines (with ((width 24))
         (columnar 2 'right 'infinite (line-numbers 9) " " 1/4 (from-file "two-lines") "|"
                   (justified "aaa bb cc dddddd eeeeeeeeeeeeeee f g") "|")))
; expect:  9 one |aaa    bb    cc|
; expect: 10 two |dddddd         |
; expect: 11     |eeeeeeeeeeeeeee|
; expect: 12     |f g            |
(lines (tabular 'center (each "a\nbcd") "|" (with ((width 3)) (wrapped/char "ef" "ghi"))))
; expect:  a |efg
; expect: bcd|hi
(lines (with ((width 6)) (wrapped "aaa bb cc ddddd")))
; expect: aaa
; expect: bb cc
; expect: ddddd
(lines (with ((width 24)) (pretty `(define (f x) (if (null? x) ',ring #(1 2 3 40 5 6 7 8 9 10))))))
; expect: (define (f x)
; expect:   (if (null? x)
; expect:       '#0=(10 . #0#)
; expect:       #(1  2  3  40 5
; expect:         6  7  8  9
; expect:         10)))

;;; At any width, random data reads back from `pretty`, and numbers from `numeric`.

(define seed 166)
(define (random limit)
  (set! seed (modulo (+ (* seed 1103515245) 12345) 2147483648))
  (modulo (quotient seed 65536) limit))

(define (random-datum depth)
  (define (elements count)
    (if (= count 0) '() (cons (random-datum (- depth 1)) (elements (- count 1)))))
  (case (random (if (= depth 0) 2 6))
    ((0) (vector-ref '#(let do quote if unquote |a b| with-x "s\n" #\( ()) (random 10)))
    ((1) (- (random 2000) 1000))
    ((2) (list->vector (elements (random 5))))
    ((3) (append (elements (random 3)) (random-datum 0)))
    (else (cons (random-datum 0) (elements (random 5))))))

(define (reads-back? object formatter)
  (equal? object (read (open-input-string (show #f formatter)))))

(lines (let loop ((trial 0))
         (let ((datum (random-datum 3)) (number (/ (- (random 30000) 15000) 1000)))
           (cond ((= trial 100) "all read back")
                 ((and (reads-back? datum (with ((width (random 40))) (pretty-shared datum)))
                       (reads-back? datum (with ((radix 2)) (written datum)))
                       (reads-back? (inexact number) (numeric number 10 3)))
                  (loop (+ trial 1)))
                 (else (written (list datum number)))))))
; expect: all read back

;;; Errors

(complain (lambda () (with ((radix 1)) 1)))
; expect: with: radix must be an exact integer from 2 to 36, got (1)
(complain (lambda () (with! ((make-state-variable "fixed" 0 #t) 1))))
; expect: with!: the state variable is immutable: ("fixed")
(complain (lambda () (columnar 'middle nl)))
; expect: columnar: not left, right, center or infinite: (middle)
(complain (lambda () (show #f (joined displayed '(1 . 2)))))
; expect: joined: argument 2 must be a proper list, got (2)
