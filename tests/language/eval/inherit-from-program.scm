;; Evaluated code can inherit from a type of the program, whose fields hold only flonums otherwise.
(import (scheme base) (scheme write) (scheme eval))

(define-record-type point (make-point x) point? (x point-x))
(define named
  (eval `(let () (define-record-type (named ',point) #t #f name) (make-named "one" 'first))
        (environment '(scheme base))))
(write (list (point-x (make-point 1.5)) (point-x named)
             (eval `((rtd-accessor ',point 'x) ',(make-point 2.5))
                   (environment '(scheme base) '(srfi 99)))))
; expect: (1.5 "one" 2.5)
