;; An error that is raised in the `else` clause of a `cond-expand` names the other branches.
(import (scheme base))
(cond-expand
  (chibi (define (system-name) "Chibi"))
  ((and gauche r7rs) (define (system-name) "Gauche"))
  (else (define (system-name) (error "unsupported system"))))
(write-string (system-name))
; status: 70
; stderr: error-in-else-clause.scm:6:31: error: unsupported system
; stderr: error-in-else-clause.scm:3:1: note: this cond-expand has no branch for Smelt; it offers -D chibi, -D gauche
