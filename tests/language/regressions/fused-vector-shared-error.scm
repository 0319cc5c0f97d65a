;; A test after the last store still fails, though it shares its error with a test before the store.
(import (scheme base) (scheme write) (scheme read))
(define (f n bad)
  (let ((v (make-vector n 0)))
    (do ((i 0 (+ i 1))) ((= i n))
      (unless (and (not (eq? i 100)) (begin (vector-set! v i (* i i)) (not (eq? i bad))))
        (error "bad index" i)))
    (do ((i 0 (+ i 1)) (s 0 (+ s (vector-ref v i)))) ((= i n) s))))
(write (f 3 (read (open-input-string "2"))))
; status: 70
; stderr: bad index 2
