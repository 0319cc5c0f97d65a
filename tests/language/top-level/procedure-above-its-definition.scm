;; A procedure has no value until its definition has run, with or without `load`.
(define (try thunk) (guard (failure ((error-object? failure) 'failed)) (thunk)))
(define (show object) (write object) (newline))
(define (ask) (count-down 3))
(show (try ask)) ; expect: failed
(show (try (lambda () (procedure? count-down)))) ; expect: failed
(define (fetch) count-down)
(define (count-down n) (if (= n 0) 'done (count-down (- n 1))))
(show (list (ask) (count-down 1) (eq? (fetch) count-down))) ; expect: (done done #t)
