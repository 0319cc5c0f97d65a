;; An identifier that a template made before any macro was used still means what it did there.
(define-library (names)
  (import (scheme base) (smelt syntax))
  (export first-of name same?)
  (begin
    (define name #'car)
    (define same? (bound-identifier=? name #'car))
    (define-syntax first-of (lambda (form) (list name (cadr form))))))
(import (scheme base) (scheme eval) (scheme repl) (scheme write) (smelt syntax) (names))

(define (run form) (eval form (interaction-environment)))
(run '(import (names)))
(run '(define own-name #'cdr))
(run '(define-syntax rest-of (lambda (form) (list own-name (cadr form)))))
(write (list (let ((car list)) (first-of '(1 2)))
             (run '(let ((car list) (cdr list)) (list (first-of '(1 2)) (rest-of '(1 2)))))
             (run (list name ''(3)))
             same?
             (eq? (syntax->datum name) 'car)
             (syntax-case '(car) (car) ((car) 'literal) (_ 'other))))
; expect: (1 (1 (2)) 3 #t #t literal)
