;; A pattern means the type that is defined above it.
(import (scheme base) (scheme write) (smelt match))
(define-record-type p (make-p a) p? (a p-a))
(write (match (make-p 1) (($ p a) a) (_ 'no)))
(define-record-type p (make-p a) p? (a p-a))
; expect: 1
