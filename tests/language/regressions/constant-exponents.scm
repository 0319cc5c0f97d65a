;; A power rounds alike whether or not the C compiler can see its exponent.
(import (scheme base) (scheme write))

(define (opaque object) (vector-ref (vector-append (vector object)) 0))
(define two (opaque 2.))
(define minus-one (opaque -1.))
(write (do ((step 0 (+ step 1))
            (x 1.1 (+ x .37))
            (same? #t (and same? (= (expt x 2.) (expt x two) (* x x)) (= (expt x -1.) (expt x minus-one)))))
           ((= step 20000) same?)))
; expect: #t
