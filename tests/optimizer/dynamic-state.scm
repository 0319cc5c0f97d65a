;; A guard, a binding or a handler that nothing observes costs nothing.
(import (scheme base) (support tools))

(define (checked-element items index)
  (guard (condition (#t 'missing)) (vector-ref items index)))
(run checked-element (vector 1 2) 1) ; expect: 2
(run checked-element (vector 1 2) 2) ; expect: missing
(run checked-element (vector 1 2) -1) ; expect: missing
(run checked-element '(1 2) 0) ; expect: missing

(define (checked-quotient a b) (guard (condition ((error-object? condition) 'undefined)) (quotient a b)))
(run checked-quotient 7 2) ; expect: 3
(run checked-quotient 7 0) ; expect: undefined
(run checked-quotient 7.5 2) ; expect: undefined
(run checked-quotient 7. 2.) ; expect: 3.0

(define (sum-guarded count)
  (do ((index 0 (+ index 1))
       (sum 0 (guard (condition ((symbol? condition) 0))
                (when (= index 10) (raise 'reset))
                (+ sum 1))))
      ((= index count) sum)))
(run sum-guarded 100000) ; expect: 99989

(define factor (make-parameter 2))
(define other (make-parameter 5))
(define (sum-bound count)
  (do ((index 0 (+ index 1))
       (sum 0 (parameterize ((factor 3) (other 4)) (+ sum (factor) (other)))))
      ((= index count) sum)))
(run sum-bound 100000) ; expect: 700000
; ir in sum-bound lacks: dynamic-set|parameter-value

(define (sum-wound count)
  (do ((index 0 (+ index 1))
       (sum 0 (dynamic-wind (lambda () #f) (lambda () (+ sum 1)) (lambda () #f))))
      ((= index count) sum)))
(run sum-wound 100000) ; expect: 100000
; ir in sum-wound lacks: dynamic-set
; allocates-at-most: 100000

;; Near misses: an effect must not happen twice, and a handler sees the binding and the winder.
(define calls 0)
(define (counted x) (guard (condition (#t calls)) (set! calls (+ calls 1)) (car x)))
(run counted 'no-pair) ; expect: 1

(define (bound-car x) (parameterize ((factor 9)) (car x)))
(show (call/cc (lambda (leave)
                 (with-exception-handler (lambda (condition) (leave (factor)))
                                         (lambda () (run bound-car 'no-pair)))))) ; expect: 9
; ir in bound-car has: dynamic-set

(define (wound-car x) (dynamic-wind (lambda () #f) (lambda () (car x)) (lambda () (show 'after))))
(guard (condition (#t #f)) (run wound-car 'no-pair)) ; expect: after

(define (reassigned x) (parameterize ((factor 3)) (factor x) (factor)))
(run reassigned 6) ; expect: 6
(show (factor)) ; expect: 2
