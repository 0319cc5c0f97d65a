;; A raise through nested `guard` and `dynamic-wind` does no more than R7RS asks. A guard that
;; declines must go back in to where the object was raised, and one that raises again need not.
(import (scheme base) (scheme write))

(define thunks 0)
(define (count!) (set! thunks (+ thunks 1)))

(define (thunks-run surround depth)
  (set! thunks 0)
  (guard (object (#t thunks))
    (let descend ((depth depth))
      (if (= depth 0)
          (raise 'deepest)
          (surround (lambda () (dynamic-wind count! (lambda () (descend (- depth 1))) count!)))))))

(define (declining body) (guard (object ((string? object) #f)) (body)))
(define (raising-again body) (guard (object (#t (raise object))) (body)))

;; Each of the 100 extents is entered and left once, and once more for each guard that has declined
;; from outside it.
(write (list (thunks-run declining 100) (+ 200 (* 100 101)) (thunks-run raising-again 1000)))
; expect: (10300 10300 2000)
; allocates-at-most: 2000000
