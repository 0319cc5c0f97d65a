;; The bytevector library of R6RS. Once its checks have passed, an accessor of a fixed size is one
;; load or store (src/runtime/data/byte_order.h).
(define-library (scheme bytevector)
  (import (rename (scheme base) (bytevector-copy! copy-into!) (make-bytevector make-bytes))
          (scheme case-lambda)
          (rename (smelt primitives) (%bytes-f32-ref %bytes-ieee-single-ref)
                  (%bytes-f32-set! %bytes-ieee-single-set!) (%bytes-f64-ref %bytes-ieee-double-ref)
                  (%bytes-f64-set! %bytes-ieee-double-set!))
          (smelt private checks) (smelt private elements) (only (smelt private ranges) check-index))
  (include-template "byte-accessors" "u16")
  (include-template "byte-accessors" "s16")
  (include-template "byte-accessors" "u32")
  (include-template "byte-accessors" "s32")
  (include-template "byte-accessors" "u64")
  (include-template "byte-accessors" "s64")
  (include-template "byte-accessors" "ieee-single")
  (include-template "byte-accessors" "ieee-double")
  (export endianness native-endianness bytevector? make-bytevector bytevector-length bytevector=?
          bytevector-fill! bytevector-copy! bytevector-copy bytevector-u8-ref bytevector-u8-set!
          bytevector-s8-ref bytevector-s8-set! bytevector->u8-list u8-list->bytevector
          bytevector-uint-ref bytevector-sint-ref bytevector-uint-set! bytevector-sint-set!
          bytevector->uint-list bytevector->sint-list uint-list->bytevector sint-list->bytevector
          string->utf8 string->utf16 string->utf32 utf8->string utf16->string utf32->string)
  (begin
    ;;; Byte order

    ;; The two words are known by their spelling, whatever they are bound to.
    (define-syntax endianness
      (syntax-rules ()
        ((_ word) (let ((order 'word)) (big? 'endianness 1 order) order))))

    (define (native-big?) (cond-expand (big-endian #t) (else #f)))
    (define (native-endianness) (if (native-big?) 'big 'little))

    (define (big? operation position order)
      (case order
        ((big) #t)
        ((little) #f)
        (else (%fail-argument operation position "big or little" order))))

    ;;; Checks

    (define (size-of operation position object)
      (check-argument operation position bytevector? "a bytevector" object)
      (bytevector-length object))

    (define (check-place operation bytes offset size)
      (check-index operation 2 offset 0 (- (size-of operation 1 bytes) size)))

    (define-syntax element
      (syntax-rules ()
        ((_ valid? description)
         (lambda (operation number)
           (check-argument operation 3 valid? description number)
           number))))

    (define u16-size 2)
    (define s16-size 2)
    (define u32-size 4)
    (define s32-size 4)
    (define u64-size 8)
    (define s64-size 8)
    (define ieee-single-size 4)
    (define ieee-double-size 8)

    (define s8-element (element s8? "a signed 8-bit integer"))
    (define u16-element (element u16? "an unsigned 16-bit integer"))
    (define s16-element (element s16? "a signed 16-bit integer"))
    (define u32-element (element u32? "an unsigned 32-bit integer"))
    (define s32-element (element s32? "a signed 32-bit integer"))
    (define u64-element (element u64? "an unsigned 64-bit integer"))
    (define s64-element (element s64? "a signed 64-bit integer"))
    (define (ieee-single-element operation number) (ieee-double-element operation number))
    (define (ieee-double-element operation number)
      (inexact ((element real? "a real number") operation number)))

    ;;; Bytes

    (define (fill-byte operation fill)
      (if (or (u8? fill) (s8? fill))
          (%fxand fill #xFF)
          (%fail-argument operation 2 "an integer from -128 to 255" fill)))

    (define make-bytevector
      (case-lambda ((size) (make-bytes size))
                   ((size fill) (make-bytes size (fill-byte 'make-bytevector fill)))))

    (define (bytevector-fill! bytes fill)
      (let ((size (size-of 'bytevector-fill! 1 bytes)) (byte (fill-byte 'bytevector-fill! fill)))
        (do ((index 0 (+ index 1))) ((>= index size)) (bytevector-u8-set! bytes index byte))))

    (define (bytevector=? left right)
      (and (= (size-of 'bytevector=? 1 left) (size-of 'bytevector=? 2 right)) (equal? left right)))

    (define (bytevector-copy! source start target at count)
      (let ((source-size (size-of 'bytevector-copy! 1 source))
            (target-size (size-of 'bytevector-copy! 3 target)))
        (check-index 'bytevector-copy! 2 start 0 source-size)
        (check-index 'bytevector-copy! 4 at 0 target-size)
        (check-index 'bytevector-copy! 5 count 0 (min (- source-size start) (- target-size at)))
        (copy-into! target at source start (+ start count))))

    (define (bytevector-s8-ref bytes offset)
      (check-place 'bytevector-s8-ref bytes offset 1)
      (%bytes-s8-ref bytes offset #f))

    (define (bytevector-s8-set! bytes offset number)
      (check-place 'bytevector-s8-set! bytes offset 1)
      (%bytes-s8-set! bytes offset #f (s8-element 'bytevector-s8-set! number)))

    (define (bytevector->u8-list bytes)
      (size-of 'bytevector->u8-list 1 bytes)
      (%u8vector->list bytes))

    (define (u8-list->bytevector numbers)
      (check-list 'u8-list->bytevector 1 numbers)
      (for-each (lambda (number)
                  (check-argument 'u8-list->bytevector 1 u8? "a list of bytes" number))
                numbers)
      (list->u8vector numbers))

    ;;; Integers of any size

    (define (check-size operation position size)
      (unless (and (%fixnum? size) (> size 0))
        (%fail-argument operation position "an exact positive integer in range" size)))

    ;; A large integer is taken in halves, which keeps the time from being quadratic. This binds
    ;; the offsets and the sizes of its high and its low part.
    (define-syntax with-halves
      (syntax-rules ()
        ((_ offset size is-big? (high-offset high-size low-offset low-size) body ...)
         (let* ((low-size (quotient size 2))
                (high-size (- size low-size))
                (high-offset (if is-big? offset (+ offset low-size)))
                (low-offset (if is-big? (+ offset high-size) offset)))
           body ...))))

    (define (load-integer bytes offset size is-big? signed?)
      (case size
        ((1) (if signed? (%bytes-s8-ref bytes offset #f) (bytevector-u8-ref bytes offset)))
        ((2) (if signed?
                 (%bytes-s16-ref bytes offset is-big?)
                 (%bytes-u16-ref bytes offset is-big?)))
        ((4) (if signed?
                 (%bytes-s32-ref bytes offset is-big?)
                 (%bytes-u32-ref bytes offset is-big?)))
        (else (with-halves offset size is-big? (high-offset high-size low-offset low-size)
                (+ (arithmetic-shift (load-integer bytes high-offset high-size is-big? signed?)
                                     (* 8 low-size))
                   (load-integer bytes low-offset low-size is-big? #f))))))

    ;; It stores as many of the number's low bytes as there is room for.
    (define (store-integer! bytes offset size is-big? number)
      (case size
        ((1) (bytevector-u8-set! bytes offset (%bitwise-and number #xFF)))
        ((2) (%bytes-u16-set! bytes offset is-big? (%bitwise-and number #xFFFF)))
        ((4) (%bytes-u32-set! bytes offset is-big? (%bitwise-and number #xFFFFFFFF)))
        (else (with-halves offset size is-big? (high-offset high-size low-offset low-size)
                (let ((high (arithmetic-shift number (* -8 low-size))))
                  (store-integer! bytes high-offset high-size is-big? high)
                  (store-integer! bytes low-offset low-size is-big?
                                  (- number (arithmetic-shift high (* 8 low-size)))))))))

    (define (check-fits operation position number size signed?)
      (unless (and (exact-integer? number)
                   (if signed?
                       (< (integer-length number) (* 8 size))
                       (and (>= number 0) (<= (integer-length number) (* 8 size)))))
        (%fail-argument operation position "an integer that fits in the size" number)))

    (define-syntax loader
      (syntax-rules ()
        ((_ operation signed?)
         (lambda (bytes offset order size)
           (check-size operation 4 size)
           (check-place operation bytes offset size)
           (load-integer bytes offset size (big? operation 3 order) signed?)))))

    (define-syntax storer
      (syntax-rules ()
        ((_ operation signed?)
         (lambda (bytes offset number order size)
           (check-size operation 5 size)
           (check-place operation bytes offset size)
           (check-fits operation 3 number size signed?)
           (store-integer! bytes offset size (big? operation 4 order) number)))))

    (define bytevector-uint-ref (loader 'bytevector-uint-ref #f))
    (define bytevector-sint-ref (loader 'bytevector-sint-ref #t))
    (define bytevector-uint-set! (storer 'bytevector-uint-set! #f))
    (define bytevector-sint-set! (storer 'bytevector-sint-set! #t))

    (define (bytes->integers operation signed? bytes order size)
      (check-size operation 3 size)
      (let ((end (size-of operation 1 bytes)) (is-big? (big? operation 2 order)))
        (unless (= (remainder end size) 0)
          (%fail-argument operation 3 "a size that divides the length" size))
        (do ((offset (- end size) (- offset size))
             (result '() (cons (load-integer bytes offset size is-big? signed?) result)))
            ((< offset 0) result))))

    (define (integers->bytes operation signed? numbers order size)
      (check-list operation 1 numbers)
      (check-size operation 3 size)
      (let ((is-big? (big? operation 2 order)) (bytes (make-bytes (* size (length numbers)))))
        (do ((rest numbers (cdr rest)) (offset 0 (+ offset size))) ((null? rest) bytes)
          (check-fits operation 1 (car rest) size signed?)
          (store-integer! bytes offset size is-big? (car rest)))))

    (define (bytevector->uint-list bytes order size)
      (bytes->integers 'bytevector->uint-list #f bytes order size))
    (define (bytevector->sint-list bytes order size)
      (bytes->integers 'bytevector->sint-list #t bytes order size))
    (define (uint-list->bytevector numbers order size)
      (integers->bytes 'uint-list->bytevector #f numbers order size))
    (define (sint-list->bytevector numbers order size)
      (integers->bytes 'sint-list->bytevector #t numbers order size))

    ;;; UTF-16 and UTF-32. `size` is that of a code unit.

    (define first-supplementary #x10000)
    (define first-high-surrogate #xD800)
    (define first-low-surrogate #xDC00)
    (define surrogate-count #x400)
    (define byte-order-mark #xFEFF)

    (define (encode operation size string order)
      (check-argument operation 1 string? "a string" string)
      (let* ((is-big? (big? operation 2 order))
             (bytes (make-bytes (* 4 (string-length string)))))
        (define (put offset unit)
          (store-integer! bytes offset size is-big? unit)
          (+ offset size))
        (define (put-code offset code)
          (if (and (= size 2) (>= code first-supplementary))
              (let-values (((high low) (floor/ (- code first-supplementary) surrogate-count)))
                (put (put offset (+ first-high-surrogate high)) (+ first-low-surrogate low)))
              (put offset code)))
        (do ((index 0 (+ index 1))
             (offset 0 (put-code offset (char->integer (string-ref string index)))))
            ((= index (string-length string)) (bytevector-copy bytes 0 offset)))))

    (define (surrogate? unit first) (and unit (<= first unit) (< unit (+ first surrogate-count))))

    ;; A unit that is cut short, or that stands for no character, gives the replacement character.
    (define (unit->char unit)
      (if (or (not unit) (> unit #x10FFFF) (surrogate? unit first-high-surrogate)
              (surrogate? unit first-low-surrogate))
          #\xFFFD
          (integer->char unit)))

    (define (decode operation size bytes order mandatory?)
      (let* ((end (size-of operation 1 bytes))
             (unit-at (lambda (offset is-big?)
                        (and (<= (+ offset size) end) (load-integer bytes offset size is-big? #f))))
             (marked? (lambda (is-big?)
                        (and (not mandatory?) (eqv? (unit-at 0 is-big?) byte-order-mark))))
             (given-big? (big? operation 2 order))
             (is-big? (or (marked? #t) (and given-big? (not (marked? #f)))))
             (string (make-string (quotient (+ end size -1) size))))
        (let loop ((offset (if (marked? is-big?) size 0)) (index 0))
          (if (< offset end)
              (let* ((unit (unit-at offset is-big?))
                     (low (and (= size 2) (surrogate? unit first-high-surrogate)
                               (unit-at (+ offset size) is-big?))))
                (cond ((surrogate? low first-low-surrogate)
                       (string-set! string index (surrogates->char unit low))
                       (loop (+ offset size size) (+ index 1)))
                      (else (string-set! string index (unit->char unit))
                            (loop (+ offset size) (+ index 1)))))
              (string-copy string 0 index)))))

    (define (surrogates->char high low)
      (integer->char (+ first-supplementary (* (- high first-high-surrogate) surrogate-count)
                        (- low first-low-surrogate))))

    (define-syntax encoder
      (syntax-rules ()
        ((_ operation size)
         (case-lambda ((string) (encode operation size string 'big))
                      ((string order) (encode operation size string order))))))

    (define-syntax decoder
      (syntax-rules ()
        ((_ operation size)
         (case-lambda ((bytes) (decode operation size bytes 'big #f))
                      ((bytes order) (decode operation size bytes order #f))
                      ((bytes order mandatory?) (decode operation size bytes order mandatory?))))))

    (define string->utf16 (encoder 'string->utf16 2))
    (define string->utf32 (encoder 'string->utf32 4))
    (define utf16->string (decoder 'utf16->string 2))
    (define utf32->string (decoder 'utf32->string 4))))
