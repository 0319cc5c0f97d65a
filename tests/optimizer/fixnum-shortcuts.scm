;; Arithmetic that is too small a part of its function to get a copy for fixnums still tests for
;; them before it calls the runtime.
(import (scheme base) (support tools))

(define see (opaque (lambda (object) object)))
(define-syntax busy
  (syntax-rules ()
    ((_ x) (see (vector (see (list x x x)) (see (cons x x)) (see (list x x x)) (see (vector x)))))))

;; The loop shares its time among many procedures, so each is only warm.
(define-syntax procedures
  (syntax-rules ()
    ((_ (x y) result ...) (list (lambda (x y) (busy x) (busy y) (busy x) result) ...))))
(define (try x y)
  (map (lambda (procedure) (guard (error (#t 'fails)) ((opaque procedure) x y)))
       (procedures (x y) (< x y) (= x y) (+ x y) (- x y) (* x y) (quotient x y) (zero? y) (- x)
                   (car (list x)) (cons x y) (vector y) (list y) (eq? x 'a) (pair? x) (null? y))))

(define (arithmetic results) (reverse (list-tail (reverse results) 7)))
(for-each (lambda (pair) (show (arithmetic ((opaque try) (car pair) (cdr pair)))))
          (opaque '((7 . 2) (7 . 0) (-1152921504606846976 . -1) (1152921504606846975 . 2)
                    (1/2 . 2.) (a . 1))))
; expect: (#f #f 9 5 14 3 #f -7)
; expect: (#f #f 7 7 0 fails #t -7)
; expect: (#t #f -1152921504606846977 -1152921504606846975 1152921504606846976 1152921504606846976 #f 1152921504606846976)
; expect: (#f #f 1152921504606846977 1152921504606846973 2305843009213693950 576460752303423487 #f -1152921504606846975)
; expect: (#t #f 2.5 -1.5 1.0 fails #f -1/2)
; expect: (fails fails fails fails fails fails #f fails)
; c has: if \(LIKELY\(is_fixnum\(.*\)\)\) \w+ = make_boolean\(fixnum_less\(
; c has: if \(LIKELY\(is_fixnum\(.*\) && fixnum_add_fits\(

;; Code that runs once only calls the runtime.
(show (> (opaque 2) (opaque 1))) ; expect: #t
; c has: smelt_greater\(
; c lacks: fixnum_greater\(
