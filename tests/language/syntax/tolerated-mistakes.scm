;; Other systems let these pass, and public libraries have them. Only a build warns, and
;; driver/test_warnings.py tests that.
(import (scheme base) (scheme write) (support shapes))

(define (show . objects) (write objects) (newline))

(show (square 3)) ; expect: ((square 3))

(define (describe count)
  (case count
    ((0) 'none)
    (else 'many)
    ((1) 'one)))
(show (describe 0) (describe 1)) ; expect: (none many)

(define-syntax total
  (syntax-rules ()
    ((_) two templates)
    ((_ term ...) (+ term ...))))
(show (total 1 2)) ; expect: (3)

(define hidden 'outer)
(let-syntax ((register (syntax-rules () ((_ name) (define name (show 'name))))))
  (register hidden))
; expect: (hidden)
(show hidden) ; expect: (outer)
