;; Each standard comparator is a total order that agrees with its equality and its hash function.
; except: stress
;; Collecting at every step would make the checks of all triples take minutes.
(import (scheme base) (scheme write) (srfi 1) (srfi 4) (srfi 128) (srfi 162))
(include "../syntax/support/show.scm")

(define-record-type thing (make-thing) thing?)
(define-record-type other (make-other) other?)
(define-record-type tagged (make-tagged tag) tagged? (tag tag))
(comparator-register-default!
 (make-comparator tagged? #t (lambda (left right) (< (tag left) (tag right))) tag))

(define (own-car tail) (let ((pair (cons #f tail))) (set-car! pair pair) pair))
(define (own-element last) (let ((cells (vector #f last))) (vector-set! cells 0 cells) cells))
(define ring (circular-list 1 2))
(define objects
  (list 1 1.0 1.0+0.0i 0 0.0 -0.0 +nan.0 1/2 0.5 (expt 10 30) (expt 10 (length (iota 30))) 1e30
        "a" (string #\a) 'a #\a #t #f '() (list 1) (list 1) (list 1.0) (vector 1) (vector 1.0)
        (bytevector 1) (bytevector 1) (bytevector 0 0) (s8vector 1) (s8vector 1) (s8vector 2)
        (f64vector +nan.0) (make-thing) (make-other) (make-thing) (make-tagged 1) (make-tagged 1)
        (make-tagged 2) car cdr (eof-object) (current-input-port)
        ring (circular-list 1 2 1 2) (circular-list 1 2 1 3) (list 1 2 1 2) (cons ring 1)
        (cons ring 2) (cons (circular-list 1 2) 1) (own-car 1) (own-car 1) (own-car 2)
        (own-element 1) (own-element 1.0) (own-element 2)))

(define (lawful? comparator)
  (define (for-all test) (every test objects))
  (for-all
   (lambda (a)
     (for-all
      (lambda (b)
        (and (= 1 (count values (list (<? comparator a b) (=? comparator a b) (<? comparator b a))))
             (or (not (=? comparator a b))
                 (= (comparator-hash comparator a) (comparator-hash comparator b)))
             (or (not (<=? comparator a b))
                 (for-all (lambda (c) (or (not (<? comparator b c)) (<? comparator a c)))))))))))
(show (map lawful? (list default-comparator equal-comparator eqv-comparator eq-comparator)))
; expect: ((#t #t #t #t))

;; Among so many records, some would share a hash of 32 bits.
(define things (list-tabulate 200000 (lambda (index) (make-thing))))
(define stranger (make-other))
(show (every (lambda (left right)
               (not (eq? (<? default-comparator left right) (<? default-comparator right left))))
             things (cdr things))
      (and (memv (count (lambda (thing) (<? default-comparator thing stranger)) things) '(0 200000))
           #t))
; expect: (#t #t)

(show (comparator-max real-comparator 1 5 3) (comparator-min string-ci-comparator "b" "A" "C")
      (comparator-max-in-list char-comparator '(#\a #\B)) (comparator-max char-ci-comparator #\a #\B)
      (comparator-min-in-list boolean-comparator '(#t #f)) (comparator-min string-comparator "b")
      (<? pair-comparator '(1 . 2) '(1 . 3)) (<? list-comparator '(1) '(1 0))
      (<? vector-comparator #(9) #(1 1)) (comparator-test-type list-comparator '(1 . 2))
      (= (comparator-hash real-comparator 1) (comparator-hash real-comparator 1.0)))
; expect: (5 "A" #\a #\B #f "b" #t #t #t #f #t)
(show-error (comparator-max-in-list real-comparator '()))
; expect: comparator-max-in-list: argument 2 must be a list that is not empty, got ()
