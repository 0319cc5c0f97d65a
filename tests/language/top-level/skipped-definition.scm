;; A standard name keeps its imported value if a continuation cuts its definition short.
(define leave #f)
(call/cc (lambda (k) (set! leave k)))
(define sqrt (leave #f))
(begin (leave #f) (define (abs x) 'own-abs))
(define (max . numbers) 'own-max)
(write (list (sqrt 16) (abs -1) (max 1 2))) ; expect: (4 1 own-max)
