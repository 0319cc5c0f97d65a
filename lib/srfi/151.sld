;; SRFI 151, bitwise operations, on the primitives of src/primitives/bitwise.def.
(define-library (srfi 151)
  (import (scheme base) (scheme case-lambda) (smelt private checks) (smelt private folding)
          (only (smelt primitives) %bitwise-and %bitwise-ior %bitwise-xor bitwise-not
                arithmetic-shift bit-count integer-length first-set-bit bit-set? %fail-argument))
  (export bitwise-not bitwise-and bitwise-ior bitwise-xor bitwise-eqv bitwise-nand bitwise-nor
          bitwise-andc1 bitwise-andc2 bitwise-orc1 bitwise-orc2
          arithmetic-shift bit-count integer-length bitwise-if
          bit-set? copy-bit bit-swap any-bit-set? every-bit-set? first-set-bit
          bit-field bit-field-any? bit-field-every? bit-field-clear bit-field-set
          bit-field-replace bit-field-replace-same bit-field-rotate bit-field-reverse
          bits->list list->bits bits->vector vector->bits bits
          bitwise-fold bitwise-for-each bitwise-unfold make-bitwise-generator)
  (begin
    (define (equivalence a b) (bitwise-not (%bitwise-xor a b)))

    (define bitwise-and
      (folding %bitwise-and (bitwise-and exact-integer? "an exact integer")
               (() -1) ((a) (%bitwise-and a -1))))
    (define bitwise-ior
      (folding %bitwise-ior (bitwise-ior exact-integer? "an exact integer")
               (() 0) ((a) (%bitwise-ior a 0))))
    (define bitwise-xor
      (folding %bitwise-xor (bitwise-xor exact-integer? "an exact integer")
               (() 0) ((a) (%bitwise-xor a 0))))
    (define bitwise-eqv
      (folding equivalence (bitwise-eqv exact-integer? "an exact integer")
               (() -1) ((a) (equivalence a -1))))

    (define (bitwise-nand a b) (bitwise-not (bitwise-and a b)))
    (define (bitwise-nor a b) (bitwise-not (bitwise-ior a b)))
    (define (bitwise-andc1 a b) (bitwise-and (bitwise-not a) b))
    (define (bitwise-andc2 a b) (bitwise-and a (bitwise-not b)))
    (define (bitwise-orc1 a b) (bitwise-ior (bitwise-not a) b))
    (define (bitwise-orc2 a b) (bitwise-ior a (bitwise-not b)))
    (define (bitwise-if mask a b) (bitwise-xor b (bitwise-and mask (bitwise-xor a b))))

    ;;; Single bits

    (define (copy-bit index n set?)
      (check-count 'copy-bit 1 index)
      (if (eq? (bit-set? index n) (and set? #t)) n (bitwise-xor n (arithmetic-shift 1 index))))

    (define (bit-swap first second n)
      (copy-bit second (copy-bit first n (bit-set? second n)) (bit-set? first n)))

    (define (any-bit-set? test n) (not (zero? (bitwise-and test n))))
    (define (every-bit-set? test n) (= test (bitwise-and test n)))

    ;;; Fields

    (define (low-ones count) (bitwise-not (arithmetic-shift -1 count)))

    ;; `position` is that of `start` among the operation's arguments.
    (define (field-width operation position start end)
      (check-count operation position start)
      (unless (and (exact-integer? end) (>= end start))
        (%fail-argument operation (+ position 1) "an exact integer no less than the start" end))
      (- end start))

    ;; A field may be enormous, so nothing here makes a mask that is longer than its result.
    (define-syntax low-bits
      (syntax-rules ()
        ((_ expression width)
         (let ((n expression))
           (if (and (> width 60) (>= n 0) (>= width (integer-length n)))
               n
               (bitwise-and n (low-ones width)))))))

    (define (field-of n start width) (low-bits (arithmetic-shift n (- start)) width))

    (define (bit-field n start end) (field-of n start (field-width 'bit-field 2 start end)))

    ;; Whether a bit of the field is set. All those past the length of `n` are alike.
    (define (any-in-field? n start width)
      (not (zero? (field-of n start (min width (+ (integer-length n) 1))))))

    (define (bit-field-any? n start end)
      (any-in-field? n start (field-width 'bit-field-any? 2 start end)))

    (define (bit-field-every? n start end)
      (not (any-in-field? (bitwise-not n) start (field-width 'bit-field-every? 2 start end))))

    ;; It flips the bits of the field that differ from the low bits of `source`.
    (define (replace-field target source start width)
      (let ((flips (low-bits (bitwise-xor source (arithmetic-shift target (- start))) width)))
        (bitwise-xor target (arithmetic-shift flips start))))

    (define (bit-field-clear n start end)
      (replace-field n 0 start (field-width 'bit-field-clear 2 start end)))

    (define (bit-field-set n start end)
      (replace-field n -1 start (field-width 'bit-field-set 2 start end)))

    (define (bit-field-replace target source start end)
      (replace-field target source start (field-width 'bit-field-replace 3 start end)))

    (define (bit-field-replace-same target source start end)
      (let ((width (field-width 'bit-field-replace-same 3 start end)))
        (replace-field target (arithmetic-shift source (- start)) start width)))

    ;; Moving bits about commutes with flipping them all, and the field of a number that is not
    ;; negative is never longer than the number.
    (define (rearrange-field n start width rearrange)
      (let* ((sign (if (negative? n) -1 0))
             (field (field-of (bitwise-xor n sign) start width)))
        (bitwise-xor n (arithmetic-shift (bitwise-xor field (rearrange field)) start))))

    (define (bit-field-rotate n count start end)
      (let* ((width (field-width 'bit-field-rotate 3 start end))
             (count (modulo count (max width 1))))
        (rearrange-field n start width
                         (lambda (field)
                           (bitwise-ior (arithmetic-shift (field-of field 0 (- width count)) count)
                                        (arithmetic-shift field (- count width)))))))

    ;; Working by halves keeps this and `join-bits` from taking quadratic time on bignums.
    (define (reverse-bits field width)
      (if (or (<= width 1) (zero? field))
          field
          (let* ((low (quotient width 2)) (high (- width low)))
            (bitwise-ior (arithmetic-shift (reverse-bits (bit-field field 0 low) low) high)
                         (reverse-bits (arithmetic-shift field (- low)) high)))))

    (define (bit-field-reverse n start end)
      (let ((width (field-width 'bit-field-reverse 2 start end)))
        (rearrange-field n start width (lambda (field) (reverse-bits field width)))))

    ;;; Conversions, in which the least significant bit comes first

    (define bits->list
      (case-lambda
        ((n) (bits->list n (integer-length n)))
        ((n count)
         (check-count 'bits->list 2 count)
         (do ((index (- count 1) (- index 1))
              (result '() (cons (bit-set? index n) result)))
             ((< index 0) result)))))

    (define (bits->vector n . count) (list->vector (apply bits->list n count)))

    (define (join-bits booleans start end)
      (case (- end start)
        ((0) 0)
        ((1) (if (vector-ref booleans start) 1 0))
        (else (let ((middle (quotient (+ start end) 2)))
                (bitwise-ior (join-bits booleans start middle)
                             (arithmetic-shift (join-bits booleans middle end)
                                               (- middle start)))))))

    (define (vector->bits booleans) (join-bits booleans 0 (vector-length booleans)))
    (define (list->bits booleans) (vector->bits (list->vector booleans)))
    (define (bits . booleans) (list->bits booleans))

    (define (bitwise-fold step seed n)
      (do ((count (integer-length n))
           (index 0 (+ index 1))
           (result seed (step (bit-set? index n) result)))
          ((= index count) result)))

    (define (bitwise-for-each procedure n) (bitwise-fold (lambda (bit _) (procedure bit) #f) #f n))

    (define (bitwise-unfold stop? mapper successor seed)
      (let loop ((seed seed) (booleans '()))
        (if (stop? seed)
            (list->bits (reverse booleans))
            (let ((bit (mapper seed))) (loop (successor seed) (cons bit booleans))))))

    (define (make-bitwise-generator n)
      (let ((index -1))
        (lambda ()
          (set! index (+ index 1))
          (bit-set? index n))))))
