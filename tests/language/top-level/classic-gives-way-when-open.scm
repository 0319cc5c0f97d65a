;; Each file is looked through for its own definitions, before and after it loads another.
(define (before) (letcc 1))
(load "support/own-keyword-names.scm")
(define (after) (fluid-let 2))
(define (letcc x) 'own-letcc)
(define (fluid-let x) 'own-fluid-let)
(print (run) (list (before) (after))) ; expect: (-1 4 own 7 5)(own-letcc own-fluid-let)

;; Looking ahead does not bring an error forward.
(call-with-output-file "unfinished.scm"
  (lambda (port) (write-string "(print (and-let* ((x 1)) x)) (define" port)))
(guard (failure ((read-error? failure) (print 'unfinished)))
  (load "unfinished.scm"))
; expect: 1
; expect: unfinished
