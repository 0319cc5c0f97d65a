(import (scheme base) (scheme char) (scheme write) (scheme text) (srfi 135 texts) (srfi 152))
(include "../syntax/support/show.scm")

;;; SRFI 152

(define words "ab λ cd")
(show (string-take-while words char-alphabetic?) (string-drop-while words char-alphabetic? 1)
      (string-take-while-right words char-alphabetic?) (string-drop-while-right words #\d 5)
      (call-with-values (lambda () (string-span words char-alphabetic?)) list)
      (call-with-values (lambda () (string-break words char-numeric? 5)) list)
      (string-segment words 3) (string-split words " " 'infix 1) (string-index words char-numeric?))
; expect: ("ab" " λ cd" "cd" "c" ("ab" " λ cd") ("cd" "") ("ab " "λ c" "d") ("ab" "λ cd") #f)
(show (string-map (lambda (char) (case char ((#\space) "") ((#\λ) "<λ>") (else char))) words)
      (string-unfold null? car cdr '(#\a "bc") #\[ (lambda (seed) #\]))
      (string-unfold-right null? car cdr '(#\a "bc") "]]" (lambda (seed) "[")))
; expect: ("ab<λ>cd" "[abc]" "[bca]]")
(show-error (string-segment words 0))
; expect: string-segment: argument 2 must be a positive exact integer, got 0

;;; SRFI 135

(define (show-texts . texts) (apply show (map textual->string texts)))

;; A text shares nothing with the strings that go in or come out.
(define source (string-copy "abλd"))
(define sample (textual->text source))
(define joined (textual-append source))
(string-set! source 0 #\x)
(string-set! (textual->string sample) 1 #\x)
(show sample joined (text? source) (textual? source) (text-ref sample 2) (text-length sample)
      (eq? (subtext sample 0 4) sample) (eq? (textual-copy sample) sample))
; expect: (#<text string: "abλd"> #<text string: "abλd"> #f #t #\λ 4 #t #f)

(show-texts (list->text '(#\a #\b #\c) 1) (textual-take-right sample 2) (textual-pad sample 3 #\. 2)
            (textual-trim-both " a ") (textual-replace sample "xyz" 1 3 2)
            (textual-replicate sample -1 3 0 2) (textual-join (list sample "e") (text #\,) 'suffix)
            (textual-titlecase "ßa o'NEIL ǆe") (textual-remove char-upper-case? "aBc"))
; expect: ("bc" "λd" ".λd" "a" "azd" "baba" "abλd,e," "Ssa O'neil ǅe" "ac")
(show-texts (textual-map (lambda (one other) (if (char=? one #\b) (text one other) one)) sample
                         "123")
            (textual-map-index number->string sample 1)
            (text-unfold-right null? car cdr (list #\a sample) #\.)
            (textual-concatenate-reverse (list "b" (text #\a)) sample 1))
; expect: ("ab2λ" "123" "abλda." "aba")
(show (textual<? "a" sample "b") (textual-ci=? "ABΛD" sample) (textual-contains-right sample "λ" 1)
      (textual-suffix? "b" sample 0 1 0 2) (textual-skip sample char-lower-case?)
      (textual-fold cons '() sample 2) (map textual->string (textual-split sample "b")))
; expect: (#t #t 2 #t #f (#\d #\λ) ("a" "λd"))

;; Long parts share their characters, which must not show.
(define digits (textual-replicate "0123456789" 0 1000))
(define middle (textual-drop (subtext digits 3 900) 4))
(show middle (text-length middle) (text-ref middle 0) (textual-ref middle 892) (subtext middle 1 3)
      (textual-index middle #\0) (textual=? middle (textual-copy digits 7 900)) (text-ref middle 1))
; expect: (#<subtext> 893 #\7 #\9 #<text string: "89"> 3 #t #\8)

(show (textual->utf16 "a😀") (textual->utf16le "λ") (textual->utf8 sample 2))
; expect: (#u8(254 255 0 97 216 61 222 0) #u8(187 3) #u8(206 187 100))
(show-texts (utf16->text #u8(255 254 97 0 61 216 0 222)) (utf16->text #u8(0 0 3 187) 2))
; expect: ("a😀" "λ")

(show-error (utf16be->text #u8(216 61 0 97)))
; expect: utf16be->text: argument 1 must be valid UTF-16, got #u8(216 61 0 97)
(show-error (text-length "a")) ; expect: text-length: argument 1 must be a text, got "a"
(show-error (textual-index sample char-numeric? 5))
; expect: textual-index: argument 3 must be an index in range, got 5
(show-error (textual-map char->integer "a"))
; expect: textual-map: the procedure must return a character, a string or a text, got 97
