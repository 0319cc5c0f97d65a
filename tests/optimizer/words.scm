;; Arithmetic under masks, and the 64-bit words that it gives. A bignum for each trip of any of the
;; long loops would take 1.6 MB.
; allocates-at-most: 200000
; also: clang
(import (scheme base) (srfi 4) (srfi 151) (support tools))

(define (u64 x) (bitwise-and x #xFFFFFFFFFFFFFFFF))

(define (fnv count)
  (do ((i 0 (+ i 1))
       (hash 14695981039346656037 (u64 (* (bitwise-xor hash (modulo i 256)) 1099511628211))))
      ((= i count) hash)))
(run fnv 100000) ; expect: 3969519520722964805
; ir in fnv has: hash\.\d+ :word
; ir in fnv has: %word\*

(define (rotate x count)
  (bitwise-ior (u64 (arithmetic-shift x count)) (arithmetic-shift x (- count 64))))
(define (stir x count)
  (do ((i 0 (+ i 1)) (x x (bitwise-xor (rotate x (+ 1 (modulo i 7))) (arithmetic-shift x -7))))
      ((= i count) x)))
(run stir 88172645463325252 100000) ; expect: 2195260988765811600
; ir in stir has: x\.\d+ :word

;; Near misses: what is not a word takes the generic path.
(run stir -5 3) ; expect: 0
(run stir (expt 3 50) 3) ; expect: 12084881728651603830

;; Where fewer bits are kept, fixnums wrap round.
(define (congruential seed count)
  (do ((i 0 (+ i 1)) (seed seed (modulo (+ (* seed 2654435761) 12345) 4294967296)))
      ((= i count) seed)))
(run congruential 42 100000) ; expect: 964757194
; ir in congruential has: %wrap\*
; ir in congruential lacks: :word
(run congruential -42 2) ; expect: 2773348536
(run congruential 2.0 1) ; expect: 1013916571.0

;; A guard that fails after a product needs all of that product.
(define (sum-of-products a b c)
  (do ((i 0 (+ i 1)) (sum 0 (modulo (+ (* a b) sum c) (expt 2 64)))) ((= i 2) sum)))
(run sum-of-products (expt 2 40) (+ (expt 2 40) 1) 5) ; expect: 2199023255562
(run sum-of-products (expt 2 40) (+ (expt 2 40) 1) 5.0) ; expect: 2199023255552.0

;; Near misses: `remainder` keeps a sign, and a product that is also used whole is not cut short.
(define (signed seed) (do ((i 0 (+ i 1)) (x seed (remainder (* x 2654435761) 4294967296))) ((= i 3) x)))
(run signed 7) ; expect: 2484934775
(run signed -7) ; expect: -2484934775
(define (both x)
  (do ((i 0 (+ i 1)) (sum 0 (let ((product (* x x))) (+ sum product (u64 product))))) ((= i 2) sum)))
(run both (+ (expt 2 40) 1)) ; expect: 2417851639238054442434564
; ir in both lacks: %word\*

;; The bits of a word are counted and tested where it is.
(define (bit-facts x trips)
  (do ((i 0 (+ i 1))
       (x (u64 x) (u64 (* x 6364136223846793005)))
       (ones 0 (+ ones (bit-count x)))
       (lengths 0 (+ lengths (integer-length x)))
       (lowest 0 (+ lowest (first-set-bit x)))
       (set 0 (if (bit-set? (modulo i 70) x) (+ set 1) set)))
      ((= i trips) (list ones lengths lowest set))))
(run bit-facts 4 100000) ; expect: (3100763 6299586 200000 43457)
(run bit-facts -1 1) ; expect: (64 64 0 1)
(run bit-facts 0 1) ; expect: (0 0 -1 0)
; ir in bit-facts has: %word-bit-count
;; Near miss: an integer that may be negative.
(define (ones x) (bit-count (- (u64 x) 1)))
(run ones 0) ; expect: 0
; ir in ones lacks: %word-bit-count

;; The state of a generator is bare wherever it is kept.
(define (next x) (u64 (+ (* x 6364136223846793005) 1442695040888963407)))
(define (count-high draw!)
  (do ((i 0 (+ i 1)) (count 0 (if (> (draw!) (expt 2 63)) (+ count 1) count))) ((= i 100000) count)))

(define state 1)
(show (count-high (lambda () (set! state (next state)) state))) ; expect: 49993

(define states (make-vector 2 1))
(define (draw-element!) (vector-set! states 1 (next (vector-ref states 1))) (vector-ref states 1))
(show (count-high draw-element!)) ; expect: 49993
(show (vector->list states)) ; expect: (1 7853315990982803361)

(define words (u64vector 1))
(define (draw-word!) (u64vector-set! words 0 (next (u64vector-ref words 0))) (u64vector-ref words 0))
(show (count-high draw-word!)) ; expect: 49993

(define-record-type generator (make-generator name word) generator? (name name) (word word set-word!))
(define generator-1 (opaque (make-generator 'first 1)))
(show (count-high (lambda () (set-word! generator-1 (next (word generator-1))) (word generator-1))))
; expect: 49993
(show generator-1) ; expect: #<generator name: first word: 7853315990982803361>

(define (make-drawer state) (lambda () (set! state (next state)) state))
(show (map count-high (list (make-drawer 1) (make-drawer 2)))) ; expect: (49993 50127)
