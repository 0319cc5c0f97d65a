; The external representation of data, in both directions.
(import (scheme base) (scheme read) (scheme write))

(define (parse text) (read (open-input-string text)))
(define (line print object) (print object) (newline))
(define (echo text) (line write (parse text)))

(echo "(#t #FALSE #true -1 +.5 1/2 #x-1F #e1.0 + - ... 1+ -> a.b [c . d] #() #u8(0 255))")
; expect: (#t #f #t -1 0.5 1/2 -31 1 + - ... |1+| -> a.b (c . d) #() #u8(0 255))
(echo "('a `(,b ,@c) #'d #`(#,e #,@f))")
; expect: ((quote a) (quasiquote ((unquote b) (unquote-splicing c))) (syntax d) (quasisyntax ((unsyntax e) (unsyntax-splicing f))))
(echo "#0=(#1=#;#2=(#1#) #0# #2#)")
; expect: #0=(#0# (#0#))
(echo "#;#0=(a #1=#;#2=#1# #0#) #2#")
; expect: #0=(a #0#)
(echo "(a #;b #; #;c (d) #|e #|f|# |# g . #;h i #;j) k")
; expect: (a g . i)
(echo "(#\\\r #\\\n |a\rb\r\nc|)")
; expect: (#\return #\newline |a\rb\nc|)
(echo "(A #!fold-case Straße |B| #\\A #\\SPACE #!no-fold-case C)")
; expect: (A strasse B #\A #\space C)
(echo "(#\\a #\\( #\\  #\\x #\\x41 #\\λ #\\null #\\delete #\\escape #\\x1 #\\xa0 #\\;)")
; expect: (#\a #\( #\space #\x #\A #\λ #\null #\delete #\escape #\x1 #\xa0 #\;)
(echo "(\"\\a\\b\\t\\n\\r\\\"\\\\\\|\\x3bb;\\x0;\" |a b| |\\|\\x41;\"| || |.| |+i| |-1| |#a| λ)")
; expect: ("\a\b\t\n\r\"\\|λ\x0;" |a b| |\|A"| || |.| |+i| |-1| |#a| |λ|)
(line display '("a b" #\c |d e| #("f")))
; expect: (a b c d e #(f))

; Only cycles get labels, unless all sharing is asked for.
(define graph (parse "(#5=(x) #5# #7=(a . #7#) #8=#(#8# '#8#) #0=(#1=#0#) #1#)"))
(line write graph)
; expect: ((x) (x) #0=(a . #0#) #1=#(#1# (quote #1#)) #2=(#2#) #2#)
(line display graph)
; expect: ((x) (x) #0=(a . #0#) #1=#(#1# (quote #1#)) #2=(#2#) #2#)
(line write-shared graph)
; expect: (#0=(x) #0# #1=(a . #1#) #2=#(#2# (quote #2#)) #3=(#3#) #3#)
(line write-shared (parse "((a . #0=(b)) #0#)"))
; expect: ((a . #0=(b)) #0#)

(define-record-type <node> (make-node label next) node? (label node-label) (next next set-next!))
(define node (make-node "a" #f))
(set-next! node (list node))
(line write (list node (eof-object) (current-output-port) (guard (e (#t e)) (error "no" 1))))
; expect: (#0=#<node label: "a" next: (#0#)> #<eof> #<output-port standard output> #<error "no" (1)>)

; A program can read on after an error.
(define port (open-input-string "#bad 1 \"\\q\" 2 ) 3 (4"))
(do ((i 0 (+ i 1))) ((= i 8))
  (line display (guard (e ((read-error? e) (error-object-message e))) (read port))))
; expect: read: unknown syntax: #bad, at line 1, column 1 of string
; expect: 1
; expect: read: unknown escape; write \\ for a backslash, at line 1, column 9 of string
; expect: 2
; expect: read: this parenthesis closes nothing, at line 1, column 15 of string
; expect: 3
; expect: read: this parenthesis is never closed, at line 1, column 19 of string
; expect: #<eof>

(define (survives? text)
  (let ((out (open-output-string)))
    (write (parse text) out)
    (string=? text (get-output-string out))))
(define (repeat text)
  (let ((out (open-output-string)))
    (do ((i 0 (+ i 1))) ((= i 500000) (get-output-string out)) (write-string text out))))
(line write (list (survives? (string-append (repeat "(#(") (repeat "))")))
                  (survives? (string-append "#0=" (repeat "((") "#0#" (repeat "))")))
                  (survives? (string-append "(" (repeat "a ") ". #0=(b . #0#))"))))
; expect: (#t #t #t)
