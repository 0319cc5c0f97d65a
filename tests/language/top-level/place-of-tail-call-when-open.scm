;; The error has the place of its form, though that is a call of a library's procedure.
(interaction-environment)
(define walk vector-map)
(walk car 1)
; status: 70
; stderr: place-of-tail-call-when-open.scm:4:1: error: vector-map: argument 2 must be a vector
