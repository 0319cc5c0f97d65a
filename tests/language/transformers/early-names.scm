;; Names that are made when a macro is defined are hygienic too.
(import (scheme base) (scheme write) (smelt syntax))
(define-syntax both
  (let ((names (generate-temporaries '(a b))))
    (lambda (form)
      (with-syntax (((a b) names)) #'(let* ((a 1) (b 2)) (list a b))))))
(write (both))
(define-syntax my-or
  (let ((t #'t))
    (lambda (form) (syntax-case form () ((_ a b) #`(let ((#,t a)) (if #,t #,t b)))))))
(write (let ((t 5)) (my-or #f t)))
; expect: (1 2)5
