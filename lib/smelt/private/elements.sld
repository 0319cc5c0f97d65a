;; SRFI 160's tests of whether an object is a valid element of a numeric vector.
(define-library (smelt private elements)
  (import (scheme base) (only (smelt primitives) %fixnum? %flonum?))
  (export u8? s8? u16? s16? u32? s32? u64? s64? f32? f64? c64? c128?)
  (begin
    (define (fixnum-within? object least limit)
      (and (%fixnum? object) (<= least object) (< object limit)))

    (define (integer-within? object least limit)
      (and (exact-integer? object) (<= least object) (< object limit)))

    (define (u8? object) (fixnum-within? object 0 #x100))
    (define (s8? object) (fixnum-within? object #x-80 #x80))
    (define (u16? object) (fixnum-within? object 0 #x10000))
    (define (s16? object) (fixnum-within? object #x-8000 #x8000))
    (define (u32? object) (fixnum-within? object 0 #x100000000))
    (define (s32? object) (fixnum-within? object #x-80000000 #x80000000))

    (define (u64? object)
      (if (%fixnum? object) (>= object 0) (integer-within? object 0 #x10000000000000000)))
    (define (s64? object)
      (or (%fixnum? object) (integer-within? object #x-8000000000000000 #x8000000000000000)))

    (define (f32? object) (%flonum? object))
    (define (f64? object) (%flonum? object))
    (define (c64? object) (and (number? object) (inexact? object)))
    (define (c128? object) (c64? object))))
