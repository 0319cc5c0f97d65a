;; `eval` sees a library that `define-macro` wrote, in a program with no `import`.
(define-macro (define-cell-library name)
  `(define-library ,name
     (export cell)
     (import (scheme base))
     (begin (define cell (list 0)))))
(define-cell-library (cells))
(eval '(set-car! cell 7) (environment '(scheme base) '(cells)))
(write (eval 'cell (environment '(cells)))) ; expect: (7)

;; An error in such a library has the place of the macro's use.
(define-syntax define-failing-library
  (syntax-rules ()
    ((_ name fail) (define-library name (export fail) (begin (define (fail) (1+ (car '()))))))))
(define-failing-library (failing) fail)
(eval '(fail) (environment '(failing)))
; status: 70
; stderr: library-written-by-define-macro.scm:15:1
