;; For test_memory.py. It keeps 200 MB of the kind that its argument names, drops that, and makes
;; three times as much short-lived garbage. It prints its resident kilobytes before and after.
(import (scheme base) (scheme file) (scheme process-context) (scheme read) (scheme write))
(include "support/status.scm")

(define (tabulate count make)
  (do ((index 0 (+ index 1)) (made '() (cons (make index) made))) ((= index count) made)))

(define data
  (case (string->symbol (cadr (command-line)))
    ((pairs) (tabulate (* 200 65536) values))
    ((vectors) (tabulate 50 (lambda (index) (make-vector (* 512 1024) index))))
    ((symbols) (tabulate 1500000 (lambda (index) (string->symbol (number->string index)))))))
(write (status-kilobytes "VmRSS:"))
(newline)
(set! data (list (car data)))
(define latest #f)
(do ((count 0 (+ count 1))) ((= count (* 600 1024))) (set! latest (make-vector 127 count)))
(write (and (pair? data) latest (status-kilobytes "VmRSS:")))
