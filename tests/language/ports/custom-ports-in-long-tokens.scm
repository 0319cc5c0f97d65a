;; From a source that gives one byte a call, a long token takes linear time, and no reader asks for
;; more than it needs. In quadratic time these would pass the limit on a test's time.
;; It makes millions of calls that allocate, which is too many for the stress of the collector.
; except: stress
(import (scheme base) (scheme read) (scheme write) (smelt csv) (srfi 180) (srfi 181))

(define (repeated piece)
  (let ((port (open-output-string)))
    (do ((count 0 (+ count 1))) ((= count 150000) (get-output-string port))
      (write-string piece port))))

;; The text must be exactly what the reader needs to see.
(define (check reader start piece end)
  (let* ((bytes (string->utf8 (string-append start (repeated piece) end)))
         (taken 0)
         (port (make-custom-binary-input-port
                'source
                (lambda (buffer start count)
                  (bytevector-u8-set! buffer start (bytevector-u8-ref bytes taken))
                  (set! taken (+ taken 1))
                  1)
                #f #f #f)))
    (display (if (equal? (reader port) (reader (open-input-bytevector bytes)))
                 (- (bytevector-length bytes) taken)
                 "different"))))

(check read "" "a" " ")
(check read "(x " "λ" "\x2003;)")
(check read "" "λ" "\x2003;")
(check read "" "1" ")")
(check read "#x" "f" "\"")
(check read "(" " \n" ")")
(check read "(" "\x2003;" ")")
(check read "\"" "\\\"" "\\\\\"")
(check read "|" "\\|" "|")
(newline) ; expect: 000000000

(check read ";" "a (\"" "\r()")
(check read "#!/" "a " "\n()")
(check read "(" ";\n" ")")
(check read "#|" "#||#" "|#()")
(check read "(#|" "| # " "|#)")
(newline) ; expect: 00000

(check json-read "[" " \n" "]")
(check json-read "{\"a\" :" " " "1}")
(check json-read "[-" "1" "]")
(check json-read "0." "1" "e1 ")
(check json-read "\"" "\\\"" "\\\\\"")
(check (lambda (port) ((json-lines-read port))) "[1," " " "2]\n")
(newline) ; expect: 000000

(define (first-row . options) (lambda (port) ((apply csv-generator port options))))
(check (first-row) "5\" disk;\"" "\"\"\n" "\"\n")
(check (first-row) "" "\"\n\", " "b\r\n")
(check (first-row) "" " \n" "a,b\n")
(check (first-row 'separator #\|) "a,\"b|\"" "\r" "\"\n")
(newline) ; expect: 0000
