;; Specialization, uncurrying and defunctionalization.
(import (scheme base) (support tools))

(define (tree-map f tree)
  (if (pair? tree) (cons (tree-map f (car tree)) (tree-map f (cdr tree))) (if (null? tree) tree (f tree))))
(define (both k tree) (list (tree-map (lambda (x) (+ x k)) tree) (tree-map (lambda (x) (* x k)) tree)))
(run both 10 '(1 (2))) ; expect: ((11 (12)) (10 (20)))
; ir in both lacks: closure
; ir in tree-map lacks: \(call |procedure-tag

;; Near miss: the procedure changes on the way down.
(define (nest f n) (if (= n 0) (f 0) (+ 1 (nest (lambda (x) (f (+ x 2))) (- n 1)))))
(run nest values 3) ; expect: 9
; ir in nest has: closure

(define (return x) (lambda (s k) (k x s)))
(define (bind m f) (lambda (s k) (m s (lambda (x s) ((f x) s k)))))
(define tick (lambda (s k) (k s (+ s 1))))
(define (ticks n) (if (= n 0) (return 'done) (bind tick (lambda (ignored) (ticks (- n 1))))))
(define (run-ticks n) ((ticks n) 0 cons))
(run run-ticks 5) ; expect: (done . 5)
; ir in run-ticks lacks: closure|\(call

;; Near miss: the second argument has an effect, which must come after the first call's.
(define (loud n) (show n) (if (= n 0) (lambda (x) x) (loud (- n 1))))
(define (in-order) ((loud 0) (begin (show 'argument) 1)))
(run in-order)
; expect: 0
; expect: argument
; expect: 1

(define (compose . fs)
  (lambda (x) (let loop ((fs fs) (x x)) (if (null? fs) x (loop (cdr fs) ((car fs) x))))))
(define (composed k x) ((compose (lambda (x) (+ x k)) (lambda (x) (* x k)) -) x))
(run composed 2 5) ; expect: -14
; ir in composed lacks: closure|cons|\(call

;; The recursion need not test its list first.
(define (apply-while-true x fs)
  (cond ((not x) 'stopped) ((null? fs) x) (else (apply-while-true ((car fs) x) (cdr fs)))))
(define (chained k x) (apply-while-true x (list (lambda (x) (and (> x k) x)) (lambda (x) (* x k)))))
(run chained 2 5) ; expect: 10
(run chained 2 1) ; expect: stopped
; ir in chained lacks: closure|cons|\(call

;; Near miss: a recursion that keeps its whole list would be unrolled without end.
(define (repeat-first fs x n)
  (cond ((null? fs) x) ((= n 0) x) (else (repeat-first fs ((car fs) x) (- n 1)))))
(define (repeated k n) (repeat-first (list (lambda (x) (+ x k)) -) 0 n))
(run repeated 2 5) ; expect: 10
; ir after compositions in repeated has 1: \(call
; ir after compositions in repeated lacks: %=

;; A top-level definition's closure is known to its callers, whatever it captured.
(define (adder n) (lambda (x) (+ x n)))
(define add-some (adder (opaque 5)))
(define (add-twice x) (add-some (add-some x)))
(run add-twice 1) ; expect: 11
; ir after hoist in add-twice lacks: \(call

;; A recursive space of continuations becomes a tagged union.
(define (size tree k)
  (if (pair? tree)
      (size (car tree) (lambda (left) (size (cdr tree) (lambda (right) (k (+ left right))))))
      (k 1)))
(define (cps-size tree) (size tree (lambda (n) (list 'size n))))
(run cps-size '((a b) c)) ; expect: (size 5)
; ir in cps-size has: %procedure-tag
; ir in cps-size lacks: \(call

;; Its members are still procedures, with identities and names.
(define (pick n)
  (let* ((add (lambda (x) (+ x n))) (subtract (lambda (x) (- x n)))
         (chosen (vector-ref (vector add subtract) n)))
    (list (chosen 10) (procedure? chosen) (eqv? chosen add) (eqv? chosen subtract))))
(run pick 1) ; expect: (9 #t #f #t)
; ir in pick lacks: \(call

;; Near miss: a closure that is stored in a table which other code sees keeps its code.
(define table (opaque (make-vector 1 #f)))
(define (register n) (vector-set! table 0 (lambda (x) (* x n))) ((vector-ref table 0) 2))
(run register 21) ; expect: 42
; ir in register has: \(call

;; A wrapper record that never meets anything else is not built.
(define-record-type action (make-action run) action? (run action-run))
(define (countdown n)
  (if (= n 0) (make-action (lambda () 0)) (let ((m (countdown (- n 1)))) (make-action (lambda () (+ n ((action-run m))))))))
(define (run-countdown n) ((action-run (countdown n))))
(run run-countdown 4) ; expect: 10
; ir lacks: record-type action

;; Near miss: one that is tested for.
(define-record-type some (some x) some? (x some-x))
(define (wrap-deep n) (if (= n 0) 7 (let ((x (wrap-deep (- n 1)))) (if (some? x) (some (+ 1 (some-x x))) (some x)))))
(define (unwrap n) (some-x (wrap-deep n)))
(run unwrap 3) ; expect: 9
; ir has: record-type some

(define (wrong-count n)
  ((vector-ref (vector (lambda (x) n) (let ((binary (lambda (x y) n))) binary)) n) 1))
(run wrong-count 0) ; expect: 0
(run wrong-count 1)
; status: 70
; stderr: binary: expects 2 arguments, got 1
