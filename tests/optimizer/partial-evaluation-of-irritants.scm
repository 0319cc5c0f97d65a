;; Near miss: a constant that has been the irritant of an error may be changed by a handler.
(import (scheme base) (support tools))

(define blamed (list 1))
(define (by-blamed-list x) (+ x (car blamed)))
(guard (condition (#t (set-car! (car (error-object-irritants condition)) 8)))
  (error "not yet:" blamed))
(run by-blamed-list 4) ; expect: 12

(define misused #((1)))
(define (by-misused-vector x) (+ x (car (vector-ref misused 0))))
(guard (condition (#t (for-each (lambda (irritant)
                                  (when (vector? irritant) (set-car! (vector-ref irritant 0) 9)))
                                (error-object-irritants condition))))
  (show (car (if (opaque #t) misused '(1)))))
(run by-misused-vector 4) ; expect: 13
