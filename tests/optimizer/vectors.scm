;; Conditionals, reductions and searches get kernels, and loops that only look like them do not.
;; The arrays are long enough for several stretches, and some have one cell that makes a kernel stop.
; also: clang
(import (scheme base) (scheme char) (srfi 4) (srfi 151) (only (srfi 133) vector-fold)
        (support tools))

(define size 10000)
(define largest-fixnum (- (expt 2 60) 1))
(define (tabulate make store! element)
  (do ((array (make size)) (i 0 (+ i 1))) ((= i size) array) (store! array i (element i))))
(define (wave i) (- (modulo (* i 37) 101) 50))
(define (waves-with place element)
  (tabulate make-vector vector-set! (lambda (i) (if (= i place) element (wave i)))))
(define (bytes) (tabulate make-bytevector bytevector-u8-set! (lambda (i) (modulo (* i 37) 256))))
(define (reals-with place element)
  (tabulate make-f64vector f64vector-set! (lambda (i) (if (= i place) element (- -1. i)))))
(define (text-with place character)
  (tabulate make-string string-set!
            (lambda (i) (if (= i place) character (integer->char (+ 32 (modulo i 95)))))))

;; Sums.

(define (sum v start) (vector-fold + start v))
(run sum (waves-with 0 7) 0) ; expect: 7
(run sum (waves-with 5000 0.5) 0) ; expect: -68.5
(run sum (waves-with 9999 (expt 10 30)) 0) ; expect: 1000000000000000000000000000000
(run sum (make-vector size largest-fixnum) 0) ; expect: 11529215046068469750000
(run sum (make-vector size 1) (- largest-fixnum 5000)) ; expect: 1152921504606851975
(run sum (make-vector size (- (expt 2 45) 1)) (- (expt 2 59) 1)) ; expect: 928304473191733487
; ir in sum has 1: call-direct kernel

(define (dot a b)
  (do ((i 0 (+ i 1)) (total 0 (+ total (* (s32vector-ref a i) (s32vector-ref b i)))))
      ((= i (s32vector-length a)) total)))
(run dot (tabulate make-s32vector s32vector-set! wave) (make-s32vector size -3)) ; expect: 150
(run dot (make-s32vector size -2147483648) (make-s32vector size -2147483648))
; expect: 46116860184273879040000
; ir in dot has: call-direct kernel

(define (column-sum v width)
  (do ((row 0 (+ row 1)) (total 0 (+ total (vector-ref v (* row width))))) ((= row 100) total)))
(run column-sum (waves-with 0 7) 100) ; expect: 70
; ir in column-sum has: call-direct kernel

(define (checksum bytes)
  (do ((i (- (bytevector-length bytes) 1) (- i 1))
       (sum 1 (modulo (+ sum (bytevector-u8-ref bytes i)) 65536))
       (parity 0 (bitwise-xor parity (bytevector-u8-ref bytes i))))
      ((< i 0) (list sum parity))))
(run checksum (bytes)) ; expect: (29401 0)
; ir in checksum has: call-direct kernel
; c has: uint16_t part0 = 0;\s+uint8_t part1 = 0;

(define (count-bits v) (vector-fold (lambda (total x) (+ total (bit-count x))) 0 v))
(run count-bits (tabulate make-vector vector-set! (lambda (i) (- largest-fixnum (* i i i i)))))
; expect: 387501
(run count-bits (make-vector size largest-fixnum)) ; expect: 600000
(run count-bits (waves-with 0 7)) ; expect: 26634
; ir in count-bits has: call-direct kernel

(define total 0)
(define seen 0)
(define (add-to-total! v)
  (vector-for-each (lambda (x) (set! seen (+ seen 1)) (when (> x 0) (set! total (+ total x)))) v)
  (list total seen))
(run add-to-total! (waves-with 0 7)) ; expect: (126232 10000)
(run add-to-total! (waves-with 6000 largest-fixnum)) ; expect: (1152921504607099432 20000)
(run add-to-total! (waves-with 0 7)) ; expect: (1152921504607225664 30000)
; ir in add-to-total! has: call-direct kernel

;; A check counts only in the trips that come to it.
(define (sum-of-present v)
  (vector-fold (lambda (total x) (if x (+ total x) total)) 0 v))
