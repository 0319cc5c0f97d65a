; Ports over files and bytevectors, and what goes wrong with them.
(import (scheme base) (scheme file) (scheme read) (scheme write))

(define (show . items) (write items) (newline))
(define (report thunk)
  (guard (e (#t (display (cond ((file-error? e) "file: ") ((read-error? e) "read: ") (else "")))
                (display (error-object-message e))
                (for-each (lambda (x) (display " ") (write x)) (error-object-irritants e))))
    (write (thunk)))
  (newline))
(define (drain next port)
  (let loop ((items '()))
    (let ((item (next port))) (if (eof-object? item) (reverse items) (loop (cons item items))))))

(define name "a \"b\" $λ.txt")
(with-output-to-file name (lambda () (write 'one) (write-string "-\r\nλ\r\n\n\rend-" (current-output-port) 1 11)))
(show (call-with-input-file name (lambda (port) (drain read-line port)))
      (with-input-from-file name read)
      (call-with-values (lambda () (call-with-input-file name (lambda (port) (values 1 2)))) list))
; expect: (("one" "λ" "" "" "end") one (1 2))

; Three-byte characters straddle the ends of the buffer, and one line is longer than it.
(define long (make-string 100000 #\€))
(call-with-output-file name (lambda (port) (write-string long port) (write-char #\λ port)))
(define (read-back next) (call-with-input-file name (lambda (port) (drain next port))))
(define whole (string-append long "λ"))
(show (equal? (list->string (read-back read-char)) whole)
      (equal? (read-back read-line) (list whole))
      (equal? (read-back read) (list (string->symbol whole)))
      (map string-length (read-back (lambda (port) (read-string 70000 port)))))
; expect: (#t #t #t (70000 30001))

(let ((port (open-binary-input-file name)) (bytes (make-bytevector 200001 0)))
  (show (peek-u8 port) (read-u8 port) (u8-ready? port) (read-bytevector 0 port)
        (read-bytevector! bytes port 1) (bytevector-copy bytes 0 4)
        (bytevector-length (read-bytevector (expt 10 15) port))
        (read-bytevector! bytes port) (read-bytevector 1 port) (read-u8 port)))
; expect: (226 226 #t #u8() 200000 #u8(0 130 172 226) 100001 #<eof> #<eof> #<eof>)
(let ((port (open-output-bytevector)))
  (write-u8 1 port)
  (write-bytevector #u8(2 3 4) port 1)
  (close-port port)
  (show (drain read-u8 (open-input-bytevector (get-output-bytevector port)))
        (binary-port? port) (textual-port? port) (output-port-open? port)))
; expect: ((1 3 4) #t #f #f)

; Text that is not UTF-8 is an error, after which the program can read on.
(call-with-port (open-binary-output-file name)
                (lambda (port) (write-bytevector #u8(255 97 10 98 233 10 99) port)))
(define damaged (open-input-file name))
(report (lambda () (read-char damaged)))
; expect: read: read-char: the text is not valid UTF-8, at line 1, column 1 of a "b" $λ.txt
(report (lambda () (read-line damaged)))
; expect: "a"
(report (lambda () (read-line damaged)))
; expect: read: read-line: the text is not valid UTF-8, at line 2, column 2 of a "b" $λ.txt
(report (lambda () (peek-char damaged)))
; expect: #\b

(report (lambda () (read-u8 damaged)))
; expect: read-u8: argument 1 must be a binary input port, got #<input-port a "b" $λ.txt>
(report (lambda () (write-char #\a damaged)))
; expect: write-char: argument 2 must be an output port, got #<input-port a "b" $λ.txt>
(report (lambda () (close-input-port damaged) (read-char damaged)))
; expect: read-char: the port is closed #<input-port a "b" $λ.txt>
(report (lambda () (parameterize ((current-output-port damaged)) 1)))
; expect: current-output-port: argument 1 must be an output port, got #<input-port a "b" $λ.txt>
(report (lambda () (call-with-output-file name 'oops)))
; expect: call-with-output-file: argument 2 must be a procedure, got oops
(show (read-u8 (open-binary-input-file name)) (file-exists? name)
      (file-exists? (string-append name "\x0;")) (begin (delete-file name) (file-exists? name)))
; expect: (255 #t #f #f)
(report (lambda () (open-input-file "missing")))
; expect: file: open-input-file: No such file or directory: "missing"
(report (lambda () (delete-file "missing")))
; expect: file: delete-file: No such file or directory: "missing"
(report (lambda () (open-input-file ".")))
; expect: file: open-input-file: Is a directory: "."
(report (lambda () (open-output-file "a\x0;b")))
; expect: file: open-output-file: Invalid argument: "a\x0;b"
(report (lambda () (call-with-output-file "/dev/full" newline)))
; expect: file: close-port: cannot write to /dev/full: No space left on device

; The last flush, at exit, can fail too.
(write 'lost (open-output-file "/dev/full"))
; stderr: cannot write to /dev/full: No space left on device
; status: 70
