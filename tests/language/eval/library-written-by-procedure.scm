;; `eval` shares a library that a procedural macro wrote, and does not run that macro again.
(import (scheme base) (scheme eval) (scheme write) (smelt syntax))
(define (show object) (write object) (newline))

(define-syntax define-numbered-library
  (let ((uses 0))
    (lambda (form)
      (set! uses (+ uses 1))
      (syntax-case form ()
        ((_ name next ring)
         (with-syntax ((start (* 100 uses)) ((state) (generate-temporaries '(state))))
           #'(define-library name
               (export next)
               (import (scheme base))
               (begin (define state start)
                      (define (next)
                        (set! state (+ state 1))
                        (list state (list-ref 'ring state) #(1 "two")))))))))))
(define-numbered-library (first) first! (unused))
(define-numbered-library (second) second! #0=(even odd . #0#))
(import (second))
(show (second!)) ; expect: (201 odd #(1 "two"))
(show (eval '(second!) (environment '(second)))) ; expect: (202 even #(1 "two"))
(show (eq? second! (eval 'second! (environment '(second))))) ; expect: #t
