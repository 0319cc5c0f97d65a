;; A name that was only mentioned, as by a use before the import, still matches a macro's literal.
(import (scheme base) (scheme eval) (scheme write))
(eval '(define-library (loop)
         (export for)
         (import (scheme base))
         (begin
           (define-syntax for
             (syntax-rules (in) ((_ x in items body) (map (lambda (x) body) items)))))))
(define use '(for x in '(1 2) (* x x)))
(guard (error (#t #f)) (eval use))
(eval '(import (loop)))
(write (eval use)) ; expect: (1 4)
(newline)
(eval '(define in 0))
(write (guard (error (#t 'refused)) (eval use))) ; expect: refused
