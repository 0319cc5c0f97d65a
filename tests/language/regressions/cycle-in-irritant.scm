; The report of an error labels cycles too, so an irritant on a cycle must not be a copy.
(import (scheme base))

(define holder (vector #f))
(let grow ((pair (cons holder 0)))
  (if (< (cdr pair) 2)
      (grow (cons holder (+ (cdr pair) 1)))
      (begin
        (vector-set! holder 0 pair)
        (let wait ((pair pair) (turns 2))
          (if (= turns 0)
              (error "ring:" pair)
              (wait (if (= turns 7) (cons holder 9) pair) (- turns 1)))))))
; status: 70
; stderr: ring: #0=(#(#0#) . 2)
