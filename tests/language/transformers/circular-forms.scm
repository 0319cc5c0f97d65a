;; A form may be circular, or share its parts any number of times.
(import (scheme base) (scheme write) (smelt syntax))

(define-syntax quoted
  (lambda (form)
    (syntax-case form ()
      ((keyword datum) #`(quote #,(datum->syntax #'keyword (syntax->datum #'datum)))))))
(write (quoted #0=(a #(b #0#) . #0#))) ; expect: #0=(a #(b #0#) . #0#)
(newline)

(define doubled (do ((count 0 (+ count 1)) (form #'leaf (cons form form))) ((= count 100) form)))
(let ((copy (syntax->datum doubled)))
  (write (list (eq? (car copy) (cdr copy)) (eq? copy doubled)))) ; expect: (#t #f)
