;; Loads a file again and again, with other text each time. The argument names what the file holds.
;; It prints its peak memory in kilobytes after some rounds, and again after four times as many.
(import (scheme base) (scheme file) (scheme load) (scheme process-context) (scheme read)
        (scheme write))
(include "support/status.scm")

(define (forms kind round)
  (define fresh (string->symbol (string-append "name-" (number->string round))))
  (case kind
    ((procedures) `((define (f) (let ,fresh ((x ,round)) (car (list ',fresh)))) (f)))
    ((records) `((define-record-type point (make) point? (,fresh field)) (field (make))))
    ((macros)
     `((define-syntax make-macro
         (syntax-rules ()
           ((_ name) (begin (define hidden ,round)
                            (define-syntax name (syntax-rules () ((_) hidden)))))))
       (make-macro made)
       (made)))
    ((transformers)
     `((define-syntax hide (lambda (form) #'(define hidden ,round)))
       (define-macro (once form) (let ((name (gensym))) (list 'let (list (list name form)) name)))
       (hide)
       (once 1)))
    ((libraries)
     `((define-library (part) (import (only (scheme base) define)) (export x) (begin (define x ,round)))
       (import (part))
       (eval 'x (environment '(part)))))
    ((failures) `((guard (condition (#t #f)) ,fresh)
                  (guard (condition (#t #f)) (eval '(import (,fresh))))))))

;; A new file is quicker to write than one that must first be emptied.
(define (load-rounds from to)
  (do ((round from (+ round 1))) ((= round to))
    (call-with-output-file "part.scm"
      (lambda (port)
        (for-each (lambda (form) (write form port))
                  (forms (string->symbol (cadr (command-line))) round))))
    (load "part.scm")
    (delete-file "part.scm"))
  (write (status-kilobytes "VmHWM:"))
  (newline))

(load-rounds 0 3000)
(load-rounds 3000 12000)
