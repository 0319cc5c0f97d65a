;; `environment` shares the program's instances of its libraries.
(define-library (local)
  (import (scheme base))
  (export next!)
  (begin (define state 0)
         (define (next!) (set! state (+ state 1)) state)))
(import (scheme base) (scheme eval) (scheme lazy) (scheme write) (support bank) (local))
(define (show . objects) (write objects) (newline))
; expect: bank opens

(define bank (environment '(scheme base) '(scheme lazy) '(scheme write) '(support bank) '(local)))
(define mine (make-account 10))
(deposit! mine 1)
((eval '(lambda (account) (deposit! account 0.5)) bank) mine)
(show (balance mine) (transfers) (eval '(transfers) bank) latest) ; expect: (11.5 2 2 (0.5))
(show (balance (eval '(make-account "text") bank)) (eval `(account? ,mine) bank)) ; expect: ("text" #t)
(show (next!) (eval '(next!) bank) (next!)) ; expect: (1 2 3)

;; Macros reach private names, and may assign them.
(show (with-fee 10) (begin (eval '(reset! 5) bank) (with-fee 10)) (eval '(with-fee 6) bank))
; expect: (8 5 1)

(show (map eq? (list twice car map call/cc latest (nobody) current-output-port)
           (eval '(list twice car map call-with-current-continuation latest (nobody)
                        current-output-port)
                 bank))
      (eq? (eval 'assoc bank) (eval 'assoc (environment '(scheme r5rs)))))
; expect: ((#t #t #t #t #t #t #t) #t)

(show (force (eval '(delay 1) bank)) (eval `(force ,(delay 2)) bank)) ; expect: (1 2)
(let ((port (open-output-string)) (depth (make-parameter 0)))
  (parameterize ((current-output-port port))
    (eval `(parameterize ((,depth 7)) (write (,(lambda () (depth))))) bank))
  (show (get-output-string port))) ; expect: ("7")

;; A library that the program does not import runs once, on top of those that it does.
(environment '(support audit)) ; expect: audit starts
(show (eval '(audit-report) (environment '(prefix (support audit) audit-)))) ; expect: ((transfers 2))

;; If it fails, its procedures do not see the variables that it never defined.
(define (complaint form)
  (guard (error (#t (cons (error-object-message error) (error-object-irritants error))))
    (eval form (environment '(support unfinished)))))
(show (complaint 1)) ; expect: (("this library fails"))
(show (complaint '(peek))) ; expect: (("variable used before its definition:" missing))
