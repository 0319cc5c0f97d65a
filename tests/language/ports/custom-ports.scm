;; The custom ports of SRFI 181.
(import (scheme base) (scheme read) (scheme write) (smelt csv) (srfi 180) (srfi 181) (srfi 192))

(define (show . objects) (write objects) (newline))
(define-syntax failure
  (syntax-rules ()
    ((_ body ...) (guard (problem ((error-object? problem) (error-object-message problem))
                                  (else problem))
                    body ...))))

(define taken 0)

;; Gives at most `step` elements at a time, and calls `before` each time.
(define (source data step before)
  (define size (if (string? data) (string-length data) (bytevector-length data)))
  (set! taken 0)
  ((if (string? data) make-custom-textual-input-port make-custom-binary-input-port)
   'source
   (lambda (piece start count)
     (before)
     (let ((end (min size (+ taken (min step count)))) (from taken))
       (if (string? data)
           (vector-copy! piece start (string->vector data from end))
           (bytevector-copy! piece start data from end))
       (set! taken end)
       (- end from)))
   #f #f #f))

(define (all next port)
  (let ((item (next port))) (if (eof-object? item) '() (cons item (all next port)))))

;; Wherever the pieces end, a reader sees what it sees in a string port.
(define (agrees? reader text)
  (let ((expected (failure (reader (open-input-string text)))))
    (let loop ((step 1))
      (or (> step 5)
          (and (not (string? expected))
               (equal? expected (reader (source text step list)))
               (equal? expected (reader (source (string->utf8 text) step list)))
               (loop (+ step 1)))))))

(define data
  "; a (comment\n(λ \"a)\\\"b\" #\\) |c d| . #(1 #u8(2))) #| x |# 'y #;(z) #!fold-case AB 12")
(show (agrees? (lambda (port) (all read port)) data)
      (agrees? (lambda (port) (all read-line port)) "aλ\r\n\rb\n\nc")
      (agrees? (lambda (port) (all read-char port)) "aλ😀")
      (agrees? (lambda (port) (all (lambda (port) (read-string 3 port)) port)) "aλ😀bcdé")
      (agrees? json-read
               "\xFEFF; {\"a\\\"é\": [1.5e3, true, null, \"\\ud83d\\ude00\"], \"b\": -12}")
      (agrees? csv-read "sep=;\r\n;;x\r\n;;\r\n\"a\"\"\n\";λ\r\n\x1A;z"))
; expect: (#t #t #t #t #t #t)

;; No operation waits for more than it needs.
(define (needed reader text) (reader (source text 1 list)) taken)
(show (needed read "'(a (b \"cccccccccccccccc)\") d) e") (needed read-line "abcdefghij\nk")
      (needed (lambda (port) (read-string 11 port)) "λλλλλλλλλλλλλλ")
      (needed json-read "[\"abcdefghijk\"] 1") (needed peek-char "ab"))
; expect: (30 11 11 15 1)

(let ((port (source (bytevector 1 2 3 4 5 6) 2 list)) (bytes (make-bytevector 4 0)))
  (let* ((first (read-u8 port)) (count (read-bytevector! bytes port 1)) (next (peek-u8 port)))
    (show first count bytes next (read-bytevector 9 port))))
; expect: (1 3 #u8(0 2 3 4) 5 #u8(5 6))

;; An error in the source loses nothing.
(let* ((calls 0)
       (port (source "(a b c)\n" 2
                     (lambda () (set! calls (+ calls 1)) (when (= calls 3) (raise 'oops)))))
       (first (failure (read port))))
  (show first (read port)))
; expect: (oops (a b c))

;; A source can be left and entered again.
(let* ((resume #f) (leave #f) (turns 0)
       (port (source "abc\n" 1 (lambda () (call/cc (lambda (k) (set! resume k) (leave #f))))))
       (line (call/cc (lambda (k) (set! leave k) (read-line port)))))
  (set! turns (+ turns 1))
  (if line (show line turns) (resume #f)))
; expect: ("abc" 5)

;; Output is passed on by the end of each operation, and what an error leaves goes with the next.
(define log '())
(define (note! event) (set! log (cons event log)))
(define refuses? #f)
(define collected (open-output-string))
(define sink
  (make-custom-textual-output-port
   "sink"
   (lambda (text start count)
     (when refuses? (raise 'full))
     (write-string text collected start (+ start (min count 3)))
     (min count 3))
   #f #f (lambda () (note! 'close)) (lambda () (note! 'flush))))
(write '("λ" #\a) sink)
(parameterize ((current-output-port sink)) (display 1.5) (write-char #\-) (newline))
(json-write #(1 "b") sink)
(csv-write '((a "b,c")) sink)
(show (get-output-string collected)) ; expect: ("(\"λ\" #\\a)1.5-\n[1,\"b\"]a,\"b,c\"\r\n")
(set! collected (open-output-string))
(set! refuses? #t)
(show (failure (write-string "kept" sink))) ; expect: (full)
(set! refuses? #f)
(flush-output-port sink)
(for-each close-port (list sink sink))
(show (get-output-string collected) (reverse log) (output-port-open? sink) sink)
; expect: ("kept" (flush flush close) #f #<output-port sink>)

(for-each (lambda (message) (display message) (newline))
          (list (failure (display 1 sink)) ; expect: display: the port is closed
                (failure (read-char sink))
                ; expect: read-char: argument 1 must be an input port, got
                (failure (read-u8 (source "" 1 list)))
                ; expect: read-u8: argument 1 must be a binary input port, got
                (failure (read-string 'a (source "" 1 list)))
                ; expect: read-string: argument 1 must be an exact non-negative integer, got
                (failure (get-output-string sink))
                ; expect: get-output-string: argument 1 must be a string output port, got
                (failure (read (source "\n(a . )" 1 list)))
                ; expect: read: a datum must follow the dot, at line 2, column 6 of source
                (failure (read-u8 (make-custom-binary-input-port 1 (lambda any 5000) #f #f #f)))))
; expect: the read! of a custom port must return a count from 0 to 4096, got

;; A port that both reads and writes has one position, however far it has read ahead.
(let* ((bytes (bytevector 0 1 2 3 4)) (at 0)
       (move! (lambda (count) (set! at (+ at count)) count))
       (port (make-custom-binary-input/output-port
              'both
              (lambda (piece start count)
                (let ((count (min count (- 5 at))))
                  (bytevector-copy! piece start bytes at (+ at count))
                  (move! count)))
              (lambda (piece start count)
                (bytevector-copy! bytes at piece start (+ start count))
                (move! count))
              (lambda () at) (lambda (position) (set! at position)) #f)))
  (read-u8 port)
  (write-u8 9 port)
  (let* ((next (peek-u8 port)) (position (port-position port)))
    (set-port-position! port 1)
    (show next position (read-bytevector 9 port))))
; expect: (2 2 #u8(9 2 3 4))

;; The position of a textual port may be any object.
(let* ((rest (string->list "λb cd"))
       (port (make-custom-textual-input-port
              'list
              (lambda (piece start count)
                (if (null? rest)
                    0
                    (begin (vector-set! piece start (car rest)) (set! rest (cdr rest)) 1)))
              (lambda () rest) (lambda (position) (set! rest position)) #f))
       (word (read port))
       (position (port-position port))
       (line (read-line port)))
  (set-port-position! port (cdr position))
  (show word position line (read-line port) (port-has-port-position? sink)))
; expect: (|λb| (#\space #\c #\d) " cd" "cd" #f)

(show (file-error? (make-file-error)) (error-object-irritants (make-file-error "no such" 'file)))
; expect: (#t (file))
