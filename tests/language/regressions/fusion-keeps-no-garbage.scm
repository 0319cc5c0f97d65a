;; Only the first stage needs the front of the queue, so the second makes links that die at once.
(import (scheme base) (scheme write) (srfi 1))

(define-record-type link (make-link number load next) link?
  (number link-number) (load link-load) (next link-next set-link-next!))
(define (extend last number)
  (let ((new (make-link number (make-vector 1000 0) #f)))
    (set-link-next! last new)
    new))
(define (extend-by last number count)
  (if (= count 0) last (extend (extend-by last number (- count 1)) number)))
(define (fill front)
  (fold (lambda (number last) (extend-by last number 2))
        front
        (map (lambda (index) (+ index (link-number front))) (iota 5000))))

(define (unforeseen object) (vector-ref (vector-copy (vector object)) 0))
(write (link-number (fill (unforeseen (make-link 1 #f #f))))) ; expect: 5000
; environment: SMELT_HEAP_MAX=8M
; except: stress
; Collecting at every step would take minutes.
