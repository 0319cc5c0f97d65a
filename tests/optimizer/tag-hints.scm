;; A test of a tag and then a header tells the C compiler that the first step passes, too.
(import (scheme base) (support tools))

(define-record-type point (make-point x) point? (x point-x))

(define (checked place text items) (list (point-x place) (string-length text) (car items)))
(run checked (make-point 1) "ab" '(3)) ; expect: (1 2 3)
; c has: UNLIKELY\(!has_tag\(place_v\d+, TAG_OBJECT\)\) \|\|
; c has: UNLIKELY\(!has_tag\(text_v\d+, TAG_OBJECT\)\) \|\|
; c lacks: has_tag\(items_v

(define (guarded wanted) (if (string? wanted) (string-length wanted) (error "no string")))
(run guarded "abc") ; expect: 3
; c has: \(LIKELY\(has_tag\(wanted_v\d+, TAG_OBJECT\)\) && is_string

;; Near miss: either answer is usual.
(define (asked anything) (if (string? anything) (string-length anything) 0))
(run asked 'a) ; expect: 0
; c lacks: has_tag\(anything_v

(run checked (make-point 1) 'ab '(3))
; status: 70
; stderr: string-length: argument 1 must be a string
