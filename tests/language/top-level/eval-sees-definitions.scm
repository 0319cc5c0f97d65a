;; In a file with no import, `eval` with no environment sees the file's variables and macros.
(define (double x) (* 2 x))
(define-syntax twice (syntax-rules () ((_ form) (list form form))))
(eval '(define made (twice (double 4))))
(write (cons made (map eval '((double 1))))) ; expect: ((8 8) 2)
