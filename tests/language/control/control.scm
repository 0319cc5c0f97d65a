;; dynamic-wind, exceptions and parameters, and how they meet.
(import (scheme base) (scheme lazy) (scheme process-context) (scheme write))
(include "../syntax/support/show.scm")

(define trail '())
(define (note . items) (set! trail (append (reverse items) trail)))
(define (show-trail) (apply show (reverse trail)) (set! trail '()))
(define (wind name thunk)
  (dynamic-wind (lambda () (note '+ name)) thunk (lambda () (note '- name))))

;; A jump between branches leaves their common ancestor alone.
(let ((inside #f) (jumped? #f))
  (wind 'root
        (lambda ()
          (wind 'a (lambda () (wind 'b (lambda () (call/cc (lambda (k) (set! inside k)))))))
          (unless jumped?
            (set! jumped? #t)
            (wind 'c (lambda () (inside #f)))))))
(show-trail) ; expect: (+ root + a + b - b - a + c - c + a + b - b - a - root)

;; An after thunk has the parameters and handlers of its own call, and may itself escape.
(define level (make-parameter 0))
(call/cc
 (lambda (out)
   (parameterize ((level 1))
     (with-exception-handler
      (lambda (object) 'outer)
      (lambda ()
        (dynamic-wind list
                      (lambda ()
                        (parameterize ((level 2))
                          (with-exception-handler (lambda (object) 'inner) (lambda () (out 0)))))
                      (lambda () (note (level) (raise-continuable 0)))))))))
(note (call/cc (lambda (out)
                 (wind 'a (lambda () (dynamic-wind list
                                                   (lambda () (out 'first))
                                                   (lambda () (out 'second))))))))
(show-trail) ; expect: (1 outer + a - a second)

(show (with-exception-handler
       (lambda (object) (list 'outer object))
       (lambda ()
         (with-exception-handler (lambda (object) (raise-continuable (list 'inner object)))
                                 (lambda () (list (raise-continuable 1) (raise-continuable 2)))))))
; expect: (((outer (inner 1)) (outer (inner 2))))
(show-error (with-exception-handler list (lambda () (raise 'stop))))
; expect: raise: a handler returned, but the exception cannot be continued: stop
(show (guard (object ((string? object) 'no) ((assq 'b object) => cdr)) (raise '((b . 2))))
      (guard (object ((assq 'b object))) (raise '((b . 2))))
      (guard (object (else (list object))) (define x 1) (guard (inner (#f)) (raise x))))
; expect: (2 (b . 2) (1))
(show-error (with-exception-handler 1 list))
; expect: with-exception-handler: argument 1 must be a procedure, got 1
(show-error (dynamic-wind (lambda () (display "ran")) list 3))
; expect: dynamic-wind: argument 3 must be a procedure, got 3

(define other (make-parameter 1 -))
(show (let descend ((depth 0))
        (if (= depth 20000)
            (list (level) (other))
            (parameterize ((level depth)) (other) (descend (+ depth 1)))))
      (parameterize ((other 2) (level 3)) (parameterize ((other 4)) (list (level) (other))))
      (parameterize () (level)))
; expect: ((19999 -1) (3 -4) 0)
(show-error (parameterize ((5 1)) 0)) ; expect: parameterize: expected a parameter, got 5

(show (apply list 1 2 '(3)) (apply list '()) (force 1) (promise? (force (delay (delay 1)))))
; expect: ((1 2 3) () 1 #t)
(show-error (force (delay-force 1))) ; expect: delay-force: argument 1 must be a promise, got 1

(dynamic-wind list (lambda () (exit 3)) (lambda () (show 'left))) ; expect: (left)
; status: 3
