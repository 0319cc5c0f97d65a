(load "procedure-above-its-definition.scm")
; expect: failed
; expect: failed
; expect: (done done #t)
