(import (scheme base) (scheme file) (scheme write) (srfi 180) (smelt process))
(include "../syntax/support/show.scm" "support/random.scm")

(define (parse text) (json-read (open-input-string text)))
(define (text-of object) (let ((port (open-output-string))) (json-write object port) (get-output-string port)))
(define (characters text) (let ((port (open-input-string text))) (lambda () (read-char port))))

;; What the generator gives, with the reason in place of each error.
(define (drain next)
  (let ((item (guard (problem ((json-error? problem) (json-error-reason problem))) (next))))
    (if (eof-object? item) '() (cons item (drain next)))))

(define (outcome input) (guard (problem ((json-error? problem) (json-error-reason problem))) (json-read input)))
(define (show-outcomes . texts)
  (for-each (lambda (text) (display (outcome (open-input-string text))) (newline)) texts))

(show (parse "\xFEFF; {\"a\": [1, -0, 2.5e1, true, false, null], \"\": {}, \"\\u03bb\": []}"))
; expect: (((a . #(1 0 25.0 #t #f null)) (||) (|λ| . #())))
(show (parse "[123456789012345678901234567890, 0.30000000000000004, 9007199254740993.0, 1e-999]") (parse " "))
; expect: (#(123456789012345678901234567890 0.30000000000000004 9007199254740992.0 0.0) #<eof>)
(show (string->list (parse "\"\\\"\\/\\b\\n\\u0000é\\ud834\\uDD1E\"")))
; expect: ((#\" #\/ #\backspace #\newline #\null #\é #\𝄞))

(show-outcomes "[1,\r\n \"é\" 2]" "{\"a\":1,}" "{\"a\" 1}" "[01]" "[1.]" "tru" "1]" "\"a\nb\"" "\"\\x\""
               "\"\\ud800\"" "[1e999]" "[")
; expect: json-read: expected a comma or ']' but found '2', at line 2, column 6 of string
; expect: json-read: expected a key in double quotes but found '}', at line 1, column 8 of string
; expect: json-read: expected a colon but found '1', at line 1, column 6 of string
; expect: json-read: a number may not have a zero before its other digits, at line 1, column 2 of string
; expect: json-read: expected a digit but found ']', at line 1, column 4 of string
; expect: json-read: expected true but the input ends, at line 1, column 4 of string
; expect: json-read: expected white space after the value but found ']', at line 1, column 2 of string
; expect: json-read: expected the rest of the string but the line ends, at line 1, column 3 of string
; expect: json-read: expected one of " \ / b f n r t u after the backslash but found 'x', at line 1, column 3 of string
; expect: json-read: this escape is half of a surrogate pair, and so is no character, at line 1, column 2 of string
; expect: json-read: the number is too large for a flonum, at line 1, column 2 of string
; expect: json-read: expected a value but the input ends, at line 1, column 2 of string
(show (outcome (open-input-bytevector (bytevector 34 233 34))))
; expect: ("json-read: the text is not valid UTF-8, at line 1, column 2 of bytevector")

;;; Limits

(define (nested depth) (string-append (make-string depth #\[) (make-string depth #\])))
(show (string-length (text-of (parse (nested 10000))))) ; expect: (20000)
(show-outcomes (nested 10001))
; expect: json-read: arrays and objects are nested more than 10000 deep, at line 1, column 10001 of string
(parameterize ((json-nesting-depth-limit 2) (json-number-of-character-limit 5))
  (show-outcomes "[[]]" "[[[" "\"ééé\"" "\"éééé\"")
  (show (outcome (lambda () #\1))))
; expect: #(#())
; expect: json-read: arrays and objects are nested more than 2 deep, at line 1, column 3 of string
; expect: ééé
; expect: json-read: the text has more characters than json-number-of-character-limit allows, at line 1, column 6 of string
; expect: ("json-read: the text has more characters than json-number-of-character-limit allows, at line 1, column 6 of string")

;;; Streams

(show (drain (json-generator (open-input-string "{\"a\":[1,{}],\"b\":null} 2"))))
; expect: ((object-start "a" array-start 1 object-start object-end array-end "b" null object-end))
(show (json-fold cons (lambda (seed) '(array)) reverse (lambda (seed) '(object)) reverse '(top)
                 (characters "[1,{\"a\":2}]")))
; expect: (((array 1 (object "a" 2)) top))
(let ((next (characters "1 \"a\"[2]{} true"))) (show (drain (lambda () (json-read next)))))
; expect: ((1 "a" #(2) () #t))

(define lines "1\r\n\n[2,\n3 4\n\"5\"")
(for-each show (drain (json-lines-read (open-input-string lines))))
; expect: (1)
; expect: ("json-read: expected a value but the line ends, at line 3, column 4 of string")
; expect: ("json-read: expected the end of the line but found '4', at line 4, column 3 of string")
; expect: ("5")
(show (drain (json-sequence-read (open-input-string "\x1E;[1,\n2]\n\x1E;[3\x1E;4\x1E;\x1E;5\n\x1E;6"))))
; expect: ((#(1 2) 5))
(show (drain (json-sequence-read (characters "1\n\x1E;2\n"))))
; expect: (("json-read: expected the record separator U+001E but found '1', at line 1, column 1 of string" 2))

;; A pipe cannot be read again to count its lines.
(call-with-output-file "long.json"
  (lambda (port)
    (write-char #\[ port)
    (do ((count 0 (+ count 1))) ((= count 3000)) (write-string "\"some text, and then some more: λ\",\r\n" port))
    (write-string "  ?" port)))
(show (outcome (process-output (start-process '("cat" "long.json") 'output 'pipe))))
; expect: ("json-read: expected a value but found '?', at line 3001, column 3 of cat")

;;; Writing

(display (text-of '((a . #(1 -2.5 1e100 #t null)) (|"λ| . "\\\n\x1;é") (c))))
(newline)
; expect: {"a":[1,-2.5,1.0e+100,true,null],"\"λ":"\\\n\u0001é","c":{}}
(for-each (lambda (object) (show-error (json-write (vector "nothing is written" object))))
          (list 1/2 +nan.0 'name '(1 2) '((a . 1) . 2) (let ((self (vector 0))) (vector-set! self 0 self) self)))
; expect: json-write: a number must be an exact integer or a finite flonum, got 1/2
; expect: json-write: a number must be an exact integer or a finite flonum, got +nan.0
; expect: json-write: a value must be null, a boolean, a number, a string, a vector or an association list, got name
; expect: json-write: an array must be a vector, and each member of an object must be a pair of a symbol and a value, got 1
; expect: json-write: an object must be a proper list of pairs, got ((a . 1) . 2)
; expect: json-write: the data is circular, or is nested more than 10000 deep

(define (accumulated events)
  (let* ((port (open-output-string))
         (add! (json-accumulator (lambda (text) (if (eof-object? text) (get-output-string port) (display text port))))))
    (guard (problem ((json-error? problem) (json-error-reason problem)))
      (for-each add! events)
      (add! (eof-object)))))
(for-each (lambda (events) (show (accumulated events)))
          '((array-start) (object-start 1) (object-start "a" object-end) (1 2)))
; expect: ("json-accumulator: expected a value or array-end")
; expect: ("json-accumulator: expected a string as a key, or object-end")
; expect: ("json-accumulator: expected a value after the key")
; expect: ("json-accumulator: expected the end-of-file object after the whole value")

;;; Properties

(define (random-string) (random-text (one-of 3 3 40 700) (one-of "ab" "aaaa\"\\\n\x0;é" "a/\x7F;λ𝄞")))

(define (random-value depth)
  (case (random (if (zero? depth) 5 8))
    ((0) (one-of 'null #t #f))
    ((1) (* (one-of 1 -1) (expt (random 1000) (random 9))))
    ((2) (* (/ (- (random 2000) 1000) 7.0) (expt 10.0 (one-of 0 0 (- (random 60) 30)))))
    ((3 4) (random-string))
    ((5 6) (list->vector (several 4 (lambda () (random-value (- depth 1))))))
    (else (several 4 (lambda () (let ((key (string->symbol (random-string))))
                                  (cons key (random-value (- depth 1)))))))))

(check-cases 150 (lambda () (random-value 3))
             (lambda (object)
               (let ((text (text-of object)))
                 (and (equal? (parse text) object)
                      (equal? (json-read (characters text)) object)
                      (equal? (accumulated (drain (json-generator (open-input-string text)))) text)))))
; expect: (150)

;; Any text gives the same values and the same errors from a generator as from a port.
(check-cases 400 (lambda () (random-text 12 "[[]]{}\"\",:1-.e\\ \n\x1E;"))
             (lambda (text)
               (define (same? read) (equal? (read (open-input-string text)) (read (characters text))))
               (and (same? outcome)
                    (same? (lambda (input) (drain (json-lines-read input))))
                    (same? (lambda (input) (drain (json-sequence-read input)))))))
; expect: (400)

;; Tokens lie across the ends of a file's buffer.
(let ((object (make-vector 40 (list->vector (map (lambda (unused) (random-value 3)) (make-list 25))))))
  (call-with-output-file "large.json" (lambda (port) (json-write object port)))
  (show (> (string-length (text-of object)) 140000) (equal? (call-with-input-file "large.json" json-read) object)))
; expect: (#t #t)
