;; The accessors of (scheme bytevector) become loads and stores, and a mapping compares fixnum
;; keys without a call.
(import (scheme base) (scheme bytevector) (srfi 128) (srfi 146) (support tools))

(define (swap-and-sum bytes)
  (do ((offset 0 (+ offset 8))
       (sum 0. (+ sum (bytevector-ieee-double-native-ref bytes offset))))
      ((>= offset (bytevector-length bytes)) sum)
    (bytevector-u32-set! bytes offset (bytevector-u32-ref bytes offset (endianness little))
                         (endianness big))))
(run swap-and-sum (make-bytevector 800000 0)) ; expect: 0.0
; ir in swap-and-sum has 1: %bytes-u32-ref
; ir in swap-and-sum has 1: %bytes-u32-set!
; ir in swap-and-sum has 1: %bytes-f64-ref
; ir in swap-and-sum lacks: \(call
; allocates-at-most: 900000

(define names (mapping (make-comparator number? = < #f) 1 'one 2 'two))
(define (look-up key) (mapping-ref/default names key 'none))
(run look-up 2) ; expect: two
; ir in look-up has: %fx<
; ir in look-up lacks: \(closure
