;; A call that is compiled as several operations is still blamed as one.
(import (scheme base) (scheme cxr) (scheme write) (srfi 144) (srfi 151))
(include "../syntax/support/show.scm")

(define wrong (string->symbol (symbol->string 'b)))
(define short (string->list "x"))
(show-error (< 1 0 wrong)) ; expect: <: argument 3 must be a real number, got b
(show-error (if (= 1 1 1 wrong) 'yes 'no)) ; expect: =: argument 4 must be a number, got b
(show-error (+ 1 wrong 3)) ; expect: +: argument 2 must be a number, got b
(show-error (* 1 2 3 wrong 5)) ; expect: *: argument 4 must be a number, got b
(show-error (char<? #\a #\b wrong)) ; expect: char<?: argument 3 must be a character, got b
(show-error (fl+ 1.0 2.0 wrong)) ; expect: fl+: argument 3 must be an inexact real number, got b
(show-error (bitwise-and 1 2 wrong)) ; expect: bitwise-and: argument 3 must be an exact integer, got b
(show-error (/ 1 2 (- (length short) 1))) ; expect: /: division by zero

(define (numbers-then-wrong) (append (map char->integer (string->list "abc")) (list wrong)))
(show-error (apply max (numbers-then-wrong))) ; expect: max: argument 4 must be a real number, got b
(show-error (apply >= (numbers-then-wrong))) ; expect: >=: argument 4 must be a real number, got b
(show-error (apply + (list 1 2 wrong))) ; expect: +: argument 3 must be a number, got b
(show-error (apply string=? (list "a" "b" wrong))) ; expect: string=?: argument 3 must be a string, got b

(show-error (cadr short)) ; expect: cadr: argument 1 must be a pair at each step, got ()
(show-error (cdaddr short)) ; expect: cdaddr: argument 1 must be a pair at each step, got ()
(show-error (map caar (list short))) ; expect: caar: argument 1 must be a pair at each step, got #\x
(show-error (car (cdr short))) ; expect: car: argument 1 must be a pair, got ()
