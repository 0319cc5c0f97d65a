;; Bad arguments, and results too large for memory, raise errors that can be caught.
(import (scheme base) (scheme complex) (scheme inexact) (scheme write))

(define (try operation . arguments)
  (guard (error ((error-object? error)
                 (display (error-object-message error))
                 (for-each (lambda (irritant) (display " ") (write irritant))
                           (error-object-irritants error))))
    (write (apply operation arguments)))
  (newline))

(try + 1 'a) ; expect: +: argument 2 must be a number, got a
(try * "2") ; expect: *: argument 1 must be a number, got "2"
(try - '()) ; expect: -: argument 1 must be a number, got ()
(try < +i 1) ; expect: <: argument 1 must be a real number, got +i
(try < 2 1 'c) ; expect: <: argument 3 must be a real number, got c
(try max 1.0 +i) ; expect: max: argument 2 must be a real number, got +i
(try quotient 1.5 0) ; expect: quotient: argument 1 must be an integer, got 1.5
(try odd? +inf.0) ; expect: odd?: argument 1 must be an integer, got +inf.0
(try numerator +nan.0) ; expect: numerator: argument 1 must be a rational number, got +nan.0
(try exact +inf.0) ; expect: exact: argument 1 must be a finite number, got +inf.0
(try exact-integer-sqrt -1) ; expect: exact-integer-sqrt: argument 1 must be an exact non-negative integer, got -1
(try make-rectangular 1 +i) ; expect: make-rectangular: argument 2 must be a real number, got +i
(try log 2 'e) ; expect: log: argument 2 must be a number, got e
(try number->string 1 37) ; expect: number->string: argument 2 must be a radix from 2 to 36, got 37

(try / 1.0 0) ; expect: /: division by zero
(try modulo 1 0.0) ; expect: modulo: division by zero
(try floor/ 1 0) ; expect: floor/: division by zero
(try expt 0 -1) ; expect: expt: division by zero
(try expt 0 -1/3) ; expect: expt: division by zero
(try atan 0 0) ; expect: atan: undefined for 0 and 0

(try expt 7 (expt 10 14)) ; expect: out of memory "the bound is 1024 MB, from SMELT_HEAP_MAX; set that higher to raise it"
(try expt 2 (expt 10 14)) ; expect: out of memory "the bound is 1024 MB, from SMELT_HEAP_MAX; set that higher to raise it"
(try expt 1/2 (expt 10 30)) ; expect: out of memory "the bound is 1024 MB, from SMELT_HEAP_MAX; set that higher to raise it"
(try expt 1+i (expt 10 14)) ; expect: out of memory "the bound is 1024 MB, from SMELT_HEAP_MAX; set that higher to raise it"
(try string->number "#e1e100000000000000") ; expect: out of memory "the bound is 1024 MB, from SMELT_HEAP_MAX; set that higher to raise it"
