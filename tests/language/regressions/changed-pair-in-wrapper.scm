;; What was known of a wrapper that has been erased is not true of the pair inside.
(import (scheme base) (scheme write))
(define-record-type counter (make-counter cell) counter? (cell counter-cell))
(define c (make-counter (cons 0 '())))
(set-car! (counter-cell c) 5)
(write (car (counter-cell c)))
; expect: 5
