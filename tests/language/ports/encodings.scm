;; Byte-order marks, ill-formed bytes, and text on binary ports.
(import (scheme base) (scheme file) (scheme read) (scheme write))

(define (show . objects) (write objects) (newline))

;; The parts are strings and bytes.
(define (saved . parts)
  (call-with-port (open-binary-output-file "file")
                  (lambda (port)
                    (for-each (lambda (part) ((if (string? part) write-string write-u8) part port))
                              parts)))
  "file")

(define (drain take port)
  (let ((item (guard (error ((read-error? error) '!)) (take port))))
    (if (eof-object? item) '() (cons item (drain take port)))))
(define (all take . parts) (drain take (open-input-file (apply saved parts))))
(define (read-two port) (read-string 2 port))

(show (all read-line "\xFEFF;12\r\n\xFEFF;") (all read-char "\xFEFF;a") (all read-two "\xFEFF;abc")
      (all read-line "\xFEFF;") (all read-char "\xFEFF;\xFEFF;"))
; expect: (("12" "\xfeff;") (#\a) ("ab" "c") () (#\xfeff))
(let ((port (open-input-file (saved "\xFEFF;a"))))
  (show (char-ready? port) (peek-char port))) ; expect: (#t #\a)
(let* ((port (open-binary-input-file (saved "\xFEFF;a"))) (byte (peek-u8 port)))
  (show byte (read-char port) (read-char (open-input-string "\xFEFF;"))))
; expect: (239 #\a #\xfeff)

(show (all read-line "caf" 233 " au " 255 254 "lait\nnext\n" 226 130))
; expect: ((! "caf au lait" "next" !))
(show (all read-two "a" 233 233 "bc" 233) (all read-char "a" 233 "b"))
; expect: ((! "ab" ! "c") (#\a ! #\b))
(show (all read "(1 \"caf" 233 "\" b" 233 "c) " 233 " 2 ;" 233 "\n#;" 233 " #|" 233 "|# 3"))
; expect: ((! (1 "caf" bc) ! 2 3))
(show (all read "(A #!fold-case B " 233 ") C")) ; expect: ((! (A b) c))

;; The text before the fault is several buffers long.
(define long (make-string 200000 #\λ))
(show (equal? (all read-line long 233 "z") (list '! (string-append long "z")))
      (equal? (all read "0 (\"" long "\" " 233 "z)") (list 0 '! (list long 'z))))
; expect: (#t #t)

;; Later errors still have their places.
(let ((port (open-input-bytevector (bytevector 97 10 233 10 98 10 99 233))))
  (define (place) (guard (error (#t (error-object-message error))) (read-string 4 port)))
  (let* ((first (place)) (text (place)) (second (place)))
    (for-each show (list first text second))))
; expect: ("read-string: the text is not valid UTF-8, at line 2, column 1 of bytevector")
; expect: ("a\n\nb")
; expect: ("read-string: the text is not valid UTF-8, at line 4, column 2 of bytevector")

(let ((port (open-output-bytevector)))
  (write-char #\λ port)
  (write-u8 32 port)
  (write '(é "x") port)
  (newline port)
  (write-string "end" port)
  (let* ((input (open-input-bytevector (get-output-bytevector port)))
         (char (read-char input))
         (byte (read-u8 input))
         (datum (read input)))
    (show char byte datum (drain read-line input) (textual-port? input))))
; expect: (#\λ 32 (|é| "x") ("" "end") #f)
