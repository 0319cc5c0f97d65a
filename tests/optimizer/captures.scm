;; A capture saves its frame at once, with no call and no poll before it. One in tail position has
;; no frame to save, and leaves that to its callers.
;; The procedures must not be inlined into their caller.
; flags: --disable=defunctionalize
(import (scheme base) (scheme write))

(define saved #f)
(define (mark) (call/cc (lambda (k) (set! saved k) 1)))
(define (mark-and-scale x) (* x (call/cc (lambda (k) (set! saved k) 2))))
(define procedures (vector mark (lambda () (mark-and-scale 10))))

(write (vector-map (lambda (procedure) (procedure)) procedures)) ; expect: #(1 20)
(write-string (if (procedure? saved) "" "lost"))
; c has: SUSPEND\(CAPTURING_FRAME
; c has: return smelt_call_with_continuation
; c lacks: = smelt_call_with_continuation
