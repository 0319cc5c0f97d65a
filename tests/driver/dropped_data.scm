;; For test_memory.py. It keeps about 200 MB of the kind that its argument names, drops that, and
;; makes three times as much short-lived garbage. It prints its resident kilobytes before and after.
(import (scheme base) (scheme file) (scheme process-context) (scheme read) (scheme write) (srfi 69))
(include "support/status.scm")

(define (tabulate count make)
  (do ((index 0 (+ index 1)) (made '() (cons (make index) made))) ((= index count) made)))

(define data
  (case (string->symbol (cadr (command-line)))
    ((pairs) (tabulate (* 200 65536) values))
    ((vectors) (tabulate 50 (lambda (index) (make-vector (* 512 1024) index))))
    ((arguments) (apply list (make-list (* 80 65536) 0)))
    ((table) (let ((table (make-hash-table)))
               (do ((key 0 (+ key 1))) ((= key 3000000) (list table))
                 (hash-table-set! table key key))))
    ((symbols) (tabulate 1500000 (lambda (index) (string->symbol (number->string index)))))))
(write (status-kilobytes "VmRSS:"))
(newline)
(when (hash-table? (car data))
  (hash-table-walk (car data) (lambda (key value) (hash-table-delete! (car data) key))))
(set! data (list (car data)))
(define latest #f)
(do ((count 0 (+ count 1))) ((= count (* 600 1024))) (set! latest (make-vector 127 count)))
(write (and (pair? data) latest (status-kilobytes "VmRSS:")))
