;; The guards of a fast copy go where the ranges of its integers show that they hold.
(import (scheme base) (support tools))

(define largest 1152921504606846975)

;; Each later `i` has been an index, so only the arithmetic on the first can overflow.
(define (descend v start)
  (let loop ((i (begin (vector-ref v start) start)))
    (let ((child (+ i i 1)))
      (if (and (< child (vector-length v)) (vector-ref v child)) (loop child) i))))
(run descend #(1 1 1 1 1) 0) ; expect: 3
; ir in descend lacks: fits\?

;; A counter below a limit that is a fixnum can be stepped.
(define (sum-below limit)
  (do ((i 0 (+ i 1)) (sum 0 (max sum (remainder i 7)))) ((>= i limit) sum)))
(run sum-below 5) ; expect: 4
(run sum-below 2.5) ; expect: 2
; ir in sum-below has: %fx\+
; ir in sum-below lacks: fits\?

;; Near miss: one that may reach the limit cannot.
(define (beyond start limit) (do ((i start (+ i 1))) ((> i limit) i)))
(run beyond (- largest 2) largest) ; expect: 1152921504606846976
; ir in beyond has: %fx\+fits\?

;; Flow analysis knows that these lists hold no negative number, so a difference always fits.
(define (upto from to) (if (> from to) '() (cons from (upto (+ from 1) to))))
(define (spread n)
  (let ((rows (reverse (upto 0 n))))
    (do ((rest rows (cdr rest)) (widest 0 (max widest (abs (- (car rest) (car rows))))))
        ((null? rest) widest))))
(run spread 4) ; expect: 4
; ir in spread has: %fx-
; ir in spread lacks: %fx-fits|negate-fits

;; Near miss: these may be of either sign.
(define (signed-spread rows)
  (do ((rest rows (cdr rest)) (widest 0 (max widest (abs (- (car rest) (car rows))))))
      ((null? rest) widest)))
(run signed-spread (list largest (- largest))) ; expect: 2305843009213693950
(run signed-spread (list 0 (- -1 largest))) ; expect: 1152921504606846976
; ir in signed-spread has: %fx-fits
; ir in signed-spread has: negate-fits

;; The character that stands for the end is not tested, so the loop goes on only within the text.
(define (skip-letters text)
  (define (peek i) (if (< i (string-length text)) (string-ref text i) #\x0))
  (let loop ((i 0)) (if (char<=? #\a (peek i) #\z) (loop (+ i 1)) i)))
(run skip-letters "abc") ; expect: 3
(run skip-letters "ab c") ; expect: 2
; ir in skip-letters lacks: fits\?|%\+

;; A test of the next index bounds this one too.
(define (with-next v start)
  (let ((i (bytevector-u8-ref start 0)))
    (and (< (+ i 1) (vector-length v)) (cons (vector-ref v i) (vector-ref v (+ i 1))))))
(run with-next #(a b c) #u8(1)) ; expect: (b . c)
(run with-next #(a b c) #u8(2)) ; expect: #f
; ir in with-next has 2: vector-ref .*:proven 1[23]\d

;; Near miss: a test of the previous index does not.
(define (after-previous v start)
  (let ((i (bytevector-u8-ref start 0)))
    (and (< (+ i -1) (vector-length v)) (vector-ref v i))))
(show (guard (problem (#t 'refused)) ((opaque after-previous) #(a b) #u8(2)))) ; expect: refused
; ir in after-previous lacks: vector-ref .*:proven 1[23]\d
