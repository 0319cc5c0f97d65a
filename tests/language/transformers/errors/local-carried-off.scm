;; One transformer leaves a local name for another.
(import (scheme base) (scheme write) (smelt syntax))
(define stash #f)
(define (f x) (let-syntax ((save (lambda (form) (set! stash #'x) 0))) (save) x))
(define (g) (let-syntax ((fetch (lambda (form) stash))) (fetch)))
(write (f 1))
(write (g))
(newline)
; compile-error: 5:57: a macro uses x outside its scope
