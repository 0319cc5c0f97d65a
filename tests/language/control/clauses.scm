;; A `case-lambda` that is called as a value, whether or not it has taken on its first clause's code.
(import (scheme base) (scheme case-lambda) (scheme write))

(define (opaque object) (vector-ref (vector-append (vector object)) 0))
(define (try procedure . arguments)
  (guard (error (#t (error-object-message error))) (apply (opaque procedure) arguments)))

(define closed (case-lambda ((a b) 'two) (() 'none) ((a b c . rest) rest)))
(define (capturing x) (case-lambda ((a b) x) ((a) (list x a))))
(define rest-first (case-lambda ((a b . rest) rest) ((a) 'one) ((a b) 'hidden)))

(write (list ((opaque closed) 1 2) ((opaque closed)) ((opaque closed) 1 2 3 4) (try closed 1 2)
             ((opaque (capturing (opaque 7))) 1 2) (try (capturing (opaque 7)) 1)
             ((opaque rest-first) 1 2) ((opaque rest-first) 1)))
(newline)
; expect: (two none (4) two 7 (7 1) () one)
(write (list (try closed 1) (try (case-lambda)) (opaque closed)))
; expect: ("closed: no clause takes 1 argument" "anonymous procedure: no clause takes 0 arguments" #<procedure closed>)
