(import (scheme base) (scheme char) (scheme write) (srfi 130) (srfi 227) (srfi 227 definition))
(include "../syntax/support/show.scm")

;;; SRFI 130

(define text "αb cd")
(define start (string-cursor-start text))
(define end (string-cursor-end text))
(show (string-ref/cursor text (string-cursor-next text start))
      (string-ref/cursor text (string-cursor-prev text end))
      (substring/cursors text (string-cursor-forward text start 1) (string-cursor-back text end 1))
      (string-cursor-diff text start end) (string-cursor<? start end) (string-cursor>=? start end)
      (map string-cursor? (list start -1 "a"))
      (string-cursor->index text (string-index->cursor text 2)))
; expect: (#\b #\d "b c" 5 #t #f (#t #f #f) 2)
(show (string->list/cursors text 3) (string->vector/cursors text 0 1) (string-copy/cursors text 4)
      (string-remove char-whitespace? text) (string-replicate "abc" -1 4) (string-take text 1))
; expect: ((#\c #\d) #(#\α) "d" "αbcd" "cabca" "α")
(string-for-each-cursor display text 3)
(newline) ; expect: 34

(show (string-index text char-whitespace?) (string-index text char-numeric?)
      (string-index-right text char-whitespace?) (string-index-right text char-numeric? 1)
      (string-skip text char-alphabetic? 3) (string-skip-right text char-alphabetic?))
; expect: (2 5 3 1 5 3)
(show (string-contains-right "abab" "ab") (string-contains-right "abab" "ab" 0 3)
      (string-contains-right "abab" "") (string-contains-right "abab" "xba" 0 4 1 3)
      (string-contains-right "abab" "c")
      (string-contains-right (string-append "-ab" (make-string 500 #\a)) "ab"))
; expect: (2 0 4 1 #f 1)

(show (string-split "a,,b," ",") (string-split ",a," "," 'prefix) (string-split ",a," "," 'suffix)
      (string-split "abc" "") (string-split "a--b--c" "--" 'infix 1) (string-split "" ",")
      (string-split "a,b,c" "," 'infix #f 2 5))
; expect: (("a" "" "b" "") ("a" "") ("" "a") ("a" "b" "c") ("a" "b--c") () ("b" "c"))
(show (string-split "a,,b" "," #t)) ; expect: (("a" "" "b"))
(show-error (string-split "" "," 'strict-infix))
; expect: string-split: argument 1 must be a string that is not empty, got ""
(show (string-cursor>? (string-cursor-next text end) end)
      (string-cursor<? (string-cursor-back text end 9) start)) ; expect: (#t #t)
(show-error (string-ref/cursor text (string-cursor-prev text start)))
; expect: string-ref/cursor: argument 2 must be an index in range, got -1
(show-error (string-cursor-next text 'end))
; expect: string-cursor-next: argument 2 must be a string cursor, got end
(show-error (string-remove 1 text)) ; expect: string-remove: argument 1 must be a predicate, got 1

;;; SRFI 227

(define x 10)
(define apart (opt-lambda (x (y (* x 2)) (z 0) . rest) (list x y z rest)))
(define-optionals* (in-turn x (y (* x 2)) (z (+ x y))) (list x y z))
(define-optionals (lazily (value (error "evaluated"))) value)
(show (apart 1) (apart 1 2 3 4) (in-turn 1) (in-turn 1 5) (lazily 'given) ((opt*-lambda all all) 1))
; expect: ((1 20 0 ()) (1 2 3 (4)) (1 2 3) (1 5 6) given (1))
(show (let-optionals '(1) (x (y x)) (list x y)) (let-optionals* '(1) (x (y x) . z) (list x y z)))
; expect: ((1 10) (1 1 ()))
(show-error (in-turn 1 2 3 4)) ; expect: too many arguments; these are left over: (4)
(show-error (apply in-turn '())) ; expect: in-turn: expects at least 1 argument, got 0
