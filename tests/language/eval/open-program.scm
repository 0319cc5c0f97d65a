;; With no import, a mention of `load` keeps the top level open.
(define own 1)
(define (use) (from-file))
(with-output-to-file "more.scm"
  (lambda ()
    (write '(define (from-file) (+ own 1)))
    (write '(define-syntax quoted (syntax-rules () ((_ form) 'form))))))
(load "more.scm")
(eval '(set! own 10) (interaction-environment))
(write (list (use) (quoted (a b)))) ; expect: (11 (a b))
(never-defined)
; status: 70
; stderr: open-program.scm:11:2: error: unbound name: never-defined
