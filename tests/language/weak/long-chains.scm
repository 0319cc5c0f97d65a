;; Chains in which each datum is the next key. Were the time quadratic, this would not finish. The
;; bound is small enough for the old space to be compacted, and for a leak to exhaust it.
; environment: SMELT_HEAP_MAX=64M
(import (scheme base) (scheme write) (smelt weak) (srfi 69) (srfi 124))
(include "../syntax/support/show.scm")

(define links 200000)

;; `place` gives the link of the chain that is made at each step.
(define (check-chain place)
  (let ((keys (make-vector (+ links 1))) (chain (make-vector links)))
    (do ((index 0 (+ index 1))) ((> index links)) (vector-set! keys index (list index)))
    (do ((step 0 (+ step 1))) ((= step links))
      (let ((index (place step)))
        (vector-set! chain index
                     (make-ephemeron (vector-ref keys index) (vector-ref keys (+ index 1))))))
    (let ((head (vector-ref keys 0)) (middle (vector-ref keys (/ links 2))))
      (define (unbroken)
        (collect-garbage)
        (do ((index 0 (+ index 1))
             (count 0 (if (equal? (ephemeron-datum (vector-ref chain index)) (list (+ index 1)))
                          (+ count 1)
                          count)))
            ((= index links) count)))
      (vector-fill! keys #f)
      (let* ((all (unbroken))
             (half (begin (reference-barrier head) (unbroken)))
             (none (begin (reference-barrier middle) (unbroken))))
        (show all half none)))))

(check-chain (lambda (step) (- links step 1)))
; expect: (200000 100000 0)
(check-chain (lambda (step) (remainder (* step 7919) links)))
; expect: (200000 100000 0)

;; Values that refer to their keys pass through a table, twice the bound in all.
(let ((table (make-weak-hash-table)) (guardian (make-guardian)))
  (do ((count 0 (+ count 1))) ((= count 130000))
    (let ((key (list count)))
      (guardian key #t)
      (guardian)
      (hash-table-set! table key (make-vector 125 key))))
  (collect-garbage)
  (show (hash-table-size table)))
; expect: (0)
