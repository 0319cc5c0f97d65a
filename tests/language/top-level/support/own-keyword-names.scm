;; These are macros of (smelt classic), which the procedures above their definitions must not get.
(define (run) (list (time 1) (rec 2) cut ((receive 3) 4) (car (cons-stream 5 6))))
(define (time x) (- x))
(define (rec x) (* x x))
(define cut 'own)
(define ((receive a) b) (+ a b))
