;; The transcoders of SRFI 181.
(import (scheme base) (scheme file) (scheme write) (smelt csv) (srfi 180) (srfi 181))

(define (show . objects) (write objects) (newline))
(define (transcoder name style mode) (make-transcoder (make-codec name) style mode))
(define-syntax outcome
  (syntax-rules ()
    ((_ body ...)
     (guard (problem ((i/o-decoding-error? problem) 'decoding)
                     ((i/o-encoding-error? problem) (i/o-encoding-error-char problem))
                     ((unknown-encoding-error? problem)
                      (list (unknown-encoding-error-name problem))))
       body ...))))

(define (bytewise bytes)
  (let ((port (open-input-bytevector bytes)))
    (make-custom-binary-input-port
     'bytewise
     (lambda (piece start count)
       (let ((count (read-bytevector! piece port start (+ start 1))))
         (if (eof-object? count) 0 count)))
     #f #f #f)))

(show (eqv? (utf-8-codec) (utf-8-codec)) (outcome (make-codec "Klingon"))
      (bytevector->string #u8(233) (make-transcoder (latin-1-codec) 'none 'raise))
      (bytevector->string #u8(239 187 191 97 13) (native-transcoder))
      (bytevector->string #u8() (native-transcoder))
      (bytevector->string #u8(97 255 226 130) (transcoder "utf-8" 'lf 'replace))
      (outcome (bytevector->string #u8(255) (native-transcoder))))
; expect: (#t ("Klingon") "é" "a\r" "" "a��" decoding)

(show (string->bytevector "a\r\n\r\n\n€" (transcoder "latin1" 'lf 'replace))
      (string->bytevector "\r\n\n" (transcoder "utf-16be" 'crlf 'raise))
      (outcome (string->bytevector "a€λ" (transcoder "latin1" 'none 'raise))))
; expect: (#u8(97 10 10 10 63) #u8(0 13 0 10 0 13 0 10) #\€)

;; A mark, a character and a line end may each come in pieces.
(let ((port (transcoded-port (bytewise #u8(254 255 216 61 222 0 0 13 0 10 0 13 0 97))
                             (make-transcoder (utf-16-codec) 'crlf 'raise))))
  (show (textual-port? port) (binary-port? port) (char-ready? port) (read-string 9 port)))
; expect: (#t #f #t "😀\n\na")

;; Decoding and encoding both go on after an error.
(let* ((port (transcoded-port (bytewise #u8(97 255 98)) (native-transcoder)))
       (first (read-char port)) (second (outcome (read-char port))) (third (read-char port)))
  (show first second third (read-char port)))
; expect: (#\a decoding #\b #<eof>)

(let* ((bytes (open-output-bytevector))
       (port (transcoded-port bytes (transcoder "iso-2022-jp" 'crlf 'raise)))
       (lacking (outcome (write-string "a😀b\r" port))))
  (display "\nあ" port)
  (close-port port)
  (show lacking (output-port-open? bytes) (get-output-bytevector bytes)))
; expect: (#\😀 #f #u8(97 98 13 10 27 36 66 36 34 27 40 66))

(let* ((bytes (open-output-bytevector))
       (port (transcoded-port bytes (transcoder "latin1" 'none 'raise)))
       (lacking (list (outcome (csv-write '(("a" "λ")) port))
                      (outcome (json-write #(1 "λ") port)))))
  (show lacking (get-output-bytevector bytes)))
; expect: ((#\λ #\λ) #u8())

;; More than any buffer holds, through a file.
(let ((text (make-string 100000 #\λ)) (wide (make-transcoder (utf-16-codec) 'none 'raise)))
  (call-with-port (transcoded-port (open-binary-output-file "wide") wide)
                  (lambda (port) (write-string text port) (newline port) (write 'end port)))
  (call-with-port (transcoded-port (open-binary-input-file "wide") wide)
                  (lambda (port)
                    (let ((line (read-line port))) (show (equal? line text) (read-line port))))))
; expect: (#t "end")
