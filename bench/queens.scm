;; All the ways to place n queens, in the style of a list comprehension.
;; arguments: 12
;; interpreted arguments: 10
;; peer: peers/twins/queens.c -O2
(import (scheme base) (scheme write) (scheme process-context))

(define (upto from to) (if (> from to) '() (cons from (upto (+ from 1) to))))

(define (keep keep? items)
  (cond ((null? items) '())
        ((keep? (car items)) (cons (car items) (keep keep? (cdr items))))
        (else (keep keep? (cdr items)))))

(define (append-map f items) (apply append (map f items)))

(define (safe? row board)
  (let check ((others board) (distance 1))
    (or (null? others)
        (and (not (= row (car others)))
             (not (= distance (abs (- row (car others)))))
             (check (cdr others) (+ distance 1))))))

(define (queens n)
  (let place ((columns n))
    (if (zero? columns)
        '(())
        (append-map (lambda (board)
                      (map (lambda (row) (cons row board))
                           (keep (lambda (row) (safe? row board)) (upto 1 n))))
                    (place (- columns 1))))))

(do ((n 4 (+ n 1))) ((> n (string->number (cadr (command-line)))))
  (let ((boards (queens n)))
    (display (list n (length boards) (car boards)))
    (newline)))
