;; The storage classes of SRFI 231.
(define-library (smelt private arrays storage)
  (import (scheme base) (scheme complex) (scheme inexact) (only (smelt primitives) %flonum?)
          (srfi 4) (smelt private checks))
  (export make-storage-class storage-class? storage-class-getter storage-class-setter
          storage-class-checker storage-class-maker storage-class-copier storage-class-length
          storage-class-default storage-class-data? storage-class-data->body
          generic-storage-class char-storage-class s8-storage-class s16-storage-class
          s32-storage-class s64-storage-class u1-storage-class u8-storage-class u16-storage-class
          u32-storage-class u64-storage-class f8-storage-class f16-storage-class f32-storage-class
          f64-storage-class c64-storage-class c128-storage-class
          storage-class-direct?)
  (begin
    (define-record-type storage-class
      (new-class %private-getter setter checker maker copier length default data? data->body
                 direct?)
      storage-class?
      (%private-getter storage-class-getter)
      (setter storage-class-setter)
      (checker storage-class-checker)
      (maker storage-class-maker)
      (copier storage-class-copier)
      (length storage-class-length)
      (default storage-class-default)
      (data? storage-class-data?)
      (data->body storage-class-data->body)
      ;; Whether each element of a body is just that element of an ordinary Scheme sequence.
      (direct? storage-class-direct?))

    (define (make-storage-class getter setter checker maker copier length default data? data->body)
      (for-each (lambda (object position) (check-procedure 'make-storage-class position object))
                (list getter setter checker maker (or copier getter) length data? data->body)
                '(1 2 3 4 5 6 8 9))
      (new-class getter setter checker maker copier length default data? data->body #f))

    (define (unchanged data) data)

    (define (built-in-class getter setter checker maker copier length default data? data->body
                            direct?)
      (new-class getter setter checker maker copier length default data?
                 (lambda (data)
                   (check-argument 'storage-class-data->body 1 data? "data of the class" data)
                   (data->body data))
                 direct?))

    (define (copier-with ref store!)
      (lambda (target at source start end)
        (define (copy! index) (store! target (+ at (- index start)) (ref source index)))
        (if (<= at start)
            (do ((index start (+ index 1))) ((>= index end)) (copy! index))
            (do ((index (- end 1) (- index 1))) ((< index start)) (copy! index)))))

    (define generic-storage-class
      (built-in-class vector-ref vector-set! (lambda (object) #t) make-vector vector-copy!
                      vector-length #f vector? unchanged #t))

    (define char-storage-class
      (built-in-class string-ref string-set! char? make-string string-copy! string-length #\null
                      string? unchanged #t))

    ;;; Numeric vectors

    (define-syntax numeric-class
      (syntax-rules ()
        ((_ checker default type? make length ref store!)
         (built-in-class ref store! checker make (copier-with ref store!) length default type?
                         unchanged #t))))

    (define (integers-between low high)
      (lambda (object) (and (exact-integer? object) (<= low object high))))
    (define (unsigned bits) (integers-between 0 (- (expt 2 bits) 1)))
    (define (signed bits) (integers-between (- (expt 2 (- bits 1))) (- (expt 2 (- bits 1)) 1)))

    (define u8-storage-class
      (numeric-class (unsigned 8) 0 u8vector? make-u8vector u8vector-length
                     u8vector-ref u8vector-set!))
    (define s8-storage-class
      (numeric-class (signed 8) 0 s8vector? make-s8vector s8vector-length
                     s8vector-ref s8vector-set!))
    (define u16-storage-class
      (numeric-class (unsigned 16) 0 u16vector? make-u16vector u16vector-length
                     u16vector-ref u16vector-set!))
    (define s16-storage-class
      (numeric-class (signed 16) 0 s16vector? make-s16vector s16vector-length
                     s16vector-ref s16vector-set!))
    (define u32-storage-class
      (numeric-class (unsigned 32) 0 u32vector? make-u32vector u32vector-length
                     u32vector-ref u32vector-set!))
    (define s32-storage-class
      (numeric-class (signed 32) 0 s32vector? make-s32vector s32vector-length
                     s32vector-ref s32vector-set!))
    (define u64-storage-class
      (numeric-class (unsigned 64) 0 u64vector? make-u64vector u64vector-length
                     u64vector-ref u64vector-set!))
    (define s64-storage-class
      (numeric-class (signed 64) 0 s64vector? make-s64vector s64vector-length
                     s64vector-ref s64vector-set!))
    (define f32-storage-class
      (numeric-class %flonum? 0.0 f32vector? make-f32vector f32vector-length
                     f32vector-ref f32vector-set!))
    (define f64-storage-class
      (numeric-class %flonum? 0.0 f64vector? make-f64vector f64vector-length
                     f64vector-ref f64vector-set!))

    ;;; Elements that are encoded

    ;; (allocate count) makes a body that is not yet filled.
    (define (encoded-class ref store! checker allocate length default data? data->body)
      (define (make count fill)
        (let ((body (allocate count)))
          (do ((index 0 (+ index 1))) ((= index count) body) (store! body index fill))))
      (built-in-class ref store! checker make (copier-with ref store!) length default data?
                      data->body #f))

    ;; The two parts of each number are neighbours in a vector of floats.
    (define (complex-class type? make length ref store!)
      (encoded-class (lambda (body index)
                       (make-rectangular (ref body (* 2 index)) (ref body (+ (* 2 index) 1))))
                     (lambda (body index number)
                       (store! body (* 2 index) (real-part number))
                       (store! body (+ (* 2 index) 1) (imag-part number)))
                     (lambda (object) (and (number? object) (inexact? object)))
                     (lambda (count) (make (* 2 count)))
                     (lambda (body) (quotient (length body) 2))
                     0.0+0.0i
                     (lambda (data) (and (type? data) (even? (length data))))
                     unchanged))

    (define c64-storage-class
      (complex-class f32vector? make-f32vector f32vector-length f32vector-ref f32vector-set!))
    (define c128-storage-class
      (complex-class f64vector? make-f64vector f64vector-length f64vector-ref f64vector-set!))

    ;; A body of bits is a vector of their number and a u16vector, filled from the low bit up.
    (define (bit-weight index)
      (vector-ref #(1 2 4 8 16 32 64 128 256 512 1024 2048 4096 8192 16384 32768)
                  (remainder index 16)))

    (define (bit-ref body index)
      (remainder (quotient (u16vector-ref (vector-ref body 1) (quotient index 16))
                           (bit-weight index))
                 2))

    (define (bit-set! body index bit)
      (let ((words (vector-ref body 1)) (word (quotient index 16)))
        (u16vector-set! words word
                        (+ (u16vector-ref words word)
                           (* (- bit (bit-ref body index)) (bit-weight index))))))

    (define u1-storage-class
      (encoded-class bit-ref bit-set! (unsigned 1)
                     (lambda (count) (vector count (make-u16vector (quotient (+ count 15) 16))))
                     (lambda (body) (vector-ref body 0))
                     0
                     u16vector?
                     (lambda (words) (vector (* 16 (u16vector-length words)) words))))

    ;; IEEE 754 binary16: a sign, five bits of exponent and ten of fraction.
    (define half-sign #x8000)
    (define half-infinity #x7C00)
    (define half-nan #x7E00)

    (define (half->float bits)
      (let-values (((exponent fraction) (floor/ (remainder bits half-sign) 1024)))
        (* (if (< bits half-sign) 1.0 -1.0)
           (case exponent
             ((0) (* (inexact fraction) (expt 2.0 -24)))
             ((31) (if (= fraction 0) +inf.0 +nan.0))
             (else (* (+ 1024 fraction) (expt 2.0 (- exponent 25))))))))

    ;; A fraction that rounds up to the next power of two carries into the exponent by itself.
    (define (float->half number)
      (+ (if (or (< number 0) (eqv? number -0.0)) half-sign 0)
         (cond ((nan? number) half-nan)
               ((>= (abs number) 65520.0) half-infinity)
               (else (do ((units (* (abs number) (expt 2.0 24)) (/ units 2.0))
                          (exponent-bits 0 (+ exponent-bits 1024)))
                         ((< units 2048.0) (+ exponent-bits (exact (round units)))))))))

    (define f16-storage-class
      (encoded-class (lambda (body index) (half->float (u16vector-ref body index)))
                     (lambda (body index number) (u16vector-set! body index (float->half number)))
                     %flonum? make-u16vector u16vector-length 0.0 u16vector? unchanged))

    ;; There is no one format for these, and the SRFI lets the class be absent.
    (define f8-storage-class #f)))
