;; Flow analysis knows what is in a copy. Here those hold only strings, so nothing checks for one.
(import (scheme base) (scheme write))

(define (show object) (write object) (newline))
(define yes (pair? (string->list (number->string (string->number "1")))))

(define (first-letter items)
  (if (null? items) #\space (string-ref (car items) 0)))

(define words (if yes (vector (string #\a) (string #\b)) (vector)))
(define doubled (vector-append words words))
(show (string-length (vector-ref doubled 3))) ; expect: 1

(define (longest . texts)
  (let loop ((texts texts) (most 0))
    (if (null? texts) most (loop (cdr texts) (max most (string-length (car texts)))))))
(show (apply longest (vector->list doubled))) ; expect: 1
(show (first-letter (list-copy (vector->list words)))) ; expect: #\a
; c lacks: !is_string\(

;; Near miss: the second vector brings another kind of element.
(define mixed (vector-append (vector 'a) (if yes (vector 1) (vector 'b))))
(show (guard (problem (#t 'refused)) (symbol->string (vector-ref mixed 1)))) ; expect: refused
; c has: !is_symbol\(

;; Vectors of flonums that are joined keep the layout that `vector-append` expects.
(define halves (make-vector 2 0.5))
(define joined (vector-append halves (make-vector 1 1.5)))
(vector-set! joined 0 (+ (vector-ref halves 1) (vector-ref joined 2)))
(show joined) ; expect: #(2.0 0.5 1.5)
