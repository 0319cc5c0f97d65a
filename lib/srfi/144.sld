;; SRFI 144, flonums, on the primitives of src/primitives/numbers.def and libm.def.
(define-library (srfi 144)
  (import (smelt primitives) (smelt private syntax) (smelt private numbers) (smelt private checks)
          (smelt private folding))
  (export fl-e fl-1/e fl-e-2 fl-e-pi/4 fl-log2-e fl-log10-e fl-log-2 fl-1/log-2 fl-log-3 fl-log-pi
          fl-log-10 fl-1/log-10 fl-pi fl-1/pi fl-2pi fl-pi/2 fl-pi/4 fl-pi-squared fl-degree
          fl-2/pi fl-2/sqrt-pi fl-sqrt-2 fl-sqrt-3 fl-sqrt-5 fl-sqrt-10 fl-1/sqrt-2 fl-cbrt-2
          fl-cbrt-3 fl-4thrt-2 fl-phi fl-log-phi fl-1/log-phi fl-euler fl-e-euler fl-sin-1 fl-cos-1
          fl-gamma-1/2 fl-gamma-1/3 fl-gamma-2/3 fl-greatest fl-least fl-epsilon fl-fast-fl+*
          fl-integer-exponent-zero fl-integer-exponent-nan flonum fladjacent flcopysign make-flonum
          flinteger-fraction flexponent flinteger-exponent flnormalized-fraction-exponent
          flsign-bit fl=? fl<? fl>? fl<=? fl>=? flunordered? flinteger? flodd? fleven?
          flnormalized? fldenormalized? (rename fldenormalized? flsubnormal?)
          flmax flmin fl+ fl* fl+* fl- fl/ flabsdiff flposdiff flsgn
          flnumerator fldenominator flexp2 flexp-1 flsquare flcbrt flhypot fllog1+ fllog2 fllog10
          make-fllog-base flatan flsinh flcosh fltanh flasinh flacosh flatanh flquotient
          flremainder flremquo flgamma flloggamma flfirst-bessel flsecond-bessel flerf flerfc
          (rename %flonum? flonum?) (rename %flzero? flzero?) (rename %flpositive? flpositive?)
          (rename %flnegative? flnegative?) (rename %flfinite? flfinite?)
          (rename %flinfinite? flinfinite?) (rename %flnan? flnan?) (rename %flabs flabs)
          (rename %flfloor flfloor) (rename %flceiling flceiling) (rename %flround flround)
          (rename %fltruncate fltruncate) (rename %flexp flexp) (rename %flsqrt flsqrt)
          (rename %flexpt flexpt) (rename %fllog fllog) (rename %flsin flsin) (rename %flcos flcos)
          (rename %fltan fltan) (rename %flasin flasin) (rename %flacos flacos))
  (begin
    (define fl-e 2.718281828459045)
    (define fl-1/e 0.36787944117144233)
    (define fl-e-2 7.38905609893065)
    (define fl-e-pi/4 2.1932800507380152)
    (define fl-log2-e 1.4426950408889634)
    (define fl-log10-e 0.4342944819032518)
    (define fl-log-2 0.6931471805599453)
    (define fl-1/log-2 1.4426950408889634)
    (define fl-log-3 1.0986122886681098)
    (define fl-log-pi 1.1447298858494002)
    (define fl-log-10 2.302585092994046)
    (define fl-1/log-10 0.4342944819032518)
    (define fl-pi 3.141592653589793)
    (define fl-1/pi 0.3183098861837907)
    (define fl-2pi 6.283185307179586)
    (define fl-pi/2 1.5707963267948966)
    (define fl-pi/4 0.7853981633974483)
    (define fl-pi-squared 9.869604401089358)
    (define fl-degree 0.017453292519943295)
    (define fl-2/pi 0.6366197723675814)
    (define fl-2/sqrt-pi 1.1283791670955126)
    (define fl-sqrt-2 1.4142135623730951)
    (define fl-sqrt-3 1.7320508075688772)
    (define fl-sqrt-5 2.23606797749979)
    (define fl-sqrt-10 3.1622776601683795)
    (define fl-1/sqrt-2 0.7071067811865476)
    (define fl-cbrt-2 1.2599210498948732)
    (define fl-cbrt-3 1.4422495703074083)
    (define fl-4thrt-2 1.189207115002721)
    (define fl-phi 1.618033988749895)
    (define fl-log-phi 0.48121182505960347)
    (define fl-1/log-phi 2.0780869212350277)
    (define fl-euler 0.5772156649015329)
    (define fl-e-euler 1.781072417990198)
    (define fl-sin-1 0.8414709848078965)
    (define fl-cos-1 0.5403023058681398)
    (define fl-gamma-1/2 1.772453850905516)
    (define fl-gamma-1/3 2.6789385347077475)
    (define fl-gamma-2/3 1.3541179394264005)
    (define fl-greatest 1.7976931348623157e308)
    (define fl-least 5e-324)
    (define fl-epsilon 2.220446049250313e-16)
    (define fl-fast-fl+* #f)
    (define fl-integer-exponent-zero -2147483648)
    (define fl-integer-exponent-nan 2147483647)

    (define (checked operation x)
      (if (%flonum? x) x (%fail-argument operation 1 "an inexact real number" x)))

    (define (flonum number)
      (check-argument 'flonum 1 number? "a number" number)
      (if (real? number) (inexact number) +nan.0))

    ;;; The parts of a flonum

    (define (flsgn x) (flcopysign 1.0 x))
    (define (flsign-bit x) (if (%flnegative? (flsgn x)) 1 0))

    (define (flinteger-fraction x)
      (let ((whole (%fltruncate x)))
        (values whole (flcopysign (if (%flinfinite? x) 0.0 (%fl- x whole)) x))))

    (define (flinteger-exponent x)
      (cond ((%flzero? x) fl-integer-exponent-zero)
            ((%flfinite? x) (exact (flexponent x)))
            (else fl-integer-exponent-nan)))

    ;; An infinity is taken for 2^1024, the first power of two that is too large for a flonum.
    (define (flnormalized-fraction-exponent x)
      (cond ((or (%flzero? x) (%flnan? x)) (values x 0))
            ((%flinfinite? x) (values (flcopysign 0.5 x) 1025))
            (else (let ((exponent (+ (flinteger-exponent x) 1)))
                    (values (make-flonum x (- exponent)) exponent)))))

    (define (flnumerator x) (if (and (%flfinite? x) (not (%flzero? x))) (numerator x) x))
    (define (fldenominator x) (cond ((%flfinite? x) (denominator x)) ((%flnan? x) x) (else 1.0)))

    ;;; Predicates

    (define fl=? (chaining %fl= (fl=? %flonum? "an inexact real number")))
    (define fl<? (chaining %fl< (fl<? %flonum? "an inexact real number")))
    (define fl>? (chaining %fl> (fl>? %flonum? "an inexact real number")))
    (define fl<=? (chaining %fl<= (fl<=? %flonum? "an inexact real number")))
    (define fl>=? (chaining %fl>= (fl>=? %flonum? "an inexact real number")))
    (define (flunordered? x y) (not (or (%fl<= x y) (%fl> x y))))
    (define (flinteger? x) (and (%flfinite? x) (%fl= x (%flfloor x))))
    (define (flodd? x) (odd? (checked 'flodd? x)))
    (define (fleven? x) (even? (checked 'fleven? x)))

    (define least-normalized 2.2250738585072014e-308)
    (define (flnormalized? x) (and (%flfinite? x) (%fl>= (%flabs x) least-normalized)))
    (define (fldenormalized? x) (and (not (%flzero? x)) (%fl< (%flabs x) least-normalized)))

    ;;; Arithmetic

    (define flmax
      (folding %flmaximum (flmax %flonum? "an inexact real number")
               (() -inf.0) ((x) (checked 'flmax x))))
    (define flmin
      (folding %flminimum (flmin %flonum? "an inexact real number")
               (() +inf.0) ((x) (checked 'flmin x))))
    (define fl+
      (folding %fl+ (fl+ %flonum? "an inexact real number") (() 0.0) ((x) (checked 'fl+ x))))
    (define fl*
      (folding %fl* (fl* %flonum? "an inexact real number") (() 1.0) ((x) (checked 'fl* x))))
    (define fl- (folding %fl- (fl- %flonum? "an inexact real number") ((x) (%flnegate x))))
    (define fl/ (folding %fl/ (fl/ %flonum? "an inexact real number") ((x) (%fl/ 1.0 x))))
    (define (flabsdiff x y) (%flabs (%fl- x y)))
    (define (flsquare x) (%fl* x x))
    (define flatan (case-lambda ((x) (%flatan x)) ((y x) (%flatan2 y x))))

    ;; The bare quotient could round up to an integer that the true one does not reach.
    (define (flquotient x y)
      (let ((remainder (flremainder x y)))
        (if (%flnan? remainder)
            (%fl/ x y)
            (flcopysign (%flround (%fl/ (%fl- x remainder) y)) (%fl/ x y)))))

    (define (flremquo x y) (values (%flrounded-remainder x y) (%fllow-quotient-bits x y)))

    (define (make-fllog-base base)
      (unless (%fl> base 1.0) (%fail-argument 'make-fllog-base 1 "greater than 1.0" base))
      (cond ((%fl= base 2.0) fllog2)
            ((%fl= base 10.0) fllog10)
            (else (let ((divisor (%fllog base))) (lambda (x) (%fl/ (%fllog x) divisor))))))

    ;; Below zero, the gamma function changes sign at each integer.
    (define (flloggamma x)
      (values (%flloggamma x)
              (cond ((%flzero? x) (flsgn x))
                    ((and (%flnegative? x) (%flfinite? x) (not (flinteger? x)) (odd? (%flfloor x)))
                     -1.0)
                    (else 1.0))))))
