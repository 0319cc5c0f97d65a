;; Worker/wrapper: objects that are only taken apart travel as their fields.
; allocates-at-most: 120000
(import (scheme base) (support tools))

(define (fibonacci-pair n)
  (do ((i 0 (+ i 1)) (p (cons 0 1) (cons (cdr p) (modulo (+ (car p) (cdr p)) 1000))))
      ((= i n) (car p))))
(run fibonacci-pair 1000000) ; expect: 875
; ir in fibonacci-pair lacks: cons

(define-record-type range (make-range low high) range? (low low) (high high))
(define (widest depth)
  (if (= depth 0)
      (make-range 0 1)
      (let ((a (widest (- depth 1))) (b (widest (- depth 1))))
        (make-range (- (low a) 1) (+ (high a) (high b))))))
(define (width depth) (let ((r (widest depth))) (- (high r) (low r))))
(run width 18) ; expect: 262162
; ir in widest lacks: %record

(define (divide n d) (if (< n d) (values 0 n) (let-values (((q r) (divide (- n d) d))) (values (+ q 1) r))))
(define (divide-often n)
  (do ((i 0 (+ i 1)) (s 0 (call-with-values (lambda () (divide (quotient n 2000) 7)) (lambda (q r) (+ s q r))))) ((= i n) s)))
(run divide-often 100000) ; expect: 800000
; ir in divide lacks: values

;; Through the `apply` of a space of continuations, where only the second round of unboxing can go.
(define-record-type tally (make-tally count sum) tally? (count count) (sum sum))
(define stages
  (vector (lambda (t x) (make-tally (+ (count t) 1) (sum t)))
          (lambda (t x) (make-tally (count t) (+ (sum t) x)))))
(define (tally-up n)
  (do ((i 0 (+ i 1)) (t (make-tally 0 0) ((vector-ref stages (modulo i 2)) t i)))
      ((= i n) (list (count t) (sum t)))))
(run tally-up 100000) ; expect: (50000 2500000000)
; ir after defunctionalize has: record-type tally
; ir lacks: record-type tally

;; Near miss: a record that is compared with `eq?` keeps its identity.
(define-record-type token (make-token n) token? (n token-n))
(define (survives? n)
  (let ((first (make-token 0)))
    (do ((i 0 (+ i 1)) (t first (if (= i 5) (make-token (+ (token-n t) 1)) t))) ((= i n) (eq? t first)))))
(run survives? 3) ; expect: #t
(run survives? 9) ; expect: #f

;; Near miss: a pair that is changed through another name.
(define (aliased n)
  (let ((start (cons 0 0)))
    (do ((i 0 (+ i 1)) (p start (if (= i 100) (cons 1 1) p))) ((= i n) (car p)) (set-car! start i))))
(run aliased 5) ; expect: 4
