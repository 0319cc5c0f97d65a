;; Under `load` too, an error that comes of a `cond-expand` with no branch for Smelt says so.
(define (try text)
  (call-with-output-file "part.scm" (lambda (port) (write-string text port)))
  (guard (failure (#t (print (error-object-message failure)))) (load "part.scm")))

;; These have to make room for the latest.
(do ((count 0 (+ count 1))) ((= count 40)) (try "(cond-expand (chibi '#0=(1 \"text\" . #0#)))"))

(try "(cond-expand (chibi 1) (else (syntax-error \"unknown\")))")
; expect: unknown; the cond-expand at part.scm:1:1 has no branch for Smelt; it offers -D chibi
(try "(define-library (part) (export run) (import (scheme base))
(cond-expand (kawa (begin (define (zzyzx) 1)))) (begin (define (run) (zzyzx))))
(import (part)) (run)")
; expect: unbound name: zzyzx; the cond-expand at part.scm:2:1 has no branch for Smelt; it offers -D kawa
