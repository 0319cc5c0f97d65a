;; A recursion is specialized for its procedure even where the caller has no room for inlining.
(import (scheme base) (support tools))

(define-syntax four-times (syntax-rules () ((_ form) (begin form form form form))))
(define-syntax padding
  (syntax-rules ()
    ((_ cell) (four-times (four-times (four-times (four-times (four-times
                (vector-set! cell 0 (cons cell cell))))))))))

(define (count-if keep? tree)
  (cond ((pair? tree) (+ (count-if keep? (car tree)) (count-if keep? (cdr tree))))
        ((keep? tree) 1)
        (else 0)))

;; Near miss: inlining this would add its whole body to the caller.
(define (try-both test a b) (if (test a) (list a (test b) a) (list b (test b) b)))

(define (large cell tree)
  (padding cell)
  (list (count-if (lambda (x) (symbol? x)) tree) (count-if (lambda (x) (string? x)) tree)
        (try-both (lambda (x) (pair? x)) tree 1) (try-both (lambda (x) (null? x)) tree 2)))
(run large (vector 0) '(a ("b" c))) ; expect: (2 1 ((a ("b" c)) #f (a ("b" c))) (2 #f 2))
; ir after specialize in count-if lacks: \(call |keep
; ir after specialize has 2: call-direct try-both
