(interaction-environment)
(cond-expand (kawa 1) (else (car '())))
; status: 70
; stderr: when-open.scm:2:1: note: this cond-expand has no branch for Smelt; it offers -D kawa