(run sum-of-present (waves-with 77 #f)) ; expect: -21
; ir in sum-of-present has: call-direct kernel

(define (sum-of-flonums v)
  (do ((i 0 (+ i 1)) (total 0. (+ total (f64vector-ref v i)))) ((= i (f64vector-length v)) total)))
(run sum-of-flonums (reals-with 0 1e17)) ; expect: 99999999950000000.0
; ir in sum-of-flonums lacks: call-direct kernel

(define (best-run v)
  (do ((i 0 (+ i 1)) (total 0 (max 0 (+ total (vector-ref v i))))) ((= i (vector-length v)) total)))
(run best-run (waves-with 9990 1000)) ; expect: 1026
; ir in best-run lacks: call-direct kernel

(define (running-sums! v)
  (do ((i 0 (+ i 1)) (total 0 (+ total (vector-ref v i))))
      ((= i (vector-length v)) (vector-ref v (- i 1)))
    (vector-set! v i (- (vector-ref v i) total))))
(run running-sums! (waves-with 0 7)) ; expect: -64
; ir in running-sums! lacks: call-direct kernel

;; Counts, minima and maxima.

(define (count-above bytes limit)
  (let loop ((i 0) (count 0))
    (cond ((= i (bytevector-length bytes)) count)
          ((> (bytevector-u8-ref bytes i) limit) (loop (+ i 1) (+ count 1)))
          (else (loop (+ i 1) count)))))
(run count-above (bytes) 200) ; expect: 2147
(run count-above (bytes) -1) ; expect: 10000
(run count-above (bytes) 256) ; expect: 0
(run count-above (bytes) 254.5) ; expect: 39
; ir in count-above has: call-direct kernel

(define (count-letters text)
  (let ((count 0))
    (string-for-each (lambda (c) (when (char-alphabetic? c) (set! count (+ count 1)))) text)
    count))
(run count-letters (text-with 0 #\space)) ; expect: 5460
(run count-letters (text-with 95 #\xe9)) ; expect: 5461
(run count-letters (text-with 95 #\x3bb)) ; expect: 5461
; ir in count-letters has: call-direct kernel

(define (extremes v)
  (let ((least (vector-ref v 0)) (greatest (vector-ref v 0)))
    (vector-for-each (lambda (x) (set! least (min least x)) (when (> x greatest) (set! greatest x)))
                     v)
    (list least greatest)))
(run extremes (waves-with 4096 largest-fixnum)) ; expect: (-50 1152921504606846975)
(run extremes (waves-with 4095 (- -1 largest-fixnum))) ; expect: (-1152921504606846976 50)
(run extremes (waves-with 9999 50.5)) ; expect: (-50.0 50.5)
; ir in extremes has: call-direct kernel

(define (place-of-greatest v)
  (let loop ((i 0) (place 0) (greatest (vector-ref v 0)))
    (cond ((= i (vector-length v)) place)
          ((> (vector-ref v i) greatest) (loop (+ i 1) i (vector-ref v i)))
          (else (loop (+ i 1) place greatest)))))
(run place-of-greatest (waves-with 0 7)) ; expect: 30
; ir in place-of-greatest lacks: call-direct kernel

(define (greatest-real v start)
  (do ((i 0 (+ i 1)) (greatest (inexact start) (max greatest (f64vector-ref v i))))
      ((= i (f64vector-length v)) greatest)))
(run greatest-real (reals-with 7000 2.5) -1e308) ; expect: 2.5
(run greatest-real (reals-with 7000 2.5) 1e308) ; expect: 1.0e+308
(run greatest-real (reals-with 7000 1e-300) -inf.0) ; expect: 1.0e-300
(run greatest-real (reals-with 7000 +nan.0) 0.) ; expect: +nan.0
(run greatest-real (reals-with 7000 -0.) -1.) ; expect: -0.0
(run greatest-real (reals-with 7000 0.) -0.) ; expect: -0.0
; ir in greatest-real has: call-direct kernel

;; Searches.

(define (position key v)
  (let loop ((i 0))
    (cond ((= i (vector-length v)) #f) ((eqv? (vector-ref v i) key) i) (else (loop (+ i 1))))))
(run position 'here (waves-with 3 'here)) ; expect: 3
(run position 'here (waves-with 64 'here)) ; expect: 64
(run position 'here (waves-with 9999 'here)) ; expect: 9999
(run position 'there (waves-with 9999 'here)) ; expect: #f
(run position (expt 10 30) (waves-with 5000 (expt 10 30))) ; expect: 5000
(run position +nan.0 (waves-with 5000 (- +nan.0))) ; expect: 5000
; ir in position has: call-direct kernel

;; The bound is beyond the array, and the loop leaves before it gets there.
(define (copy-until! to from end)
  (let loop ((i 0))
    (cond ((or (>= i end) (char=? (string-ref from i) #\nul)) (list i (substring to (- i 2) (+ i 2))))
          (else (string-set! to i (char-upcase (string-ref from i))) (loop (+ i 1))))))
(run copy-until! (make-string size #\.) (text-with 7000 #\nul) size) ; expect: (7000 "_`..")
(run copy-until! (make-string size #\.) (text-with 9000 #\nul) (* 2 size)) ; expect: (9000 "DE..")
; ir in copy-until! has: call-direct kernel

;; Conditional stores.

;; Beside a flonum, an exact limit is converted.
(define (clamp-reals! v)
  (do ((i 0 (+ i 1))) ((= i (f64vector-length v)) (map (lambda (i) (f64vector-ref v i)) '(0 1 100)))
    (f64vector-set! v i (min (max -50 (f64vector-ref v i)) 0))))
(run clamp-reals! (reals-with 1 2.5)) ; expect: (-1.0 0.0 -50.0)
(run clamp-reals! (reals-with 100 -0.0)) ; expect: (-1.0 -2.0 -0.0)
(run clamp-reals! (reals-with 100 +nan.0)) ; expect: (-1.0 -2.0 +nan.0)
; ir in clamp-reals! has: call-direct kernel

(define (brighten! bytes amount)
  (do ((i 0 (+ i 1))) ((= i (bytevector-length bytes)) (count-above bytes 254))
    (let ((x (+ (bytevector-u8-ref bytes i) amount)))
      (bytevector-u8-set! bytes i (cond ((< x 0) 0) ((> x 255) 255) (else x))))))
(run brighten! (bytes) 100) ; expect: 3943
(run brighten! (bytes) (expt 2 40)) ; expect: 10000
; ir in brighten! has: call-direct kernel

;; The elements before a failure are stored, and those after it are not.
(define (double-the-odd! bytes)
  (guard (condition (#t (list (bytevector-u8-ref bytes 4999) (bytevector-u8-ref bytes 5001))))
    (do ((i 0 (+ i 1))) ((= i (bytevector-length bytes)) 'done)
      (when (odd? (bytevector-u8-ref bytes i))
        (bytevector-u8-set! bytes i (* 2 (bytevector-u8-ref bytes i)))))))
(run double-the-odd!
     (tabulate make-bytevector bytevector-u8-set! (lambda (i) (if (= i 5000) 129 3))))
; expect: (6 3)

(define (rectify! v)
  (do ((i 0 (+ i 1))) ((= i (f64vector-length v)) (list (f64vector-ref v 0) (f64vector-ref v 500)))
    (f64vector-set! v i (min 9. (max 0. (f64vector-ref v i))))))
(run rectify! (reals-with 500 +nan.0)) ; expect: (0.0 +nan.0)
(run rectify! (reals-with 500 10.)) ; expect: (0.0 9.0)
; ir in rectify! has: call-direct kernel

;; An access under a test may be out of range in the other trips.
(define (count-rises v)
  (do ((i 0 (+ i 1))
       (count 0 (if (and (< (+ i 1) (vector-length v)) (< (vector-ref v i) (vector-ref v (+ i 1))))
                    (+ count 1)
                    count)))
      ((= i (vector-length v)) count)))
(run count-rises (waves-with 0 7)) ; expect: 6335
; ir in count-rises has: call-direct kernel

;; Overlap.

(define (add-one-from! v distance)
  (do ((i 2000 (+ i 1))) ((= i 8000) (sum v 0))
    (vector-set! v i (+ (vector-ref v (- i distance)) 1))))
(run add-one-from! (waves-with 0 7) 2000) ; expect: 12157
(run add-one-from! (waves-with 0 7) 100) ; expect: 181957
(run add-one-from! (waves-with 0 7) 12) ; expect: 1481037
(run add-one-from! (waves-with 0 7) 11) ; expect: 1627352
(run add-one-from! (waves-with 0 7) 0) ; expect: 6007
(run add-one-from! (waves-with 0 7) -1) ; expect: 6009
; ir in add-one-from! has: call-direct kernel
; c has: trips_apart\(

(define (add-one-to-last! v)
  (do ((i 1 (+ i 1))) ((= i (vector-length v)) (vector-ref v (- i 1)))
    (vector-set! v i (+ (vector-ref v (- i 1)) 1))))
(run add-one-to-last! (waves-with 0 7)) ; expect: 10006
; ir in add-one-to-last! lacks: call-direct kernel

;; A counter that has missed its bound goes on.
(define (sum-from start end v)
  (guard (condition (#t 'out-of-range))
    (do ((i start (+ i 1)) (total 0 (+ total (vector-ref v i)))) ((= i end) total))))
(run sum-from 100 9000 (waves-with 0 7)) ; expect: -16
(run sum-from 100 99 (waves-with 0 7)) ; expect: out-of-range

;; Loops that do not repay a kernel of their own.

(define (skip-spaces text start)
  (do ((i (exact start) (+ i 1)))
      ((or (>= i (string-length text)) (not (char=? (string-ref text i) #\space))) i)))
(run skip-spaces "a   b" 1) ; expect: 4
; ir in skip-spaces lacks: call-direct kernel

(define (sum-of-eight v) (do ((i 0 (+ i 1)) (total 0 (+ total (vector-ref v i)))) ((= i 8) total)))
(run sum-of-eight (waves-with 0 7)) ; expect: -14
; ir in sum-of-eight lacks: call-direct kernel

(define-syntax count-zeros
  (syntax-rules ()
    ((_ v) (do ((i 0 (+ i 1)) (count 0 (if (zero? (s8vector-ref v i)) (+ count 1) count)))
               ((= i (s8vector-length v)) count)))))
(define (compare-zeros a b) (list (count-zeros a) (count-zeros b)))
(run compare-zeros (make-s8vector 100 0) (tabulate make-s8vector s8vector-set! wave))
; expect: (100 99)
; ir in compare-zeros has: call-direct (kernel\.\d+) (.*\n)+.*call-direct \1
