;; SRFI 33, the oldest names for bitwise operations. It gives a field by its size and its position.
(define-library (srfi 33)
  (import (scheme base) (srfi 142))
  (export bitwise-not bitwise-and bitwise-ior bitwise-xor bitwise-eqv bitwise-nand bitwise-nor
          bitwise-andc1 bitwise-andc2 bitwise-orc1 bitwise-orc2
          arithmetic-shift bit-count integer-length (rename bitwise-if bitwise-merge)
          bit-set? (rename any-bit-set? any-bits-set?) (rename every-bit-set? all-bits-set?)
          first-set-bit
          extract-bit-field test-bit-field? clear-bit-field replace-bit-field copy-bit-field)
  (begin
    (define (extract-bit-field size position n) (bit-field n position (+ position size)))
    (define (test-bit-field? size position n) (bit-field-any? n position (+ position size)))
    (define (clear-bit-field size position n) (bit-field-clear n position (+ position size)))

    (define (replace-bit-field size position field n)
      (bit-field-replace n field position (+ position size)))

    (define (copy-bit-field size position from to)
      (bit-field-replace-same to from position (+ position size)))))
