;; A bound just below the fixnums is not the absence of a bound.
(import (scheme base) (scheme write))
(define (f x)
  (if (< x -1152921504606846976)
      (let ((y (+ x 1152921504606846975)))
        (if (> y -100) (* y 1152921504606846975) 'far))
      'fixnum))
(for-each (lambda (x) (write (f x)) (newline)) '(1 -1152921504606846980))
; expect: fixnum
; expect: -5764607523034234875
