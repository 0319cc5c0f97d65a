;; Only a file with no `import` may leave out the quote.
(define (copy elements) (if (null? elements) () (cons (car elements) (copy (cdr elements)))))
(print (copy '(1 2)) (eq? () '())) ; expect: (1 2)#t

(guard (failure (#t (print (error-object-message failure))))
  (eval '(list ()) (environment '(scheme base))))
; expect: () is not an expression; the empty list is written '()
