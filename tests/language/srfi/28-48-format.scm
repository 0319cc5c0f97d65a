(import (scheme base) (scheme write) (scheme inexact) (srfi 28) (srfi 48))
(include "../syntax/support/show.scm")

(show (format "~a ~S" "a" "b") (format #f "~a" 1) (format "~a" 1 'extra))
; expect: ("a \"b\"" "1" "1")
(format #t "~a~%" '("to" the #\p)) ; expect: (to the p)
(format (current-output-port) "~s~n" "port") ; expect: "port"

(show (format "~d ~x ~o ~b ~c~t~_~~" 1.5 255 8 5 #\c) (format "~4a|~4d|~3s|" 'a 12 "long"))
; expect: ("1.5 ff 10 101 c\t ~" "a   |  12|\"long\"|")
(let ((shared (list 1))) (show (format "~w ~s" (list shared shared) (list shared shared))))
; expect: ("(#0=(1) #0#) ((1) (1))")
(show (format "~a ~? ~k ~a" 1 "<~s~s>" '(2 3) "" '() 4) (format "~y" '(quote (a b))))
; expect: ("1 <23>  4" "'(a b)\n")
(show (format "~&1~&~&2~%~&") (format "~a~a~&" "\n" "") (format "~?~&" "~%" '()) (format "~a~&" 1))
; expect: ("\n1\n2\n" "\n" "\n" "1\n")
(show (string-copy (format "~h") 0 14)) ; expect: ("(format [port]")

(show (format "~8,2F" 1/3) (format "~4F" 12) (format "~6,2f" 32) (format "~1,2F" 4321)
      (format "~5,3F" "foo") (format "~F" 1/2) (format "~,0F" 2.5) (format "~,2F" 9.999))
; expect: ("    0.33" "  12" " 32.00" "4321.00" "  foo" "1/2" "2." "10.00")
(show (format "~,2F" 2.675) (format "~,1F" -0.04) (format "~,3F" (sqrt -3.8)) (format "~,1F" 1-i)
      (format "~,2F" 9.999e30) (format "~7,2F" +inf.0))
; expect: ("2.68" "-0.0" "0.000+1.949i" "1.0-1.0i" "1.00e31" " +inf.0")

(show-error (format 1 ""))
; expect: format: argument 1 must be a string, an output port or a boolean, got 1
(show-error (format #t 2)) ; expect: format: argument 2 must be a string, got 2
(show-error (format #f)) ; expect: format: there is no template after #f
(show-error (format "~d" 'x)) ; expect: format: ~d needs a number, got x
(show-error (format "~?" "" 1)) ; expect: format: ~? needs a list after its string, got 1
(show-error (format "a~q")) ; expect: format: ~q is not a directive, in "a~q"
(show-error (format "~3,")) ; expect: format: ~3, is not a directive, in "~3,"
