;; A file with no import defines some of the textbook names in SICP's way, and keeps others.
(define (total) (accumulate + 0 (filter odd? (list (inc 0) (time)))))
(define (accumulate combine initial items) (fold-right combine initial items))
(define (inc n) (+ n 101))
(define (time) 3)
(display (total)) ; expect: 104
(newline)

(define (force delayed) (delayed))
(define (stream-car stream) (car stream))
(define (stream-cdr stream) (force (cdr stream)))
(define (from n) (cons-stream n (begin (display "!") (from (1+ n)))))
(define naturals (from 0))
(display (list (stream-car (stream-cdr naturals)) (stream-ref naturals 2)
               (stream-car (stream-cdr (stream-map - naturals)))))
; expect: !!(1 2 -1)
