;; A file's own definition of a textbook name holds in the procedures above it.
(define (run) (list (time 1) (first '(1 2)) (cons-stream 1 2)))
(define (time x) 'own-time)
(define (first x) 'own-first)
(define-syntax cons-stream (syntax-rules () ((_ a b) 'own-stream)))
(write (cons nil (run))) ; expect: (() own-time own-first own-stream)
