;; A program that makes no custom port itself can get one from `eval`.
(import (scheme base) (scheme eval) (scheme write))

(define port
  (eval '(make-custom-textual-input-port
          'letters (lambda (piece start count) (vector-set! piece start #\a) 1) #f #f #f)
        (environment '(scheme base) '(srfi 181))))
(write (read-string 2 port))
(write ((eval '(lambda (port) (read-char port)) (environment '(scheme base))) port))
; expect: "aa"#\a
