;; What is still in use must survive, while all that has been replaced around it is freed.
; except: stress
;; It is too slow there.
(import (scheme base) (scheme eval) (scheme file) (scheme load) (scheme repl) (scheme write))

(define (run form) (eval form (interaction-environment)))
(define (definitions number)
  `(begin
     (define-library (counter)
       (import (scheme base))
       (export next! tagged)
       (begin (define count ,number)
              (define (next!) (set! count (+ count 1)) count)
              (define-syntax tagged (syntax-rules () ((_ form) (list count form))))))
     (import (counter))
     (define-record-type point (make-point x) point? (x point-x))
     (define-syntax make-macro
       (syntax-rules ()
         ((_ name) (begin (define hidden ,number)
                          (define-syntax name (syntax-rules () ((_) (tagged hidden))))))))))

(run (definitions 7))
(run '(make-macro old-macro))
(run '(define stored #f))
(run '(define-syntax store
        (er-macro-transformer
         (lambda (form rename compare) (set! stored (rename 'secret)) `(define ,stored 'kept)))))
(run '(store))
(run '(define (waiting) not-yet-defined))
(define old-next! (run '(lambda () (next!))))
(define old-point (run '(make-point 1)))
(define old-environment (environment '(counter)))
(define (remake) (run '(define-record-type point (make-point x) point? (x point-x))))
(remake)
(define old-point? (run 'point?))
(call-with-output-file "old.scm" (lambda (port) (write '(define (fail) (car 5)) port)))
(load "old.scm")

(do ((number 0 (+ number 1)) (confused? #f))
    ((= number 3000) (write confused?)) ; expect: #f
  (run (definitions number))
  (let ((point (run '(make-point (next!)))))
    (when (or (old-point? point) ((run 'point?) old-point)) (set! confused? #t))))
(newline)

(run '(define not-yet-defined 'defined))
(run '(define-syntax fetch (lambda (form) stored)))
(write (list (old-next!) (eval '(next!) old-environment) old-point (run '(fetch)) (run '(waiting))
             (cadr (run '(old-macro)))))
; expect: (8 9 #<point x: 1> kept defined 7)
(run '(fail))
; status: 70
; stderr: old.scm:1:16: error: car: argument 1 must be a pair
