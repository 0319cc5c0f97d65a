;; Vectors, fields and variables that hold flonums bare. The numbers in the long loops have no
;; immediate form, so a box for each trip would take 1.6 MB.
; allocates-at-most: 200000
; also: clang
(import (scheme base) (scheme inexact) (scheme write) (support tools))

(define-syntax repeat
  (syntax-rules () ((_ body ...) (do ((trip 0 (+ trip 1))) ((= trip 100000)) body ...))))

(define rows (vector (make-vector 3 1e-100) (list->vector (list 1e-100 2e-100 3e-100))))
(define (decay-rows index)
  (repeat (let ((row (vector-ref rows index)))
            (vector-set! row 1 (* 0.5 (+ (vector-ref row 0) (vector-ref row 2))))))
  (show rows))
((opaque decay-rows) 1) ; expect: #(#(1.0e-100 1.0e-100 1.0e-100) #(1.0e-100 2.0e-100 3.0e-100))
; ir in decay-rows has: %raw-vector-set-double!
; ir in decay-rows lacks: %flonum\?|%raw-filled\?

;; An element that has not been set is still an exact 0.
(define unfilled (make-vector 4))
(define (add-up)
  (repeat (vector-set! unfilled 1 (+ (vector-ref unfilled 1) 1e-100)))
  (vector-set! unfilled 2 (+ (vector-ref unfilled 0) (vector-ref unfilled 3)))
  (vector-set! unfilled 3 -0.0)
  (show unfilled))
((opaque add-up)) ; expect: #(0 9.999999999998365e-96 0 -0.0)
; ir in add-up has: %raw-filled\?

;; The procedures for ranges go by the layout.
(define (rearrange)
  (let ((copy (vector-copy unfilled 1)))
    (vector-fill! copy 2.5 1 2)
    (vector-copy! unfilled 2 copy 1)
    (for-each (lambda (element) (show element)) (vector->list unfilled 2))
    (show (vector-map (lambda (x) (* x 2.0)) copy))))
((opaque rearrange))
; expect: 2.5
; expect: -0.0
; expect: #(1.999999999999673e-95 5.0 -0.0)

;; What is computed from input might be complex. A vector that is given such a number is ordinary
;; from then on.
(define (roots step)
  (let ((all (make-vector 3)) (copy (make-vector 3 0.5)))
    (repeat (vector-set! all 0 (* 1e-100 (sqrt (* step 1.0)))))
    (vector-set! all 1 (+ (vector-ref all 0) (vector-ref copy 0)))
    (vector-copy! copy 1 all 1)
    (write (vector all copy (vector 1.0 (vector-ref all 0)) (make-vector 1 (vector-ref all 1))))
    (newline)))
((opaque roots) 4.0) ; expect: #(#(2.0e-100 0.5 0) #(0.5 0.5 0) #(1.0 2.0e-100) #(0.5))
; ir in roots has: %raw-vector\?
(define (fill-roots step)
  (let ((all (make-vector 3 1e-100)) (others (make-vector 2)))
    (vector-set! all 1 (sqrt (* step 1.0)))
    (vector-fill! others (vector-ref all 1) 1)
    (vector-copy! all 2 others 0 1)
    (write (list all others (list->vector (vector->list all 1)) (* 2.0 (vector-ref all 0))))
    (newline)))
((opaque fill-roots) -4) ; expect: (#(1.0e-100 0.0+2.0i 0) #(0 0.0+2.0i) #(0.0+2.0i 0) 2.0e-100)
((opaque fill-roots) 4) ; expect: (#(1.0e-100 2.0 0) #(0 2.0) #(2.0 0) 2.0e-100)
; ir in fill-roots has: %raw-make-ordinary!

;; An empty vector is ordinary, but copying from one leaves the target as it is.
(define (copy-nothing count)
  (let ((target (make-vector count 0.5)))
    (vector-copy! target 0 (if (= count 2) (vector) target) 0 0)
    (* 2.0 (vector-ref target 1))))
(run copy-nothing 2) ; expect: 1.0

;; Near misses: another exact number, a literal, and a vector that `equal?` looks into.
(define (stay-ordinary count)
  (let ((mixed (make-vector count 1))
        (literal (if (= count 2) '#(0.5 1.5) (make-vector count 0.5)))
        (compared (make-vector count 0.5)))
    (vector-set! mixed 0 (* 2.0 (vector-ref literal 1)))
    (vector-set! compared 1 (vector-ref literal 1))
    (show mixed)
    (equal? (list compared) (list literal))))
(run stay-ordinary 2)
; expect: #(3.0 1)
; expect: #t
; ir in stay-ordinary lacks: %raw

;; A sum of squares has a real root, and a whole power of a flonum is a flonum.
(define-record-type point (make-point x y) point? (x x set-x!) (y y))
(define (stretch p)
  (repeat (set-x! p (sqrt (+ (* (x p) (x p)) (expt (y p) 2)))))
  p)
(run stretch (make-point 1e-100 -1e-100)) ; expect: #<point x: 3.162293471515467e-98 y: -1.0e-100>
; ir in stretch has: %record-set-double!
; ir in stretch lacks: rare

;; Other fields are guessed to be flonums, and may still hold any number.
(define-record-type orbit (make-orbit name speed radius) orbit?
  (name name) (speed speed set-speed!) (radius radius set-radius!))
(define (accelerate o)
  (repeat (set-speed! o (+ (speed o) (* 1e-100 (sqrt (- (radius o) 1.0))))))
  o)
(run accelerate (make-orbit 'from-rest 0 5.0)) ; expect: #<orbit name: from-rest speed: 1.999999999999673e-95 radius: 5.0>
; ir in accelerate has: %record-set-double!
; ir in accelerate has: %record-ref-rare
(define inner (opaque (make-orbit 'inner 1/2 0.75)))
(show inner) ; expect: #<orbit name: inner speed: 1/2 radius: 0.75>
(set-speed! inner (sqrt (- (radius inner) 1.0)))
(set-radius! inner 2)
(show inner) ; expect: #<orbit name: inner speed: 0.0+0.5i radius: 2>
(set-speed! inner 1.5)
(show (list (speed inner) (radius inner))) ; expect: (1.5 2)

;; Near miss: a field that is often something else.
(define-record-type reading (make-reading level) reading? (level level set-level!))
(define (smooth r)
  (do ((i 0 (+ i 1))) ((= i 3) r) (set-level! r (if (level r) (* 0.5 (level r)) 8.0))))
(run smooth (make-reading #f)) ; expect: #<reading level: 2.0>
; ir in smooth lacks: -double

(define total 0.0)
(define (accumulate) (repeat (set! total (+ total 1e-100))) total)
(run accumulate) ; expect: 9.999999999998365e-96

;; An error names the procedure that the program called.
(vector-ref unfilled (opaque 4))
; status: 70
; stderr: vector-ref: argument 2 must be an index in range
