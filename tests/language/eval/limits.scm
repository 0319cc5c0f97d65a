; environment: SMELT_HEAP_MAX=16M
; except: stress
;; Collecting at every step would make these loops take minutes.
(import (scheme base) (scheme eval) (scheme file) (scheme load) (scheme repl) (scheme write))
(define (show . objects) (write objects) (newline))

;; Each round would keep its vector if `eval` were not a tail call, or held on to its constants.
(define (count-down count)
  (if (= count 0)
      'done
      (eval `(begin ',(make-vector 1 (make-bytevector 10000)) (,count-down ,(- count 1)))
            (environment '(scheme base)))))
(show (count-down 11000)) ; expect: (done)

(define (nested depth)
  (do ((depth depth (- depth 1)) (form 0 (list '+ 1 form))) ((= depth 0) form)))
(define (try form)
  (guard (condition (#t (substring (error-object-message condition) 0 16)))
    (eval form (environment '(scheme base)))))
(show (try (nested 9000)) (try (nested 100000)) (try (cons 'and (make-list 50000 1))))
; expect: (9000 "nested more than" 1)
(show (try (let ((form (list 'begin 1))) (set-car! (cdr form) form) form))) ; expect: ("nested more than")

;; A runaway recursion is stopped, and the count starts again after the escape.
(define (run form) (eval form (interaction-environment)))
(define (depth-reached form)
  (run '(define depth 0))
  (guard (condition (#t (list (substring (error-object-message condition) 0 25) (run 'depth))))
    (run form)))
(run '(define (deeper) (set! depth (+ depth 1)) (+ 1 (eval '(deeper) (interaction-environment)))))
(show (depth-reached '(deeper))) ; expect: (("the recursion is too deep" 10000))
(with-output-to-file "self.scm" (lambda () (display "(set! depth (+ depth 1)) (load \"self.scm\")")))
(show (depth-reached '(load "self.scm"))) ; expect: (("the recursion is too deep" 999))

;; Calls that have returned do not count, however deep their callers are.
(define (sum count) (if (= count 0) 0 (+ (run 1) (sum (- count 1)))))
(show (sum 11000)) ; expect: (11000)
