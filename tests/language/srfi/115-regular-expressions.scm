(import (scheme base) (scheme write) (scheme regex) (smelt regex) (srfi 14))
(include "../syntax/support/show.scm")

(define (found sre . arguments)
  (let ((match (apply regexp-search sre arguments))) (and match (regexp-match->list match))))

;;; Submatches

(define date (regexp-search (rx (-> year (= ,(* 2 2) num)) "-" (or (-> day "x") (-> day (+ num))))
                            "on 2024-17"))
(show (regexp-match->list date) (regexp-match-count date) (regexp-match-submatch date 'day)
      (regexp-match-submatch-start date 'year) (regexp-match-submatch-end date 3)
      (regexp-match-submatch-start date 2))
; expect: (("2024-17" "2024" #f "17") 3 "17" 3 10 #f)
(show (found '(: (w/nocapture ($ "a")) (-> x alpha) (w/nocase (backref x)) (backref 1)) "abBb")
      (found '(: bos "b" eos) "abc" 1 2) (found '(: (look-behind "a") "b") "abc" 1)
      (regexp-matches? '(or "a" "ab") "ab") (regexp-matches '(* "a") "aab"))
; expect: (("abBb" "b") ("b") #f #t #f)

;;; Text is never syntax, in either form of string.

(show (found ".*\\E(\x0;" "a.*\\E(\x0;") (found '(+ ("]^-\\")) "λ]^-\\a") (found "λ" "abc"))
; expect: ((".*\\E(\x0;") ("]^-\\") #f)
(show (found '(w/nocase "\x212A;μŸ") "kµÿ") (found '(w/ascii (w/nocase "k")) "\x212A;")
      (found '(w/nocase (+ (- alpha ("é")))) "ÉaΩé") (found '(w/nocase (+ lower)) "1aΣ"))
; expect: (("kµÿ") #f ("aΩ") ("aΣ"))
(show (map string-length
           (regexp-extract 'grapheme "e\x301;\r\n😀😀🇫🇷🇩🇪👩\x200D;🔬\x1112;\x1161;\x11AB;"))
      (regexp-extract 'grapheme "a\r\n") (found '(: (+ (/ "az")) eog) "ae\x301;"))
; expect: ((2 2 1 1 2 2 3 3) ("a" "\r\n") ("a"))

;;; Repeated matches

(show (regexp-fold '(* num)
                   (lambda (from match text all) (cons (regexp-match-submatch match 0) all))
                   '() "xa12b" (lambda (from match text all) (cons from (reverse all))) 1)
      (regexp-split '(* (",;")) "a,;b,") (regexp-partition '(+ num) "1a2") (regexp-partition "a" "")
      (regexp-extract 'word "é_1, λx"))
; expect: ((5 "" "12" "" "") ("a" "b" "") ("" "1" "a" "2") ("") ("é_1" "λx"))
(show (regexp-replace '($ num) "a1b2c3" '("<" pre 1 post ">") 1 5 1) (regexp-replace "x" "abc" "" 1)
      (regexp-replace-all 'bol "a\r\nb\r" ">") (regexp-replace-all '(* "x") "axb" "-")
      (regexp-replace-all 'num "a1" (lambda (match) "\\0")))
; expect: ("1b<1b2c>c" "bc" ">a\r\n>b\r>" "-a--b-" "a\\0")

;;; The usual syntax

(define pair (string->regexp "(?<key>\\w+)=(\\d+)"))
(show (regexp-match-submatch (regexp-search pair "; clé=42") 'key) (found pair "λ=1")
      (regexp-split (regexp->sre (string->regexp "λ|,")) "a,b,c" 1)
      (regexp-match-submatch (regexp-search (string->regexp "(?<λ>b)\\x{100}?") "ab") 'λ)
      (found (string->regexp "(?i)Éÿµk") "xéÿµK") (found (string->regexp "(?i)[ÿµ]|ÿ") "x\x9C;"))
; expect: ("clé" ("λ=1" "λ" "1") ("" "b" "c") "b" ("éÿµK") #f)

;;; Compiling

(define changing (string #\a))
(show (found changing "ab") (begin (string-set! changing 0 #\b) (found changing "ab"))
      (char-set->sre (char-set #\a #\b #\c #\xD7FF)) (eq? (regexp pair) pair)
      (cond-expand ((and regexp-backrefs regexp-unicode) 'both) (else #f)))
; expect: (("a") ("b") (/ "ac" "\xd7ff;\xd7ff;") #t both)
(show (map valid-sre? '((or) 5 (/ "a") (** 2 1 "a") (~ "ab") (backref 1) (-> "x") (: "a" . "b")
                        (look-behind (* "a")) #0=(: #0#) (=) (- ) nothing)))
; expect: ((#t #f #f #f #f #f #f #f #f #f #f #f #f))

;;; Errors

(show-error (regexp '(: "a" (star "b")))) ; expect: regexp: not a regular expression: (star "b")
(show-error (string->regexp "a(b"))
; expect: string->regexp: missing closing parenthesis, at index 3 of "a(b"
(show-error (regexp-match-submatch date 'month))
; expect: regexp-match-submatch: argument 2 must be the number or name of a submatch, got month
(show-error (regexp-search "a" "abc" 4))
; expect: regexp-search: argument 3 must be an index in range, got 4
(show-error (regexp-matches '(: (+ (+ "a")) (~ "a") "b") (string-append (make-string 50 #\a) "b")))
; expect: regexp-matches: too much backtracking (match limit exceeded) in (: (+ (+ "a")) (~ "a") "b")
(show (regexp-matches? '(* (or "a" "bc")) (make-string 1000000 #\a))) ; expect: (#t)

;; A back reference knows the cases of Latin-1, in either form of string.
(show (regexp-matches? '(w/nocase ($ any) (backref 1)) "éÉ") (regexp-matches? '(: ($ any) (backref 1)) "éÉ")
      (regexp-matches? (string->regexp "(?^mi)(.)\\1") "Éé") (regexp-matches? (string->regexp "(?i)(.)\\1.") "éÉλ"))
; expect: (#t #f #t #t)
