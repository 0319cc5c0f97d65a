;; SRFI 141, integer division. Each new kind starts from `floor/`, and has a rule for when to take
;; the next quotient up.
(define-library (srfi 141)
  (import (scheme base) (only (smelt primitives) %fail-argument) (smelt private checks))
  (export floor/ floor-quotient floor-remainder truncate/ truncate-quotient truncate-remainder
          ceiling/ ceiling-quotient ceiling-remainder round/ round-quotient round-remainder
          euclidean/ euclidean-quotient euclidean-remainder
          balanced/ balanced-quotient balanced-remainder)
  (begin
    ;; The results are (finish quotient remainder). The work is exact, since an inexact remainder
    ;; from `floor/` may have lost the digits that the next step needs.
    (define-syntax division
      (syntax-rules ()
        ((_ operation goes-up? finish)
         (lambda (dividend divisor)
           (check-argument operation 1 integer? "an integer" dividend)
           (unless (and (integer? divisor) (not (zero? divisor)))
             (%fail-argument operation 2 "an integer other than zero" divisor))
           (let*-values (((is-exact?) (and (exact? dividend) (exact? divisor)))
                         ((divisor) (exact divisor))
                         ((whole rest) (floor/ (exact dividend) divisor)))
             (define (result number) (if is-exact? number (inexact number)))
             (if (goes-up? whole rest divisor)
                 (finish (result (+ whole 1)) (result (- rest divisor)))
                 (finish (result whole) (result rest))))))))

    (define (the-quotient whole rest) whole)
    (define (the-remainder whole rest) rest)

    ;; In these rules `rest` has the sign of the divisor, or is zero.
    (define (up-for-ceiling? whole rest divisor) (not (zero? rest)))
    (define (up-for-euclidean? whole rest divisor) (negative? rest))

    (define (up-for-round? whole rest divisor)
      (let ((below (abs rest)) (above (abs (- rest divisor))))
        (or (< above below) (and (= above below) (odd? whole)))))

    (define (up-for-balanced? whole rest divisor)
      (if (positive? divisor) (>= rest (- divisor rest)) (< rest (- divisor rest))))

    (define ceiling/ (division 'ceiling/ up-for-ceiling? values))
    (define ceiling-quotient (division 'ceiling-quotient up-for-ceiling? the-quotient))
    (define ceiling-remainder (division 'ceiling-remainder up-for-ceiling? the-remainder))
    (define round/ (division 'round/ up-for-round? values))
    (define round-quotient (division 'round-quotient up-for-round? the-quotient))
    (define round-remainder (division 'round-remainder up-for-round? the-remainder))
    (define euclidean/ (division 'euclidean/ up-for-euclidean? values))
    (define euclidean-quotient (division 'euclidean-quotient up-for-euclidean? the-quotient))
    (define euclidean-remainder (division 'euclidean-remainder up-for-euclidean? the-remainder))
    (define balanced/ (division 'balanced/ up-for-balanced? values))
    (define balanced-quotient (division 'balanced-quotient up-for-balanced? the-quotient))
    (define balanced-remainder (division 'balanced-remainder up-for-balanced? the-remainder))))
