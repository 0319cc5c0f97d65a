;; A near miss for ranges-of-globals.scm: a continuation runs the definition of the vector again,
;; between the test of an index and its use.
(import (scheme base) (support tools))

(define redefine #f)
(define resume #f)
(define table (call/cc (lambda (k) (set! redefine k) (opaque (vector 1 2 3)))))
(define interrupt (opaque (lambda () (call/cc (lambda (k) (set! resume k) (redefine (vector)))))))
(define (walk)
  (do ((i 0 (+ i 1))) ((>= i (vector-length table))) (interrupt) (show (vector-ref table i))))
(if resume (resume #f) (run walk))
; status: 70
; stderr: vector-ref: argument 2 must be an index in range
