;; Each jump to the switch of a defunctionalized call gets a copy of that switch.
(import (scheme base) (support tools))

(define (chain steps last)
  (if (null? steps)
      last
      (let ((next (chain (cdr steps) last)) (step (car steps)))
        (cond ((eqv? step 1.) (lambda (x y) (next y x)))
              ((eqv? step 2.) (lambda (x y) (next (cons x y) y)))
              ((eqv? step 3.) (lambda (x y) (next x (vector y))))
              ((eqv? step 4.) (lambda (x y) (next (car x) y)))
              (else (lambda (x y) (next y y)))))))
(show ((chain (opaque '(1. 2. 3. 2. 4. 1.)) (lambda (x y) (list x y))) 'a 'b))
; expect: (#(a) (b . a))
; ir has 1: \(switch
; c has 6: switch \(SWITCH_KEY
