(import (scheme base) (scheme file) (scheme write) (smelt csv) (smelt encoding))
(include "../syntax/support/show.scm" "support/random.scm")

(define (parse text . options) (apply csv-read (open-input-string text) options))
(define (text-of rows . options)
  (let ((port (open-output-string)))
    (apply csv-write rows port options)
    (get-output-string port)))

(show (parse "a,\"b,\"\"c\"\"\r\nd\",\n é, \"λ\" ,5\" disk"))
; expect: ((("a" "b,\"c\"\r\nd" "") (" é" "λ" "5\" disk")))
(show (parse "") (parse "" 'header #t) (parse "a|b,c" 'separator #\|) (parse "a\n\n,\n\"\"")
      (parse "a\n\n,\n" 'keep-empty-rows #t))
; expect: (() () (("a" "b,c")) (("a") ("")) (("a") ("") ("" "")))
(show (parse ",a\n0,1" 'header #t) (parse "a,b\n1" 'header #t 'pad #t) (parse "Title\na;b" 'skip 1))
; expect: ((((|| . "0") (a . "1"))) (((a . "1") (b . ""))) (("a" "b")))
(show (parse "a, b \n" 'trim #t)) ; expect: ((("a" "b")))

;;; The ways that spreadsheets save one table

(define clean '(((name . "Ada") (age . "36")) ((name . "Lin") (age . "-5"))))
(define (reads-clean? header) (lambda (text) (equal? (parse text 'header header) clean)))
(show (map (reads-clean? #t)
           '("name,age\nAda,36\nLin,-5" "\xFEFF;name,age\r\nAda,36\r\nLin,-5\r\n\x1A;"
             "name;age\rAda;36\rLin;-5\r" "\"name\"\t\"age\"\nAda\t36\nLin\t-5\n"
             "sep=|\r\nname|age\nAda|36\nLin|-5" ",,\n\nname , age,\nAda,36,\n,,\nLin,-5,\n,,\n\n")))
; expect: ((#t #t #t #t #t #t))
(show (map (reads-clean? '(age name))
           '("People, by age\n\nname;age\nAda;36\nLin;-5" "People,\nname,age\nAda,36\nLin,-5")))
; expect: ((#t #t))
(show (map (reads-clean? '(age name))
           '("sep=|\nPeople\nname|age\nAda|36\nLin|-5" "name,age\nAda,36\nLin,-5\x1A;"
             "name,age\nAda,36\nLin,\"-5\"\x1A;" "name,age\nAda,36\nLin,-5\n,\x1A;")))
; expect: ((#t #t #t #t))
;; Only the first line can name the separator, and only the last byte can be the mark of the end.
(show (parse "word\nsep=x\n\x1A;\nlast")) ; expect: ((("word") ("sep=x") ("\x1a;") ("last")))

;;; Errors. Reading goes on after each.

(define (show-rows port . options)
  (let ((next (apply csv-generator port options)))
    (let loop ()
      (let ((row (guard (problem ((read-error? problem) (error-object-message problem))) (next))))
        (unless (eof-object? row) (display row) (newline) (loop))))))

(show-rows (open-input-string "a,b\n1\n1,2,3\n\"x\"y,2\n3,4\n5,\"6\n7,8") 'header #t)
; expect: csv-read: this row has only 1 of the header's 2 cells; the option pad allows that, at line 2, column 1 of string
; expect: csv-read: cell 3 of this row has no name in the header; if a title is above the header, give the header's names or the option skip, at line 3, column 1 of string
; expect: csv-read: text follows the end of this quoted cell; either the separator is wrong, or a quotation mark is missing or should be doubled, at line 4, column 1 of string
; expect: ((a . 3) (b . 4))
; expect: csv-read: this quotation mark is never closed, at line 6, column 3 of string
; expect: ((a . 7) (b . 8))
(show-rows (open-input-bytevector (bytevector 97 233 10 98 0 10 99)))
; expect: csv-read: the text is not valid UTF-8; save it as CSV in UTF-8, or open it with its encoding, at line 1, column 2 of bytevector
; expect: csv-read: the text has a zero byte, as UTF-16 or a spreadsheet's own format does; save it as CSV in UTF-8, at line 2, column 2 of bytevector
; expect: (c)
(show-rows (open-input-string "1,5;2,5\nx\na,b;c\ny"))
; expect: csv-read: this row has more than one of comma, semicolon and tab; choose one with the option separator, at line 1, column 4 of string
; expect: (x)
; expect: csv-read: this row has more than one of comma, semicolon and tab; choose one with the option separator, at line 3, column 4 of string
; expect: (y)
(show-error (parse "Title\na;b"))
; expect: csv-read: this row has a semicolon or a tab, and those above have one cell; give the option separator or skip, at line 2, column 1 of string
(show-rows (open-input-string "a,a\n1,2\n3,4") 'header #t)
; expect: csv-read: the header has two columns named a, at line 1, column 1 of string
(show-error (parse "x\na,b" 'header '(a c))) ; expect: csv-read: no row is the header, since the nearest lacks c
(show-error (parse "" 'separator #\")) ; expect: csv-read: the option separator cannot be #\"

;;; Writing

(show (text-of '((a "b,c" "d\"e" 1.5 #t) #("" "") ("x;y"))))
; expect: ("a,\"b,c\",\"d\"\"e\",1.5,true\r\n\"\",\r\n\"x;y\"\r\n")
(define formulas '(("=1+1" "@x" "+a" "-1+2" " =x" -5 "-5" "+1,5e-3" "-")))
(display (text-of formulas 'line-end "\n"))
; expect: "'=1+1","'@x","'+a","'-1+2","' =x",-5,-5,"+1,5e-3",-
(display (text-of formulas 'line-end "\n" 'protect-formulas #f 'separator #\|))
; expect: =1+1|@x|+a|-1+2| =x|-5|-5|"+1,5e-3"|-
(show (text-of clean 'header #t) (text-of '(((b . 1)) (2 3)) 'header '(a b) 'byte-order-mark #t))
; expect: ("name,age\r\nAda,36\r\nLin,-5\r\n" "\xfeff;a,b\r\n,1\r\n2,3\r\n")
(show-error (text-of '(((c . 1))) 'header '(a))) ; expect: csv-write: the header has no column left for (c . 1)
(show-error (csv-write '(("nothing is written" ()))))
; expect: csv-write: a cell must be text, a number or a boolean, got ()
(let ((port (open-output-bytevector)))
  (set-port-encoding! port "LATIN1")
  (show-error (csv-write '(("é") ("a" "b,λ")) port))
  (show (get-output-bytevector port)))
; expect: csv-write: LATIN1 has no character #\λ
; expect: (#u8(233 13 10))

;;; What is written reads back the same, with no separator chosen if it is a usual one.

(define (random-cell) (random-text (one-of 1 4 40) (one-of "ab" "aaa,;\t\"\r\n " "sep=\x0;\x1A;\xFEFF;éλ")))
(define (random-rows count width)
  (map (lambda (row) (map (lambda (cell) (random-cell)) (make-list width))) (make-list count)))

(check-cases 300 (lambda () (let ((count (random 4))) (random-rows count (+ 1 (random 3)))))
             (lambda (rows)
               (define (written separator) (text-of rows 'separator separator 'protect-formulas #f))
               (and (equal? (parse (written (one-of #\, #\; #\tab))) rows)
                    (equal? (parse (written #\space) 'separator #\space) rows))))
; expect: (300)

;; Cells lie across the ends of a file's buffer.
(let ((rows (random-rows 1500 10)))
  (call-with-output-file "large.csv" (lambda (port) (csv-write rows port 'protect-formulas #f)))
  (show (equal? (call-with-input-file "large.csv" csv-read) rows)))
; expect: (#t)
