;; Keeping the front of one of these chains, or what a sequence has given, would exceed the bound.
; environment: SMELT_HEAP_MAX=8M
; except: stress
;; Collecting at every step would make these loops take minutes.
(import (scheme base) (scheme write) (smelt fold) (srfi 1) (srfi 41) (srfi 171))
(include "../syntax/support/show.scm")

(define rounds 500000)
(define (chain) (list 0))
(define (longer! link) (set-cdr! link (list (+ (car link) 1))) (cdr link))
(define (follow link) (if (< (car link) rounds) (follow (longer! link)) 1))
(define (chains) (list (chain) (chain)))
(define (follow-first link . others) (follow link))

(for-each follow (chains))
(for-each follow-first (chains) '(1 2))
(for-each follow-first (chains) '(1 2) '(1 2))
(stream-for-each follow (stream (chain) (chain)))
(show (map follow (chains)) (map follow-first (chains) '(1 2))
      (map follow-first (chains) '(1 2) '(1 2)) (map follow-first (chains) '(1 2) '(1 2) '(1 2)))
; expect: ((1 1) (1 1) (1 1) (1 1))
(show (fold follow-first 0 (chains)) (fold-right follow-first 0 (chains)) (count follow (chains))
      (filter-map follow (chains)) (every follow (chains)) (list-index follow (chains))
      (any follow-first (chains) '(1 2) '(1 2))
      (append-map (lambda (link) (list (follow link))) (chains))
      (list-transduce (tmap follow) rcons (chains)))
; expect: (1 1 2 (1 1) 1 0 1 (1 1) (1 1))

(define (negatives) (seq-map - (seq-range 0 rounds)))
(define (links)
  (make-seq (lambda (step seed)
              (let loop ((link (chain)) (result seed))
                (if (< (car link) rounds) (loop (longer! link) (step link result)) result)))))
(show (seq-fold + 0 (seq-zip-with + (negatives) (negatives)))
      (seq-fold + 0 (seq-zip-with (lambda (left right) (- (car left) (car right))) (links) (links)))
      (seq-fold + 0 (seq-zip-with - (negatives) (seq-zip-with + (negatives) (negatives)))))
; expect: (-249999500000 0 124999750000)
