;; How many characters of a string are vowels, by `string-for-each` and `case`.
;; arguments: 4000 1000000
;; peer: peers/count-vowels.c -O3 -march=native
;; not for Chez: it is about vector instructions
;; not for Guile: it is about vector instructions
(import (scheme base) (scheme write) (scheme process-context))
(include "support/rounds.scm")

(define (count-vowels text)
  (let ((count 0))
    (string-for-each (lambda (c)
                       (case c
                         ((#\a #\e #\i #\o #\u) (set! count (+ count 1)))))
                     text)
    count))

(define text
  (tabulate make-string string-set! (lambda (i) (integer->char (+ 32 (scattered i 95))))))
(run-rounds
 (lambda (index)
   (string-set! text index (integer->char (+ 97 (modulo index 26))))
   (count-vowels text)))
