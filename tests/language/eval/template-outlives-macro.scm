;; A template that outlives its transformer keeps its names.
(import (scheme base) (scheme write) (scheme eval) (scheme repl))
(define (run form) (eval form (interaction-environment)))
(run '(import (smelt syntax)))
(run '(define saved #f))
(run '(let-syntax ((m (lambda (form) (set! saved (lambda () (syntax apple))) 0))) (m)))
(write (run '(let-syntax ((m (lambda (form) (let ((unused (syntax pear))) (list 'quote (saved)))))) (m))))
; expect: apple
