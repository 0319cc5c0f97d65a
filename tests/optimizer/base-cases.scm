;; A caller tries the base cases of a procedure that is too large to inline.
(import (scheme base) (scheme write) (support tools))

(define (describe items)
  (cond ((null? items) 'nothing)
        ((vector? (car items)) (describe (vector->list (car items))))
        (else (list (describe (cdr items)) (car items)))))
(define (describe-all lists)
  (do ((rest lists (cdr rest)) (found '() (cons (describe (car rest)) found)))
      ((not (pair? rest)) found)))
(run describe-all '(() (1 #(2)))) ; expect: (((nothing 2) 1) nothing)
; ir after peel in describe-all has: 'nothing

;; The callee would repeat an effect that comes before its test.
(define (announce items)
  (write-char #\.)
  (cond ((null? items) 'silence)
        ((vector? (car items)) (announce (vector->list (car items))))
        (else (list (announce (cdr items)) (car items)))))
(define (announce-all lists)
  (do ((rest lists (cdr rest)) (found '() (cons (announce (car rest)) found)))
      ((not (pair? rest)) found)))
(run announce-all '(() (1))) ; expect: ...((silence 1) silence)
; ir after peel in announce-all lacks: 'silence
(run describe '()) ; expect: nothing
(run announce '()) ; expect: .silence
