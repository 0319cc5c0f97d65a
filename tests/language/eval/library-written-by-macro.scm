;; `eval` shares a library that a macro wrote, as it does any other.
(import (scheme base) (scheme eval) (scheme write))
(define (show object) (write object) (newline))

;; The macro's `count` and the user's are two variables.
(define-syntax define-counter-library
  (syntax-rules ()
    ((_ name next make is-made bump user-count)
     (define-library name
       (export next make is-made bump user-count)
       (import (only (scheme base) quote))
       (begin
         (define count 0)
         (define user-count (list 'mine))
         (define-record-type thing (make) is-made)
         (define (next) (set! count (+ count 1)) count)
         (define-syntax bump (syntax-rules () ((_) (set! count (+ count 10))))))))))
(define-counter-library (counter) next! make-thing thing? bump! count)
(import (counter))
(define counter (environment '(counter)))
(next!)
(show (eval '(next!) counter)) ; expect: 2
(eval '(bump!) counter)
(show (next!)) ; expect: 13
(show (eq? next! (eval 'next! counter))) ; expect: #t
(show (eq? count (eval 'count counter))) ; expect: #t
(show (thing? (eval '(make-thing) counter))) ; expect: #t

;; One that the program does not import runs when it is first asked for.
(define-counter-library (spare) next! make-thing thing? bump! count)
(show (eval '(next!) (environment '(spare)))) ; expect: 1

;; A template may name the program's own macros and variables.
(define scale 3)
(define (scaled n) (* n scale))
(define-syntax twice (syntax-rules () ((_ n) (+ (scaled n) (scaled n)))))
(define-syntax define-scaling-library
  (syntax-rules ()
    ((_ name apply-scale set-scale)
     (define-library name
       (export apply-scale set-scale)
       (begin (define (apply-scale n) (twice n))
              (define (set-scale n) (set! scale n)))))))
(define-scaling-library (scaling) apply-scale set-scale!)
(import (scaling))
(show (eval '(apply-scale 1) (environment '(scaling)))) ; expect: 6
(eval '(set-scale! 5) (environment '(scaling)))
(show (list scale (apply-scale 1))) ; expect: (5 10)

;; It may also name what is private to the macro's library.
(define-library (writer)
  (export define-ticket-library issued)
  (import (scheme base))
  (begin
    (define total 0)
    (define (issued) total)
    (define (issue!) (set! total (+ total 1)) total)
    (define-syntax define-ticket-library
      (syntax-rules ()
        ((_ keyword name ticket)
         (keyword name (export ticket) (begin (define (ticket) (issue!)))))))))
(import (writer))
(define-ticket-library define-library (tickets) ticket)
(import (tickets))
(ticket)
(show (eval '(ticket) (environment '(tickets)))) ; expect: 2
(show (issued)) ; expect: 2
