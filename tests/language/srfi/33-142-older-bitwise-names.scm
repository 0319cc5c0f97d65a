;; Where SRFIs 33 and 142 differ from SRFI 151.
(import (scheme base) (scheme write) (srfi 33) (srfi 142))

(define (show . objects) (write objects) (newline))

(show (bitwise-if #b0011 #b0101 #b1010) (bitwise-merge #b0011 #b0101 #b1010)) ; expect: (6 6)
(show (integer->list 6) (list->integer '(#t #f #f)) (integer->vector 1 2) (vector->integer #(#f #t)))
; expect: ((#f #t #t) 1 #(#t #f) 2)
(show (any-bits-set? 3 6) (all-bits-set? 3 6) (all-bits-set? 2 6)) ; expect: (#t #f #t)

(show (extract-bit-field 4 8 #xABCD) (extract-bit-field 4 100 -1)) ; expect: (11 15)
(show (test-bit-field? 4 4 #xF0F) (test-bit-field? 5 4 #xF0F)) ; expect: (#f #t)
(define (hex n) (number->string n 16))
(show (hex (clear-bit-field 4 8 #xABCD)) (hex (replace-bit-field 4 8 #x21 #xABCD))
      (hex (copy-bit-field 4 8 #x1234 #xABCD)))
; expect: ("a0cd" "a1cd" "a2cd")
