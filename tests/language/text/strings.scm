; Strings in both of their forms, symbols and bytevectors.
(import (scheme base) (scheme write))

(define (show . items) (write items) (newline))
(define (report thunk)
  (guard (error (#t (display (error-object-message error))
                    (for-each (lambda (x) (display " ") (write x)) (error-object-irritants error))))
    (thunk))
  (newline))

(show (string) (string #\a #\λ) (make-string 2 #\é) (string-length (make-string 3))
      (string-append) (string-append "é" "" "λ" "z") (substring "aλcd" 2 4) (string-copy "abc" 1))
; expect: ("" "aλ" "éé" 3 "" "éλz" "cd" "bc")
(show (string->list "aλc" 1) (list->string '(#\a #\λ #\b)) (string->vector "abc" 1 2)
      (vector->string #(#\a #\λ #\c) 1))
; expect: ((#\λ #\c) "aλb" #(#\b) "λc")

; Copies within one string may overlap in either direction, and any store may widen.
(define (changed text change!) (let ((copy (string-copy text))) (change! copy) copy))
(show (changed "abcde" (lambda (s) (string-copy! s 1 s 0 3)))
      (changed "αβγδε" (lambda (s) (string-copy! s 0 s 2)))
      (changed "abcde" (lambda (s) (string-copy! s 3 "λμ")))
      (changed "abcde" (lambda (s) (string-copy! s 4 "λm" 1)))
      (changed "abcde" (lambda (s) (string-fill! s #\λ 1 3)))
      (changed "" (lambda (s) (string-fill! s #\λ))))
; expect: ("aabce" "γδεδε" "abcλμ" "abcdm" "aλλde" "")

; A widened literal and a widened large string both outlive collections.
(define (literal) "literal")
(define large (make-string 3000000 #\a))
(string-set! (literal) 0 #\λ)
(string-set! large 2999999 #\λ)
(do ((i 0 (+ i 1))) ((= i 300)) (string->symbol (make-string (+ 100000 i) #\x)))
(show (literal) (substring large 2999998 3000000))
; expect: ("λiteral" "aλ")

; The form of a string does not show in comparisons.
(define wide-abc (changed "λbc" (lambda (s) (string-set! s 0 #\a))))
(show (string=? "abc" wide-abc "abc") (equal? wide-abc "abc") (eq? (string->symbol wide-abc) 'abc)
      (string<? "" "ab" wide-abc "b" "é" "λ") (string<? "a" "a") (string<=? "a" "a" "b")
      (string>? "b" "a" "a") (apply string>=? '("b" "a" "a")))
; expect: (#t #t #t #t #f #t #f #t)

(show (symbol->string '|a λ|) (string->symbol "") (symbol=? 'a 'a 'a) (symbol=? 'a 'a 'b)
      (string-length (symbol->string (string->symbol "a\x0;b"))))
; expect: ("a λ" || #t #f 3)

(define bytes (bytevector 1 2 3 4 5))
(bytevector-copy! bytes 1 bytes 0 3)
(bytevector-u8-set! bytes 0 255)
(show bytes (bytevector-u8-ref bytes 0) (bytevector-copy bytes 3) (make-bytevector 2 7)
      (bytevector-append #u8(1) #u8() #u8(2)) (string->utf8 "aéλ" 1) (utf8->string #u8(0 206 187) 1))
; expect: (#u8(255 1 2 3 5) 255 #u8(3 5) #u8(7 7) #u8(1 2) #u8(195 169 206 187) "λ")

(show (substring "abc" 1)) ; expect: ("bc")
(report (lambda () (substring "abc" 2 1)))
; expect: substring: the range must lie between 0 and 3, got 2 1
(report (lambda () (string-copy! (make-string 2) 1 "ab")))
; expect: string-copy!: 2 elements do not fit at index 1 of a target of length 2
(report (lambda () (bytevector-copy! bytes 6 #u8())))
; expect: bytevector-copy!: 0 elements do not fit at index 6 of a target of length 5
(report (lambda () (list->string '(#\a 1))))
; expect: list->string: every element must be a character, got 1
(report (lambda () (string-append "a" 'b)))
; expect: string-append: argument 2 must be a string, got b
(report (lambda () (bytevector 1 256)))
; expect: bytevector: argument 2 must be a byte, got 256
(report (lambda () (utf8->string #u8(97 206))))
; expect: utf8->string: the bytes are not valid UTF-8 at index 1
(report (lambda () (make-string (expt 10 15) #\λ)))
; expect: out of memory "the bound is 1024 MB, from SMELT_HEAP_MAX; set that higher to raise it"
