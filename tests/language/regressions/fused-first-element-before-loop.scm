;; A fused list keeps the elements that its producer makes before it enters its loop.
(import (scheme base) (scheme write) (scheme process-context) (srfi 1))
(define size (+ 3 (length (command-line))))

(define (with-header first? i)
  (cond (first? (cons 100 (with-header #f i)))
        ((< i size) (cons i (with-header #f (+ i 1))))
        (else '())))
(write (fold + 0 (with-header #t 0))) ; expect: 106
(newline)

(define (with-two first? i n)
  (cond (first? (cons 'a (cons 'b (with-two #f i n))))
        ((< i n) (cons i (with-two #f (+ i 1) n)))
        (else '())))
(write (fold cons '() (with-two #t 0 (length (command-line))))) ; expect: (0 b a)
