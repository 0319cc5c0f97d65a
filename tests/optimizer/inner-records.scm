;; Records that live inside the fields that hold them. One for each trip would take 2.4 MB.
; allocates-at-most: 100000
(import (scheme base) (scheme write) (support tools))

(define-record-type <vec> (vec x y) vec? (x vx) (y vy))
(define-record-type <body> (make-body name position velocity mass) body?
  (name name) (position position set-position!) (velocity velocity) (mass mass))
(define (v+ a b) (vec (+ (vx a) (vx b)) (+ (vy a) (vy b))))

(define (move! body)
  (let ((start (position body)))
    (do ((i 0 (+ i 1))) ((= i 100000))
      (set-position! body (v+ (position body) (velocity body))))
    ;; What was read before does not change with the field.
    (list (vx start) (vx (position body)) (mass body))))
(define body (make-body "moon" (vec 1.0 2.0) (vec 0.5 0.25) 3))
(run move! body) ; expect: (1.0 50001.0 3)
; ir in move! lacks: %record \(record-type <vec>
(show body) ; expect: #<body name: "moon" position: #<vec x: 50001.0 y: 25002.0> velocity: #<vec x: 0.5 y: 0.25> mass: 3>

;; Near misses: a record whose identity is seen, one that changes, a field that may hold something
;; else, and one whose records are needed whole.
(define-record-type mark (make-mark level) mark? (level level))
(define-record-type counter (make-counter count) counter? (count count set-count!))
(define-record-type span (make-span from to) span? (from from) (to to))
(define-record-type holder (make-holder mark counter optional listed) holder?
  (mark holder-mark) (counter holder-counter) (optional holder-optional) (listed holder-listed))
(define (inspect first second)
  (set-count! (holder-counter first) 2)
  (do ((i 0 (+ i 1)) (spans '() (cons (holder-listed first) spans)))
      ((= i 2)
       (list (eq? (holder-mark first) (holder-mark second))
             (count (holder-counter second))
             (and (holder-optional first) (vx (holder-optional first)))
             spans))))
(let ((mark (make-mark 1)) (counter (make-counter 1)) (span (make-span 1 2)))
  (run inspect (make-holder mark counter (vec 7.0 8.0) span) (make-holder mark counter #f span)))
; expect: (#t 2 7.0 (#<span from: 1 to: 2> #<span from: 1 to: 2>))
; ir has: holder\.\d+ #\(mark counter optional listed\)

;; The accessor still checks its argument.
(vx (position (opaque 'nothing)))
; status: 70
; stderr: position: argument 1 must be a record of type <body>
