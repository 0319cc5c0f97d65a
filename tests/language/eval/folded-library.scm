;; `eval` reads a library of the program's own file with the case folding that held there.
#!fold-case
(DEFINE-LIBRARY (Old) (EXPORT Answer) (IMPORT (Scheme Base)) (BEGIN (DEFINE (Answer) 'Yes)))
(import (scheme base) (scheme eval) (scheme write) (old))
(write (eval '(answer) (environment '(old)))) ; expect: yes
(newline)
(include-ci "support/folded.scm")
(import (included))
(write (eval '(reply) (environment '(included)))) ; expect: no
