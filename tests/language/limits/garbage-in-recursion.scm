;; A recursion that makes little at each level has no poll on its way down. These numbers are small
;; enough to skip the check for room, but a stack's worth of them is more than the bound.
; environment: SMELT_HEAP_MAX=64M
; except: stress
;; Stress keeps the stack too short for that.
(import (scheme base) (scheme process-context) (scheme write))

(define large (expt 3 (+ 2400 (length (command-line)))))
(define (descend n)
  (if (= n 0)
      '()
      (let* ((a (+ large n)) (b (* a 3)) (c (- b n)) (d (+ c a)) (e (+ d b)) (f (* e 5)) (g (+ f a))
             (digits (modulo (+ g b c) 1000))
             (rest (descend (- n 1))))
        (if (> digits 2000) rest (list (+ digits (if (pair? rest) (car rest) 0)))))))
(write (descend 100000)) ; expect: (50000000)
