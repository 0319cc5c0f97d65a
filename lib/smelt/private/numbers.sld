;; Every numeric procedure of R7RS. Those of fixed arity are primitives, exported again.
(define-library (smelt private numbers)
  (import (smelt primitives) (smelt private syntax) (smelt private folding))
  (export number? (rename number? complex?) real? rational? integer? exact? inexact?
          exact-integer? finite? infinite? nan? = < > <= >= zero? positive? negative? odd? even?
          max min + * - / abs floor/ floor-quotient (rename modulo floor-remainder) truncate/
          (rename quotient truncate-quotient) (rename remainder truncate-remainder)
          quotient remainder modulo gcd lcm numerator denominator floor ceiling truncate round
          rationalize exp log sin cos tan asin acos atan square sqrt exact-integer-sqrt expt
          make-rectangular make-polar real-part imag-part magnitude angle exact inexact
          number->string string->number)
  (begin
    (define (checked-number operation z)
      (if (number? z) z (%fail-argument operation 1 "a number" z)))

    (define + (folding %+ (+ number? "a number") (() 0) ((a) (checked-number '+ a))))
    (define * (folding %* (* number? "a number") (() 1) ((a) (checked-number '* a))))
    (define - (folding %- (- number? "a number") ((a) (%negate a))))
    (define / (folding %/ (/ number? "a number") ((a) (%/ 1 (checked-number '/ a)))))
    (define max (folding %max (max real? "a real number") ((a) (%max a a))))
    (define min (folding %min (min real? "a real number") ((a) (%min a a))))
    (define gcd (folding %gcd (gcd integer? "an integer") (() 0) ((a) (%gcd a 0))))
    (define lcm (folding %lcm (lcm integer? "an integer") (() 1) ((a) (%lcm a 1))))

    (define = (chaining %= (= number? "a number")))
    (define < (chaining %< (< real? "a real number")))
    (define > (chaining %> (> real? "a real number")))
    (define <= (chaining %<= (<= real? "a real number")))
    (define >= (chaining %>= (>= real? "a real number")))

    ;; Fixnums are divided here, where the optimizer sees both results. Bignums are divided once.
    (define (small-division? n d) (and (%fixnum? n) (%fixnum? d) (%fxcan-divide? n d)))

    (define (floor/ n d)
      (if (small-division? n d) (values (%fxfloor-quotient n d) (%fxmodulo n d)) (%floor/ n d)))

    (define (truncate/ n d)
      (if (small-division? n d) (values (%fxquotient n d) (%fxremainder n d)) (%truncate/ n d)))

    (define (square z) (%* z z))
    (define log (case-lambda ((z) (%log z)) ((z base) (%log-in-base z base))))
    (define atan (case-lambda ((z) (%atan z)) ((y x) (%atan2 y x))))

    (define number->string
      (case-lambda ((z) (%number->string z 10)) ((z radix) (%number->string z radix))))

    (define string->number
      (case-lambda ((text) (%string->number text 10)) ((text radix) (%string->number text radix))))

    ;; The continued fraction that the two ends share, then the least term that lies between them.
    (define (simplest-between low high)
      (let ((whole (floor low)))
        (cond ((= whole low) whole)
              ((< whole (floor high)) (+ whole 1))
              (else (+ whole (/ (simplest-between (/ (- high whole)) (/ (- low whole)))))))))

    (define (rationalize x tolerance)
      (cond ((not (real? x)) (%fail-argument 'rationalize 1 "a real number" x))
            ((not (real? tolerance)) (%fail-argument 'rationalize 2 "a real number" tolerance))
            ((and (exact? x) (exact? tolerance))
             (let ((low (- x (abs tolerance))) (high (+ x (abs tolerance))))
               (cond ((positive? low) (simplest-between low high))
                     ((negative? high) (- (simplest-between (- high) (- low))))
                     (else 0))))
            ((nan? tolerance) tolerance)
            ((infinite? tolerance) (if (finite? x) 0.0 +nan.0))
            ((finite? x) (inexact (rationalize (exact x) (exact tolerance))))
            (else x)))))
