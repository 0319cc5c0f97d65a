;; The fourth argument of utf8->string.
(import (scheme base) (scheme write))

(define bytes (bytevector 97 255 206 187 226 130))

(define (try . arguments)
  (write (guard (problem (else (error-object-message problem)))
           (map char->integer (string->list (apply utf8->string arguments)))))
  (newline))

(try bytes 0 5 'replace) ; expect: (97 65533 955 65533)
(try bytes 3 4 'replace) ; expect: (65533)
(try bytes 2 2 'replace) ; expect: ()
(try (bytevector 239 187 191 0) 0 4 'replace) ; expect: (65279 0)
(try bytes 2 4 'raise) ; expect: (955)
(try bytes 0 4 'raise) ; expect: "utf8->string: the bytes are not valid UTF-8 at index"
(try bytes 0 4 'ignore) ; expect: "utf8->string: argument 4 must be raise or replace, got"
(try bytes 0 7 'replace) ; expect: "utf8->string: argument 3 must be an index in range, got"
(try "a" 0 1 'replace) ; expect: "utf8->string: argument 1 must be a bytevector, got"

(let ((text (utf8->string bytes 0 2 'replace)))
  (string-set! text 1 #\b)
  (write text)) ; expect: "ab"
