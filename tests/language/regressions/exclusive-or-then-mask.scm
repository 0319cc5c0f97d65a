;; GCC 12 crashed on the C for these.
(import (scheme base) (scheme write) (srfi 151))

(define (masks x y)
  (list (bitwise-and (bitwise-xor x 255) 255) (bitwise-xor (bitwise-and x 255) 255)
        (bitwise-and (bitwise-xor x y) y) (bitwise-xor (bitwise-and x y) y) (bitwise-andc2 -1 x)))
(write (map masks (map string->number '("5" "300")) (map string->number '("12" "7"))))
; expect: ((250 250 8 8 -6) (211 211 3 3 -301))
