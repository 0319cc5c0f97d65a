(import (scheme base) (scheme write) (srfi 99) (srfi 99 records) (srfi 99 records inspection)
        (srfi 99 records procedural) (srfi 99 records syntactic) (srfi 69) (smelt match))
(include "../syntax/support/show.scm")

;; An R7RS type can be a parent, and its own procedures take the instances of its descendants.
(define-record-type point (make-point x y) point? (x point-x set-point-x!) (y point-y))
(define-record-type (pixel point) #t #t (colour) size)
(define-record-type (dot pixel) (make-dot y colour x) #t (x dot-x))

(define plain (make-point 1. 2.))
(define red (make-pixel 'a 'b 'red 3))
(define blue (make-dot 5 'blue 6))
(show (map point? (list plain red blue 1)) (map pixel? (list plain red blue 1)) (dot? red))
; expect: ((#t #t #t #f) (#f #t #t #f) #f)
(pixel-colour-set! blue 'navy)
(set-point-x! red 0)
(show (map point-x (list plain red blue)) (map point-y (list plain red blue)) (dot-x blue)
      (pixel-size red))
; expect: ((1.0 0 #f) (2.0 b 5) 6 3)
(show plain blue) ; expect: (#<point x: 1.0 y: 2.0> #<dot x: #f y: 5 colour: navy size: #f x: 6>)
(show-error (pixel-size plain))
; expect: pixel-size: argument 1 must be a record of type pixel, got #<point x: 1.0 y: 2.0>
(show-error (make-pixel 1)) ; expect: make-pixel: expects 4 arguments, got 1
(show (match blue (($ dot _ y colour) (list y colour))) (match red (($ dot) 'dot) (($ point x) x))
      (match blue ((@ dot (x own) (size (set! resize))) (resize 9) (list own (pixel-size blue)))))
; expect: ((5 navy) 0 (6 9))

;; Passing one through code that knows only the parent loses nothing.
(define (further a b) (if (> (point-y a) (point-y b)) a b))
(show (dot? (further plain blue)) (point-y (further (make-point 0 9) blue))) ; expect: (#t 9)

;;; Inspection

(show (eq? (record-rtd blue) dot) (eq? (record-rtd plain) point) (rtd-name dot)
      (eq? (rtd-parent pixel) point) (rtd-parent point) (rtd-field-names pixel)
      (rtd-all-field-names dot))
; expect: (#t #t dot #t #f #(colour size) #(x y colour size x))
(show (map (lambda (field) (rtd-field-mutable? pixel field)) '(x y colour size))
      (rtd-field-mutable? dot 'x) (map record? (list plain blue point '(1) (make-hash-table)))
      (map rtd? (list point dot plain)))
; expect: ((#t #f #t #f) #f (#t #t #f #f #f) (#t #t #f))

;;; The procedural layer, on types of both origins

(define shape (make-rtd 'shape '#(name (immutable sides))))
(define solid (make-rtd 'solid '#((mutable a) b c) shape))
(define cube ((rtd-constructor solid) 'cube 6 1 2 3))
((rtd-mutator solid 'name) cube 'die)
(show cube ((rtd-accessor shape 'name) cube) ((rtd-predicate shape) cube)
      ((rtd-predicate (make-rtd 'shape '#(name sides))) cube))
; expect: (#<solid name: die sides: 6 a: 1 b: 2 c: 3> die #t #f)
(show ((rtd-constructor solid '#(c name)) 1 2) ((rtd-constructor (make-rtd 'empty '#()))))
; expect: (#<solid name: 2 sides: #f a: #f b: #f c: 1> #<empty>)

;; The optimizer must not take the procedures of a type for the only way to its fields.
(define-record-type cell #t #t (content))
(define (churn cell)
  (let ((before (cell-content cell)))
    ((rtd-mutator (record-rtd cell) 'content) cell (lambda () 'replaced))
    (list (+ before 1) ((cell-content cell)))))
(define-record-type wrapper #t #f value)
(show (churn (make-cell 1.5)) (wrapper-value ((rtd-constructor wrapper) "text"))
      (((rtd-accessor wrapper 'value) (make-wrapper (lambda (x) (* 2 x)))) 4))
; expect: ((2.5 replaced) "text" 8)

;; Each evaluation of a definition makes a new type, with descendants of its own.
(define (family)
  (define-record-type animal #t #t name)
  (define-record-type (dog animal) #t #t tricks)
  (define-record-type (puppy dog) #t #f age)
  (list animal animal? animal-name (make-puppy 'rex 2 1) (make-animal 'tom)))
(let-values (((animal animal? name rex tom) (apply values (family))) ((other) (family)))
  (show (animal? rex) (name rex) (animal? (list-ref other 3)) (eq? animal (car other))
        (eq? (record-rtd tom) animal) ((rtd-predicate animal) (list-ref other 4))
        (name ((rtd-constructor animal) 'sam)) (rtd-all-field-names (record-rtd rex))
        ((rtd-accessor (record-rtd rex) 'tricks) rex)))
; expect: (#t rex #f #f #t #f sam #(name tricks age) 2)

;; Implicit names are as visible as the name of the type.
(define-syntax define-unit (syntax-rules () ((_ name) (define-record-type (name #f) #t #t size))))
(define-unit metre)
(show (metre-size (make-metre 3)) (metre? 3)) ; expect: (3 #f)

(show-error (rtd-mutator point 'y)) ; expect: rtd-mutator: argument 2 must be a mutable field, got y
(show-error (rtd-accessor dot 'z)) ; expect: rtd-accessor: dot has no field z
(show-error (make-rtd 'twice '#(a (mutable a))))
; expect: make-rtd: argument 2 must be a vector that names no field twice, got #(a a)
(show-error (record-rtd 1)) ; expect: record-rtd: argument 1 must be a record, got 1
(show-error (let () (define-record-type (orphan 5) #f #f) 0))
; expect: define-record-type: the parent of orphan must be a record type, got 5

;; A type of one field that only its descendants instantiate is no mere wrapper.
(define-record-type labelled #f #t label)
(define-record-type (tag labelled) #t #f)
(define (label-of object) (and (labelled? object) (labelled-label object)))
(show (label-of (make-tag 'new)) (label-of 1)) ; expect: (new #f)
