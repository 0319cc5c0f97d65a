;; Bitwise operations on fixnums are instructions, in a kernel too, and a foreign call is a C call.
; c has: fixnum_xor\(
; c has: the loop of the kernel\n(.*\n)*.*uint32_t.* >> 2\)
; c has: extern double foreign_hypot_\d+\(double, double\)
; c lacks: smelt_foreign_call|smelt_defer_foreign_call
(import (scheme base) (scheme write) (scheme process-context) (srfi 4) (srfi 151) (smelt foreign))

(define count (* 100 (length (command-line))))
(define words (make-u32vector count #x80000005))
(do ((index 0 (+ index 1))) ((= index (u32vector-length words)))
  (let ((word (u32vector-ref words index)))
    (u32vector-set! words index (bitwise-xor word (arithmetic-shift word -2)))))
(write (number->string (u32vector-ref words 99) 16))
(write ((foreign-procedure "hypot" (double double) double) (inexact count) 75.0))
; expect: "a0000004"125.0
