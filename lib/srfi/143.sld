;; SRFI 143, fixnums. The optimizer takes it that a fixnum primitive is used only where its guard
;; holds, so a result that does not fit is an error here.
(define-library (srfi 143)
  (import (smelt primitives) (smelt private syntax) (smelt private numbers) (smelt private checks)
          (smelt private folding) (only (smelt private control) error)
          (only (srfi 151) copy-bit bit-field bit-field-rotate bit-field-reverse))
  (export fx-width fx-greatest fx-least (rename %fixnum? fixnum?)
          fx=? fx<? fx>? fx<=? fx>=? (rename %fxzero? fxzero?) (rename %fxpositive? fxpositive?)
          (rename %fxnegative? fxnegative?) (rename %fxodd? fxodd?) (rename %fxeven? fxeven?)
          fxmax fxmin fx+ fx- fxneg fx* fxquotient fxremainder fxabs fxsquare fxsqrt
          fx+/carry fx-/carry fx*/carry fxnot fxand fxior fxxor
          fxarithmetic-shift fxarithmetic-shift-left fxarithmetic-shift-right
          fxbit-count fxlength fxif fxbit-set? fxcopy-bit fxfirst-set-bit
          fxbit-field fxbit-field-rotate fxbit-field-reverse)
  (begin
    (define fx-width 61)
    (define fx-greatest 1152921504606846975)
    (define fx-least -1152921504606846976)

    (define fx=? (chaining %fx= (fx=? %fixnum? "an exact integer in range")))
    (define fx<? (chaining %fx< (fx<? %fixnum? "an exact integer in range")))
    (define fx>? (chaining %fx> (fx>? %fixnum? "an exact integer in range")))
    (define fx<=? (chaining %fx<= (fx<=? %fixnum? "an exact integer in range")))
    (define fx>=? (chaining %fx>= (fx>=? %fixnum? "an exact integer in range")))
    (define fxmax (folding %fxmax (fxmax %fixnum? "an exact integer in range") ((a) (%fxmax a a))))
    (define fxmin (folding %fxmin (fxmin %fixnum? "an exact integer in range") ((a) (%fxmin a a))))
    (define fxand
      (folding %fxand (fxand %fixnum? "an exact integer in range") (() -1) ((a) (%fxand a a))))
    (define fxior
      (folding %fxior (fxior %fixnum? "an exact integer in range") (() 0) ((a) (%fxior a a))))
    (define fxxor
      (folding %fxxor (fxxor %fixnum? "an exact integer in range") (() 0) ((a) (%fxxor a 0))))

    (define-syntax overflow
      (syntax-rules ()
        ((_ operation argument ...)
         (%raise (%make-error (overflow-message 'operation) (list argument ...))))))

    (define (overflow-message operation)
      (string-append (symbol->string operation) ": the result is not a fixnum, given"))

    (define (fx+ a b) (if (%fx+fits? a b) (%fx+ a b) (overflow fx+ a b)))
    (define (fx- a b) (if (%fx-fits? a b) (%fx- a b) (overflow fx- a b)))
    (define (fx* a b) (if (%fx*fits? a b) (%fx* a b) (overflow fx* a b)))
    (define (fxneg a) (if (%fxnegate-fits? a) (%fxnegate a) (overflow fxneg a)))
    (define (fxabs a) (if (%fxnegate-fits? a) (%fxabs a) (overflow fxabs a)))
    (define (fxsquare a) (if (%fx*fits? a a) (%fx* a a) (overflow fxsquare a)))

    ;; The guard turns away 0 and -1.
    (define (fxquotient a b)
      (cond ((%fxcan-divide? a b) (%fxquotient a b))
            ((%fxzero? b) (error "fxquotient: division by zero"))
            ((%fxnegate-fits? a) (%fxnegate a))
            (else (overflow fxquotient a b))))

    (define (fxremainder a b)
      (cond ((%fxcan-divide? a b) (%fxremainder a b))
            ((%fxzero? b) (error "fxremainder: division by zero"))
            (else 0)))

    (define (fxarithmetic-shift a count)
      (if (%fxshift-fits? a count) (%fxshift a count) (overflow fxarithmetic-shift a count)))

    (define (fxarithmetic-shift-left a count)
      (check-count 'fxarithmetic-shift-left 2 count)
      (fxarithmetic-shift a count))

    (define (fxif mask a b) (%fxxor b (%fxand mask (%fxxor a b))))

    (define-syntax check-fixnums
      (syntax-rules ()
        ((_ operation position) #t)
        ((_ operation position first other ...)
         (begin (check-argument 'operation position %fixnum? "a fixnum" first)
                (check-fixnums operation (+ position 1) other ...)))))

    ;; A generic computation, kept to fixnums.
    (define-syntax restricted
      (syntax-rules ()
        ((_ operation (argument ...) expression)
         (lambda (argument ...) (check-fixnums operation 1 argument ...) expression))))

    (define (fitted operation result)
      (if (%fixnum? result) result (error (overflow-message operation) result)))

    (define fxsqrt (restricted fxsqrt (a) (exact-integer-sqrt a)))
    (define fxbit-count (restricted fxbit-count (a) (bit-count a)))
    (define fxlength (restricted fxlength (a) (integer-length a)))
    (define fxfirst-set-bit (restricted fxfirst-set-bit (a) (first-set-bit a)))
    (define fxbit-set? (restricted fxbit-set? (index a) (bit-set? index a)))

    (define (fxcopy-bit index a set?)
      (check-fixnums fxcopy-bit 1 index a)
      (fitted 'fxcopy-bit (copy-bit index a set?)))

    (define fxbit-field
      (restricted fxbit-field (a start end) (fitted 'fxbit-field (bit-field a start end))))

    (define fxbit-field-rotate
      (restricted fxbit-field-rotate (a count start end)
                  (fitted 'fxbit-field-rotate (bit-field-rotate a count start end))))

    (define fxbit-field-reverse
      (restricted fxbit-field-reverse (a start end)
                  (fitted 'fxbit-field-reverse (bit-field-reverse a start end))))

    ;; The fixnum that equals the total modulo 2^61, and the number of times that is left over.
    (define (with-carry total)
      (if (%fixnum? total)
          (values total 0)
          (let ((carry (arithmetic-shift (- total fx-least) (- fx-width))))
            (values (- total (arithmetic-shift carry fx-width)) carry))))

    (define fx+/carry (restricted fx+/carry (a b c) (with-carry (+ a b c))))
    (define fx-/carry (restricted fx-/carry (a b c) (with-carry (- a b c))))
    (define fx*/carry (restricted fx*/carry (a b c) (with-carry (+ (* a b) c))))))
