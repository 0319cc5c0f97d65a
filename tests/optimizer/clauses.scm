;; A `case-lambda` becomes one of its clauses if every call that it can reach chooses that one.
(import (scheme base) (scheme case-lambda) (scheme write) (support tools))

(define (pick procedures) (vector-ref procedures (opaque 0)))

;; Both calls choose the clause for two arguments, so they need no closure.
(define (order x y)
  (let ((procedures (vector < string<?)))
    (list ((pick procedures) x y) ((vector-ref procedures (opaque 1)) "b" "a"))))
(run order 1 2) ; expect: (#t #f)
; ir in order lacks: \(call 
; ir in order has: %string<\?

;; The chosen clause need not be the first, and may have free variables and a rest list.
(define (third-clause base)
  (let* ((named (case-lambda ((a) a) ((a b) b) ((a . more) (cons base more))))
         (procedure (vector-ref (vector named list) (opaque 0))))
    (write procedure)
    (list (procedure 1 2 3) (procedure 1 2 3 4) (eq? procedure named))))
(run third-clause 0) ; expect: #<procedure named>((0 2 3) (0 2 3 4) #t)
; ir in third-clause lacks: %case-lambda

(define-syntax either
  (syntax-rules ()
    ((_ base)
     (vector-ref (vector (case-lambda ((a) (list base a)) ((a b) (list base a b))) (lambda (a) a))
                 (opaque 0)))))

(define (two-counts base)
  (let ((procedure (either base))) (list (procedure 1) (procedure 1 2))))
(run two-counts 0) ; expect: ((0 1) (0 1 2))
; ir in two-counts has: %case-lambda

(define (applied base arguments)
  (let ((procedure (either base))) (list (procedure 1) (apply procedure arguments))))
(run applied 0 '(1 2)) ; expect: ((0 1) (0 1 2))
; ir in applied has: %case-lambda

(define (escaping base)
  (let ((procedure (either base))) (list (procedure 1) ((opaque procedure) 1 2))))
(run escaping 0) ; expect: ((0 1) (0 1 2))
; ir in escaping has: %case-lambda

;; The message is that of the whole.
(define (no-clause base)
  (let ((procedure (either base))) (list (procedure 1) (procedure 1 2 3))))
(run no-clause 0)
; status: 70
; stderr: no clause takes 3 arguments
