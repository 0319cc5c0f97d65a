;; With no import, an unbound name is an error only if it runs.
(define (sketch x) (to-be-written x (not an . expression)))
(define (message thunk) (guard (condition (#t (error-object-message condition))) (thunk)))
(write (if #f not-here "done")) ; expect: "done"
(newline)
(write (message (lambda () (set! nowhere 1)))) ; expect: "unbound name: nowhere"
(newline)
(write (eval '(if #f not-here 'done) (environment '(scheme base)))) ; expect: done
(vector-lenght (display "never shown"))
; status: 70
; stderr: error: unbound name: vector-lenght; did you mean vector-length?
