;; SRFI 142, the forerunner of SRFI 151. It has other names for the conversions, and its
;; `bitwise-if` takes the two sources in the other order.
(define-library (srfi 142)
  (import (scheme base) (rename (srfi 151) (bitwise-if choose-bits)))
  (export bitwise-not bitwise-and bitwise-ior bitwise-xor bitwise-eqv bitwise-nand bitwise-nor
          bitwise-andc1 bitwise-andc2 bitwise-orc1 bitwise-orc2
          arithmetic-shift bit-count integer-length bitwise-if
          bit-set? copy-bit bit-swap any-bit-set? every-bit-set? first-set-bit
          bit-field bit-field-any? bit-field-every? bit-field-clear bit-field-set
          bit-field-replace bit-field-replace-same bit-field-rotate bit-field-reverse
          (rename bits->list integer->list) (rename list->bits list->integer)
          (rename bits->vector integer->vector) (rename vector->bits vector->integer) bits
          bitwise-fold bitwise-for-each bitwise-unfold make-bitwise-generator)
  (begin
    (define (bitwise-if mask if-clear if-set) (choose-bits mask if-set if-clear))))
