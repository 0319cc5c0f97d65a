;; A standard name that is redefined while a procedure runs has its new value at its very next use,
;; whatever instruction that use has become a part of.
(define (at step now form) (if (eqv? step now) (eval form (interaction-environment))))
(define (show object) (write object) (newline))

;; In a loop that repeats its test at the bottom.
(define (count-up)
  (do ((i 0 (+ i 1))) ((>= i 10) i) (at 3 i '(define (>= a b) (> a 5)))))
(show (count-up)) ; expect: 6

;; In a loop whose instructions share a dispatch, entered again after the change.
(define (count-of items) (let loop ((rest items) (n 0)) (if (null? rest) n (loop (cdr rest) (+ n 1)))))
(show (count-of '(a b c))) ; expect: 3
(define (null? object) (or (not (pair? object)) (eq? (car object) 'c)))
(show (count-of '(a b c))) ; expect: 2

;; In frames that are waiting for a call to return.
(define (product n)
  (if (= n 0) (begin (at 0 0 '(define * +)) 1) (* n (product (- n 1)))))
(show (product 4)) ; expect: 11

;; With one guard right after another, and before instructions too short to be patched.
(define (both pair) (at 0 0 '(define cadr caar)) (cdar (cadr pair)))
(show (both '((((1 . 2))) ((3 . 4))))) ; expect: 2
(define (fetch) (at 0 0 '(define even? 'replaced)) even?)
(show (fetch)) ; expect: replaced
(define (ask) (at 0 0 '(define (features) 'mine)) (list (features)))
(show (ask)) ; expect: (mine)

;; Until the definition has its value, the name still has the imported one.
(define (size items) (at 0 1 #f) (length items))
(define length (let ((old (size '(a b)))) (lambda (items) (list old items))))
(show (size '(c))) ; expect: (2 (c))

;; A continuation that was taken before the change.
(define again #f)
(define (negated n) (call/cc (lambda (k) (set! again k))) (abs n))
(show (negated -1)) ; expect: 1
(define (abs n) 'mine)
(again #f) ; expect: mine
