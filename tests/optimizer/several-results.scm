;; An unboxed result is several operands of a return, and nothing is left in a global.
(import (scheme base) (support tools))

(define (extremes tree)
  (if (pair? tree)
      (let*-values (((low high size) (extremes (car tree)))
                    ((lower higher more) (extremes (cdr tree))))
        (values (min low lower) (max high higher) (+ size more)))
      (values tree tree 1)))
(define (spread tree) (let-values (((low high size) (extremes tree))) (list low high size)))
(run spread '((3 . 1.5) 9 . 4)) ; expect: (1.5 9.0 4)
; ir in extremes has: \(return \S+ \S+ \S+\)
; ir in extremes lacks: values|store|load

;; The first result is unboxed in its turn, and the second must keep its place after it.
(define (nested depth)
  (if (= depth 0)
      (values (cons 1 2) (list 'leaf))
      (let*-values (((left trail) (nested (- depth 1))) ((right other) (nested (- depth 1))))
        (values (cons (+ (car left) (cdr right)) (cdr left)) (cons (car other) trail)))))
(define (flat depth) (let-values (((pair trail) (nested depth))) (cons (car pair) (length trail))))
(run flat 16) ; expect: (33 . 17)
; ir in nested has: \(return \S+ \S+ \S+\)

;; A procedure that unknown code may call returns one object.
(define (halves n) (values (quotient n 2) (remainder n 2)))
(define (both divide) (call-with-values (lambda () (divide 7)) list))
(run both halves) ; expect: (3 1)
; ir in halves has: values
