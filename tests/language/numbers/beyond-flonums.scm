;; An exact operand that no flonum can stand for is not rounded before the operation. The expected
;; digits of sines and cosines were computed separately, with 500 digits of pi.
(import (scheme base) (scheme complex) (scheme inexact) (scheme write))
(include "support/show.scm")

(define huge (expt 10 (hide 400)))
(define tiny (/ huge))
(define (near? actual expected) (< (magnitude (- actual expected)) (* 1e-12 (magnitude expected))))
(define (factorial n) (if (= n 0) 1 (* n (factorial (- n 1)))))

(show (* huge (expt 0.5 1000)) (* 0.125 (expt 2 1026)) (/ (expt 2 1030) (expt 2.0 1020))
      (/ (expt 2.0 1020) (expt 2 1030)) (* (expt 2.0 1000) (expt 1/2 1100) (expt 2 100))
      (- (expt 2 1024) (expt 2.0 1023)) (+ (- (expt 2.0 1023)) (expt 2 1024)))
; expect: (9.332636185032189e+98 8.98846567431158e+307 1024.0 0.0009765625 1.0 8.98846567431158e+307 8.98846567431158e+307)
(show (near? (/ (expt 50.0 171) (factorial 171)) (inexact (/ (expt 50 171) (factorial 171))))
      (near? (* 1e300 tiny) 1e-100) (near? (/ tiny 1e-300) 1e-100) (near? (/ 1e-300 tiny) 1e100)
      (near? (* 1e300 (/ 1 (* 3 (expt 10 320)))) 3.333333333333333e-21))
; expect: (#t #t #t #t #t)

;; Such an operand is still finite, and is not zero.
(show (* huge 0.0) (* -0.0 huge) (* tiny +inf.0) (/ huge -inf.0) (/ +inf.0 huge) (/ tiny 0.0)
      (/ 0.0 tiny) (- huge +inf.0) (+ huge +nan.0) (+ (- tiny) 0.0) (* huge 1.0) (* tiny -1.0))
; expect: (0.0 -0.0 +inf.0 -0.0 +inf.0 +inf.0 0.0 -inf.0 +nan.0 -0.0 +inf.0 -0.0)
(show (min huge 1.0) (max (- tiny) 0.0) (min 0.0 (- tiny)) (max huge 1.0) (max tiny +nan.0))
; expect: (1.0 0.0 -0.0 +inf.0 +nan.0)
(show (remainder (+ huge 3) 10.0) (modulo -1.0 7) (quotient (expt 2 1030) (expt 2.0 1020))
      (floor-quotient -1.0 huge) (gcd huge 6.0))
; expect: (3.0 6.0 1024.0 -1.0 2.0)

(define both (make-rectangular huge huge))
(show (near? (* both 1e-300+1e-300i) +2e100i) (near? (/ both 1e300+1e300i) 1e100)
      (near? (/ 1e300 both) 5e-101-5e-101i) (near? (* both 1e-300) 1e100+1e100i)
      (* both 0.0+0.0i) (/ 1.0+1.0i both) (real? (/ both 1e300+1e300i))
      (near? (imag-part (make-polar huge 1e-300)) 1e100)
      (near? (imag-part (make-polar 1e300 tiny)) 1e-100))
; expect: (#t #t #t #t 0.0+0.0i 0.0+0.0i #f #t #t)

(show (atan +inf.0 huge) (atan huge +inf.0) (atan huge -inf.0) (atan tiny 0.0) (atan 0.0 (- tiny))
      (atan (- tiny) 0) (atan 0 huge) (near? (atan 1e308 (expt 10 309)) (atan 0.1))
      (near? (atan (expt 10 309) -1e308) (atan 10 -1)) (near? (atan tiny 1e-300) 1e-100))
; expect: (1.5707963267948966 0.0 3.141592653589793 1.5707963267948966 3.141592653589793 -1.5707963267948966 0 #t #t #t)

(show (expt 0.0 tiny) (expt +inf.0 tiny) (expt +inf.0 (- tiny)) (expt 2.0 tiny) (expt -1.0 (+ huge 1))
      (near? (expt huge 0.5) 1e200) (near? (expt tiny -0.25) 1e100)
      (near? (expt (+ 1 (expt 10 -30)) 1e30) (exp 1.0)) (near? (expt (- 1 tiny) (+ huge 1/2)) (exp -1.0))
      (expt (+ 1 tiny) +inf.0) (expt (- 1 tiny) +inf.0))
; expect: (0.0 +inf.0 0.0 1.0 -1.0 #t #t #t #t +inf.0 0.0)
(show (near? (log huge 100.0) 200) (near? (log 1e100 tiny) -0.25)
      (log (+ 1 tiny) (+ 1 tiny tiny)) (log 1 (+ 1 tiny)))
; expect: (#t #t 0.5 0)

;; Whole turns are dropped from an exact angle before it is rounded.
(show (near? (sin (+ (expt 10 22) 1)) -0.020176023459500432) (near? (sin huge) -0.9985382319830978)
      (near? (cos (- huge)) -0.054049970102390536) (near? (tan huge) (/ (sin huge) (cos huge)))
      (near? (sin (/ huge 7)) -0.8975901833133761) (near? (exp (* +i huge)) (make-polar 1 huge))
      (near? (sin (+ huge +i)) (+ (* (sin huge) (cos +i)) (* (cos huge) (sin +i)))))
; expect: (#t #t #t #t #t #t #t)
