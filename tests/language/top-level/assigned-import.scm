;; With no import, a standard name can be assigned too.
(define (size x) (abs x))
(write (size -1))
(set! abs list)
(write (size -1)) ; expect: 1(-1)
