(interaction-environment)
(include "support/use-modules.scm") ; expect: (own () 3 2 (5 6) fine)
(newline)

(define (show-failure form)
  (guard (failure (#t (print (error-object-message failure))))
    (eval form)))

(show-failure '(use-modules (ice-9 threads)))
; expect: Smelt has no library for Guile's (ice-9 threads)
(show-failure '(use-modules (srfi srfi-1x)))
; expect: Smelt has no library for Guile's (srfi srfi-1x)
(show-failure '(let () (use-modules (srfi srfi-1)) 1))
; expect: use-modules belongs at the top level of a program
