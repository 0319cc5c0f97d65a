; A string port holds text beyond Latin-1 in a form of its own, and must act as a file does.
; environment: SMELT_HEAP_MAX=16M
(import (scheme base) (scheme file) (scheme read) (scheme write))

(define (show . values) (write values) (newline))

(let ((port (open-input-string "λx\r\nβ\rγ\n(δ \"ε\") ζ")))
  (let* ((first (peek-char port))
         (two (read-string 2 port))
         (empty (read-line port))
         (second (read-line port))
         (third (read-line port))
         (datum (read port))
         (rest (read-string 100 port)))
    (show first two empty second third datum rest (read-char port))))
; expect: (#\λ "λx" "" "β" "γ" (|δ| "ε") " ζ" #<eof>)

(define (message-of thunk) (guard (error (#t (error-object-message error))) (thunk)))

; The place of an error counts what was read before `read` was first called.
(let ((port (open-input-string "αβ\nγδ )")))
  (read-string 5 port)
  (show (message-of (lambda () (read port)))))
; expect: ("read: this parenthesis closes nothing, at line 2, column 4 of string")

(let ((input (open-input-string "αβ")) (output (open-output-string)))
  (write-string "aé" output)
  (write-char #\ω output)
  (show (message-of (lambda () (write-char #\ω input))))
  (show (message-of (lambda () (read-char output))))
  (close-port input)
  (close-port output)
  (show (message-of (lambda () (read-char input))) (message-of (lambda () (write-char #\ω output))))
  (show (get-output-string output)))
; expect: ("write-char: argument 2 must be an output port, got")
; expect: ("read-char: argument 1 must be an input port, got")
; expect: ("read-char: the port is closed" "write-char: the port is closed")
; expect: ("aéω")

; A port that has no room to widen keeps its text.
(let ((port (open-output-string)) (piece (make-string 1000000 #\a)))
  (do ((count 0 (+ count 1))) ((= count 4)) (write-string piece port))
  (show (message-of (lambda () (write-char #\ω port))))
  (show (string-length (get-output-string port))))
; expect: ("out of memory")
; expect: (4000000)

(define seed 1)
(define (random-below limit)
  (set! seed (modulo (+ (* seed 1103515245) 12345) 2147483648))
  (modulo (quotient seed 65536) limit))

(define (random-list count make) (map (lambda (ignored) (make)) (make-list count)))

; Half of the texts are Latin-1.
(define (random-text)
  (let* ((alphabet "ab \n\r()éλ€\x1F600;")
         (size (if (zero? (random-below 2)) 8 (string-length alphabet))))
    (list->string (random-list (random-below 40)
                               (lambda () (string-ref alphabet (random-below size)))))))

(define (random-writer)
  (let* ((text (random-text)) (start (random-below (+ (string-length text) 1))))
    (case (random-below 5)
      ((0) (lambda (port) (write-string text port start)))
      ((1) (lambda (port) (string-for-each (lambda (char) (write-char char port)) text)))
      ((2) (lambda (port) (write (list text start (string->symbol text)) port)))
      ((3) (lambda (port) (display (string->symbol text) port)))
      (else newline))))

(define (random-reader)
  (let ((count (random-below 9)))
    (case (random-below 11)
      ((0 1 2) read-char)
      ((3) peek-char)
      ((4) char-ready?)
      ((5 6 7) read-line)
      ((8 9) (lambda (port) (read-string count port)))
      (else (lambda (port) (guard (error ((read-error? error) 'error)) (read port)))))))

(define (use procedures port)
  (let next ((procedures procedures) (results '()))
    (if (null? procedures) results (next (cdr procedures) (cons ((car procedures) port) results)))))

(define (agrees-with-file?)
  (let ((writers (random-list (random-below 6) random-writer))
        (readers (random-list 25 random-reader))
        (port (open-output-string)))
    (use writers port)
    (call-with-output-file "text" (lambda (file) (use writers file)))
    (let ((text (get-output-string port)))
      (and (equal? (call-with-input-file "text" (lambda (file) (read-string 10000 file)))
                   (if (string=? text "") (eof-object) text))
           (equal? (call-with-input-file "text" (lambda (file) (use readers file)))
                   (use readers (open-input-string text)))))))

(show (do ((round 0 (+ round 1))) ((or (= round 300) (not (agrees-with-file?))) round)))
; expect: (300)
