;; A comparison of data that only picks a field or an index becomes a conditional move.
(import (scheme base) (srfi 4) (support tools))

(define-record-type node (make-node key left right) node? (key key) (left left) (right right))
(define (leaf key) (make-node key #f #f))
(define tree (make-node 4 (make-node 2 (leaf 1) (leaf 3)) (make-node 6 (leaf 5) #f)))
(define (each search) (show (map (opaque search) '(0 1 2 3 4 5 6 7 2.5))))

(define (find-by-tests wanted)
  (let walk ((at tree))
    (cond ((not at) #f)
          ((= wanted (key at)) (key at))
          ((< wanted (key at)) (walk (left at)))
          (else (walk (right at))))))
(each find-by-tests) ; expect: (#f 1 2 3 4 5 6 #f #f)
; ir in find-by-tests has 1: %fxselect

(define (compare a b) (cond ((< a b) -1) ((> a b) 1) (else 0)))
(define (find-by-comparator wanted)
  (let walk ((at tree))
    (and at
         (let ((order (compare wanted (key at))))
           (cond ((negative? order) (walk (left at)))
                 ((> order 0) (walk (right at)))
                 (else (key at)))))))
(each find-by-comparator) ; expect: (#f 1 2 3 4 5 6 #f #f)
; ir in find-by-comparator has 1: %fxselect
; ir in find-by-comparator lacks: '-1

(define sorted (vector 1 3 3 6))
(define (count-at-most wanted)
  (let halve ((low 0) (high (vector-length sorted)))
    (if (>= low high)
        low
        (let ((middle (quotient (+ low high) 2)))
          (if (<= (vector-ref sorted middle) wanted) (halve (+ middle 1) high) (halve low middle))))))
(each count-at-most) ; expect: (0 1 1 3 3 3 4 4 1)
; ir in count-at-most has 2: %fxselect

;; A NaN is neither less nor greater.
(define heap (f64vector 0. 2. 1. +nan.0 9. 4. +nan.0))
(define (least-leaf start)
  (let down ((place (modulo start 3)))
    (if (< -1 place 3)
        (let* ((first (+ place place 1)) (second (+ first 1)))
          (down (if (> (f64vector-ref heap first) (f64vector-ref heap second)) second first)))
        place)))
(show (map (opaque least-leaf) '(0 1 2))) ; expect: (5 3 5)
; ir in least-leaf has: %flselect

;; The car is read only on the side on which there is a pair.
(define (checked-arm wanted)
  (let walk ((at (opaque tree)) (spare (opaque '())))
    (cond ((not at) 'none)
          ((< wanted (key at)) (walk (left at) spare))
          (else (walk (car spare) spare)))))
(run checked-arm 0) ; expect: none
; ir in checked-arm lacks: select

(define (noisy-arm wanted)
  (let walk ((at tree))
    (cond ((not at) 'none)
          ((< wanted (key at)) (walk (left at)))
          (else (show 'right) (walk (right at))))))
(run noisy-arm 1)
; expect: right
; expect: none
; ir in noisy-arm lacks: select

;; A test of a counter is easy to predict.
(define (by-counter steps)
  (let walk ((at tree) (step 0))
    (cond ((or (= step 9) (not (left at))) (key at))
          ((< step steps) (walk (left at) (+ step 1)))
          (else (walk (right at) (+ step 1))))))
(run by-counter 1) ; expect: 3
; ir in by-counter lacks: select

;; What is picked here leads to no load.
(define (deepest-at-most bound)
  (let walk ((at tree) (best 0))
    (if at (walk (left at) (if (< (key at) bound) (key at) best)) best)))
(run deepest-at-most 3) ; expect: 1
; ir in deepest-at-most lacks: select
