;; Numbers with a fixed count of digits after the point, for `format` and `show`.
(define-library (smelt private decimals)
  (import (scheme base))
  (export fixed-digits shortest-decimal)
  (begin
    ;; The shortest decimal that reads as a finite flonum, as an exact number. Rounding this makes
    ;; 2.675 a tie, and gives no digits that come from the error of the binary form.
    (define (shortest-decimal flonum) (string->number (string-append "#e" (number->string flonum))))

    ;; Returns the digits before the point and the `count` digits after it. `magnitude` is exact and
    ;; not negative, and a tie is rounded to even.
    (define (fixed-digits magnitude count radix)
      (let*-values (((scale) (expt radix count))
                    ((whole part) (floor/ (round (* magnitude scale)) scale)))
        ;; The leading 1 keeps the zeros that follow it.
        (values (number->string whole radix)
                (string-copy (number->string (+ scale part) radix) 1))))))
