;; The consumer's check was dropped because of the producer's, which must then still come first.
(import (scheme base) (scheme write) (scheme read))
(define (run p)
  (define (upto i) (if (>= i (car p)) '() (cons i (upto (+ i 1)))))
  (let loop ((l (upto 0)) (last (cdr p)))
    (if (pair? l) (loop (cdr l) (car l)) last)))
(write (guard (e (#t 'caught)) (run (read (open-input-string "0")))))
; expect: caught
