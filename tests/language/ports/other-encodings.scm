; stdin: café
(import (scheme base) (scheme file) (scheme read) (scheme write) (smelt encoding) (smelt process) (srfi 180)
        (srfi 192))
(include "../syntax/support/show.scm")

(define (file-bytes name) (call-with-port (open-binary-input-file name) (lambda (port) (read-bytevector 999999 port))))
(define (save name bytes) (call-with-port (open-binary-output-file name) (lambda (port) (write-bytevector bytes port))))

;;; Encodings

(show (decode-bytevector #u8(128 233) "WINDOWS-1252") (decode-bytevector #u8(254 255 216 52 221 30) "UTF-16")
      (decode-bytevector #u8() "UTF-8") (encode-string "é€" "UTF-16BE") (encode-string "aλ" "ASCII" 'replace))
; expect: ("€é" "𝄞" "" #u8(0 233 32 172) #u8(97 63))
;; Half of a pair, a number past Unicode, and characters that are cut short.
(show (decode-bytevector #u8(0 216 97 0 98) "UTF-16LE" 'replace)
      (decode-bytevector #u8(244 144 128 128 97 226 130) "UTF-8" 'replace))
; expect: ("�a�" "����a�")
(show-error (decode-bytevector #u8(97 10 129) "WINDOWS-1252"))
; expect: read-string: the text is not valid WINDOWS-1252, at line 2, column 1 of bytevector
(show-error (encode-string "λ" "LATIN1")) ; expect: write-string: LATIN1 has no character #\λ
(show-error (encode-string "" "ASCII//IGNORE")) ; expect: encode-string: the system has no encoding named "ASCII//IGNORE"
(show-error (set-port-encoding! (open-input-string "") "ASCII"))
; expect: set-port-encoding!: the port holds characters, and not bytes: #<input-port string>

;; A letter that waits for an accent is not lost, and nor is a tag character.
(show (encode-string "か" "SHIFT_JISX0213") (encode-string "" "ISO-2022-KR")
      (encode-string "a\xE0041;b" "LATIN1" 'replace) (encode-string "a\xE0041;" "UTF-16BE"))
; expect: (#u8(130 169) #u8() #u8(97 63 98) #u8(0 97 219 64 220 65))
(show-error (encode-string "\xE0041;" "LATIN1")) ; expect: write-string: LATIN1 has no character #\xe0041

;; JSON is written whole or not at all.
(let ((port (open-output-bytevector)))
  (set-port-encoding! port "LATIN1")
  (show-error (json-write (vector (expt 10 30) (make-string 9000 #\a) "λ") port))
  (json-write "é" port)
  (show (get-output-bytevector port)))
; expect: json-write: LATIN1 has no character #\λ
; expect: (#u8(34 233 34))

;; What the port has read ahead is decoded too.
(show (read-string 2)) ; expect: ("ca")
(set-port-encoding! (current-input-port) "LATIN1")
(show (read-line) (read-line)) ; expect: ("fÃ©" #<eof>)
(show-error (read-u8)) ; expect: read-u8: argument 1 must be a binary input port, got #<input-port standard input>

;; This encoding has states, and must end in the first.
(call-with-port (open-encoded-output-file "text" "ISO-2022-JP") (lambda (port) (write 1 port) (write-char #\あ port)))
(show-error (open-encoded-output-file "text" "none"))
; expect: open-encoded-output-file: the system has no encoding named "none"
(show (file-bytes "text")) ; expect: (#u8(49 27 36 66 36 34 27 40 66))

;; Characters lie across the ends of the buffers, and an error far on has its line and loses nothing.
(define line "aλ𝄞 and a few more")
(call-with-port (open-encoded-output-file "text" "UTF-16")
  (lambda (port) (do ((count 0 (+ count 1))) ((= count 3000)) (write-string line port) (newline port))))
(save "text" (bytevector-append (file-bytes "text") #u8(98 0 0 220 99 0)))
(let ((port (open-encoded-input-file "text" "UTF-16")))
  (show (do ((count 0 (+ count 1)) (same? #t (and same? (equal? (read-line port) line)))) ((= count 3000) same?)))
  (show-error (read-line port))
  (show (read-line port) (read-line port) (port-has-port-position? port)))
; expect: (#t)
; expect: read-line: the text is not valid UTF-16, at line 3001, column 2 of text
; expect: ("bc" #<eof> #f)

;;; Positions

(call-with-port (open-binary-output-file "bytes")
  (lambda (port)
    (write-bytevector #u8(1 2 3) port)
    (show (port-position port))
    (set-port-position! port 1)
    (write-u8 9 port)
    (set-port-position! port 4)
    (write-u8 5 port)))
; expect: (3)
(define (read-from port position) (set-port-position! port position) (read-bytevector 9 port))
(for-each (lambda (port)
            (read-u8 port)
            (let* ((position (port-position port)) (end (read-from port 5)))
              (show position end (read-from port position))))
          (list (open-binary-input-file "bytes") (open-input-bytevector (file-bytes "bytes"))))
; expect: (1 #<eof> #u8(9 3 0 5))
; expect: (1 #<eof> #u8(9 3 0 5))

(save "text" (string->utf8 "\xFEFF;λ (a é)\nb"))
(for-each (lambda (port)
            (let* ((start (port-position port)) (first (read-char port)) (position (port-position port))
                   (datum (read port)))
              (set-port-position! port position)
              (let ((rest (read-line port)))
                (set-port-position! port start)
                (show first datum rest (read-char port)))))
          (list (open-input-file "text") (open-input-string "λ (a é)\nb")))
; expect: (#\λ (a |é|) " (a é)" #\λ)
; expect: (#\λ (a |é|) " (a é)" #\λ)

(define (invalid? position)
  (guard (problem (#t (i/o-invalid-position-error? problem))) (read-from (open-input-bytevector #u8(1)) position)))
(show (invalid? 2) (invalid? -1) (i/o-invalid-position-error? (make-i/o-invalid-position-error 0))
      (i/o-invalid-position-error? 0))
; expect: (#t #t #t #f)
(show (map (lambda (port) (list (port-has-port-position? port) (port-has-set-port-position!? port)))
           (list (open-output-bytevector) (open-output-string)
                 (process-output (start-process '("true") 'output 'pipe)))))
; expect: (((#t #f) (#f #f) (#f #f)))
