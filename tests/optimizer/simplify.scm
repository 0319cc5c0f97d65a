;; Folding, inlining, scalar replacement, and the checks that flow analysis removes.
(import (scheme base) (scheme case-lambda) (support tools))

(define (twice f x) (f (f x)))
(define sum (case-lambda ((a) a) ((a . more) (+ a (apply sum more)))))
(define (folded) (twice (lambda (n) (* n 3)) (car (cons (+ 1 2 4) 'unused))))
(run folded) ; expect: 63
; ir in folded has: \(return '63\)

;; Dead code goes, but not its check.
(define (unused-car x) (car x) (cons x x) 'done)
(run unused-car '(1)) ; expect: done
; ir in unused-car has: car .* checked
; ir in unused-car lacks: cons

;; Library code that nothing uses is not in the program.
; ir lacks: function (map|assoc|dynamic-wind)\.

(define (sum-below n)
  (let ((total 0))
    (do ((i 0 (+ i 1))) ((= i n) total) (set! total (+ total i)))))
(run sum-below 10) ; expect: 45
; ir in sum-below lacks: %box

;; Near miss: a variable that a closure assigns stays in its box.
(define (make-counter) (let ((count 0)) (lambda () (set! count (+ count 1)) count)))
(let ((next ((opaque make-counter)))) (next) (show (next))) ; expect: 2
; ir in make-counter has: %box

;; A local procedure that does not escape takes its free variables as arguments.
(define (scale-tree k tree)
  (let walk ((tree tree))
    (if (pair? tree) (cons (walk (car tree)) (walk (cdr tree))) (if (null? tree) tree (* k tree)))))
(run scale-tree 2 '((1) 2)) ; expect: ((2) 4)
; ir in scale-tree lacks: closure

(define (second-or-zero x) (if (and (pair? x) (pair? (cdr x))) (car (cdr x)) 0))
(run second-or-zero '(1 2)) ; expect: 2
; ir in second-or-zero lacks: checked
; ir in second-or-zero has 1: cdr

;; Near misses: a test of something else, and a store between two loads.
(define (wrong-test x y) (if (pair? x) (car y) 0))
(run wrong-test '(1) '(2)) ; expect: 2
; ir in wrong-test has: car .* checked
(define (reread v w) (let ((a (vector-ref v 0))) (vector-set! w 0 5) (list a (vector-ref v 0))))
(let ((v (vector 1))) (run reread v v)) ; expect: (1 5)

(define-record-type circle (circle) circle?)
(define-record-type square (square) square?)
(define-record-type star (star) star?)
(define (corners shape) (cond ((circle? shape) 0) ((square? shape) 4) ((star? shape) 10) (else #f)))
(show (map (opaque corners) (list (star) 'star (square) (circle)))) ; expect: (10 #f 4 0)
; ir in corners has: %record-number
(define (vowel c) (case c ((#\a) 1) ((#\e) 2) ((#\i #\y) 3) (else 0)))
(show (map (opaque vowel) (list #\y 97 'a #\e))) ; expect: (3 0 0 2)
; ir in vowel has 1: \(switch

;; Near miss: constants of different kinds.
(define (mixed x) (case x ((a) 1) ((1) 2) ((#\a) 3) (else 0)))
(show (map (opaque mixed) '(#\a 1 a b))) ; expect: (3 2 1 0)
; ir in mixed lacks: switch

;; A recursion that conses onto its result is a loop.
(define (double-all xs) (if (null? xs) '() (cons (* 2 (car xs)) (double-all (cdr xs)))))
(run double-all '(1 2 3)) ; expect: (2 4 6)
; ir in double-all lacks: \(call

;; The base case of a tree recursion is tried before each call.
(define (leaves tree) (if (pair? tree) (+ (leaves (car tree)) (leaves (cdr tree))) 1))
(run leaves '((a b) c)) ; expect: 5
; ir after peel in leaves has 7: pair\?

;; A linear recursion is unrolled twice, and its base case is the rare way. A tree's is not.
(define (last-of chain) (if (vector? chain) (vector (last-of (vector-ref chain 0))) chain))
(run last-of #(#(end))) ; expect: #(#(end))
; ir after peel in last-of has 3: vector\?
; c has 3: is_vector\(chain_v\d+\);\n  if \(LIKELY
; c lacks: is_pair\(tree_v\d+\);\n  if \((UN)?LIKELY

;; An argument that is always the same is not passed.
(define (power base n) (if (= n 0) 1 (* base (power base (- n 1)))))
(define (powers n) (list (power 3 n) (power 3 (+ n 1))))
(run powers 2) ; expect: (9 27)
; ir in power has: \(block b\d+ \(n\.\d+\)

;; The way to the recursive call is the likely one also when tail calls have made loops around it.
(define (towers height width)
  (cond ((= height 0) (+ width 1))
        ((= width 0) (towers (- height 1) 1))
        (else (towers (- height 1) (towers height (- width 1))))))
(run towers 2 3) ; expect: 9
; c has: fixnum_equal\(width_v\d+, FIXNUM\(0\)\);\n  if \(UNLIKELY
