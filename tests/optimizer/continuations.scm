;; Near misses for every pass that a continuation entered twice could find out.
; also: clang
(import (scheme base) (support tools))

(define (again-until limit capture)
  (let* ((count 0) (k (capture)))
    (set! count (+ count 1))
    (if (< count limit) (k k) count)))
(run again-until 3 (lambda () (call/cc (lambda (k) k)))) ; expect: 3
; ir in again-until has: %box

;; A variable that is not live across the capture still needs no box.
(define (sum-then capture n)
  (capture)
  (let ((sum 0)) (do ((i 0 (+ i 1))) ((= i n) sum) (set! sum (+ sum i)))))
(run sum-then list 4) ; expect: 6
; ir in sum-then lacks: %box

(define (results-of traverse)
  (let ((saved #f) (results '()))
    (let ((result (traverse (lambda (x) (call/cc (lambda (k) (when (= x 2) (set! saved k)) x))))))
      (set! results (cons result results))
      (if (null? (cdr results)) (saved 20) results))))
(show (results-of (lambda (f) (map - (map f '(1 2 3)))))) ; expect: ((-1 -20 -3) (-1 -2 -3))
(show (results-of (lambda (f) (vector-map - (vector-map f #(1 2 3))))))
; expect: (#(-1 -20 -3) #(-1 -2 -3))

;; A continuation that only leaves is a return...
(define (first-odd xs)
  (call/cc (lambda (return) (for-each (lambda (x) (when (odd? x) (return x))) xs) 'none)))
(run first-odd '(2 3 5)) ; expect: 3
; ir in first-odd lacks: \(call

;; ...also as the consumer of `call-with-values`, whatever the number of values...
(define (pass-on produce) (call/cc (lambda (return) (call-with-values produce return) 'stayed)))
(run pass-on (lambda () 1)) ; expect: 1
(show (call-with-values (lambda () ((opaque pass-on) (lambda () (values 1 2)))) list)) ; expect: (1 2)
(show (call-with-values (lambda () ((opaque pass-on) values)) list)) ; expect: ()
; ir in pass-on lacks: %call/cc

;; ...but not as a value that the consumer is given...
(define (hand-over consume)
  (call/cc (lambda (return) (call-with-values (lambda () return) consume) 'stayed)))
(run hand-over (lambda (return) (return 'left))) ; expect: left
; ir in hand-over has: %call/cc

;; ...nor if it leaves a `dynamic-wind`.
(define (leave-wind)
  (call/cc (lambda (return) (dynamic-wind list (lambda () (return 'left)) (lambda () (show 'after))))))
(run leave-wind)
; expect: after
; expect: left

;; So is one that is handed on by tail calls, even to a procedure that also gets others.
(define (skip-evens xs found) (if (even? (car xs)) (count-odds (cdr xs) found) (+ 1 (found xs))))
(define (count-odds xs found) (if (null? xs) 0 (skip-evens xs found)))
(define (from-odd xs) (list (call/cc (lambda (k) (count-odds xs k)))))
(run from-odd '(2 4 5 6)) ; expect: ((5 6))
(run count-odds '(2 4 5 6) length) ; expect: 3
; ir in from-odd lacks: %call/cc

;; A callee that is waited for has another continuation.
(define (deep-odd xs found) (if (odd? (car xs)) (found xs) (cons 'lost (deep-odd (cdr xs) found))))
(define (from-deep-odd xs) (list (call/cc (lambda (k) (deep-odd xs k)))))
(run from-deep-odd '(2 4 5 6)) ; expect: ((5 6))
; ir in from-deep-odd has: %call/cc

;; A definition that runs twice makes two closures, each with its own variable.
(define made '())
(define again #f)
(define reader (let ((n (call/cc (lambda (k) (set! again k) 1)))) (lambda () n)))
(set! made (cons reader made))
(when (null? (cdr made)) (again 2))
(show (map (lambda (f) (f)) made)) ; expect: (2 1)

;; An object made before the capture is the same one each time.
(define (same-each-time? capture)
  (let* ((seen (list #f))
         (p (let loop ((i 0) (p (cons 0 0))) (if (= i 2) p (loop (+ i 1) (cons (+ (car p) 1) i)))))
         (k (capture)))
    (if (car seen) (eq? (car seen) p) (begin (set-car! seen p) (k k)))))
(run same-each-time? (lambda () (call/cc (lambda (k) k)))) ; expect: #t
