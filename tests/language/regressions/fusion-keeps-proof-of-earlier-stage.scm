;; The last stage's check was dropped because of the first stage's, which must still come first.
(import (scheme base) (scheme write) (scheme read) (scheme process-context))
(define (run p n tail)
  (define (upto i) (if (>= i n) (begin (car p) tail) (cons i (upto (+ i 1)))))
  (define (copy l) (if (pair? l) (cons (car l) (copy (cdr l))) '()))
  (let ((all (copy (upto 0))))
    (let loop ((l all) (last (cdr p)))
      (if (pair? l) (loop (cdr l) (car l)) last))))
(write (guard (e (#t 'caught)) (run (read (open-input-string "0")) (- (length (command-line)) 1) (cdr (command-line)))))
; expect: caught
