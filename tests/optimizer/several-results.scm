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

;; A closure that is made amid arithmetic is copied with it. It is still only called directly.
(define (tally trees offset)
  (let loop ((trees trees) (total 0))
    (if (null? trees)
        total
        (let ((low (+ total offset)))
          (define (walk tree)
            (if (pair? tree)
                (let*-values (((left up) (walk (car tree))) ((right down) (walk (cdr tree))))
                  (values (cons left right) (cons up down)))
                (values low trees)))
          (let* ((walkers (list walk)) (high (* low 3)))
            (let-values (((lows rests) ((car (reverse walkers)) (car trees))))
              (loop (cdr trees) (+ high (car lows) (length (car rests))))))))))
(run tally '((1 . 2) (3 . 4)) 1) ; expect: 29
; ir in tally has 2: closure walk
; ir in walk has: \(return \S+ \S+\)
