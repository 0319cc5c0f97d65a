;; With no other evidence, elements of vectors are guessed to be like those that the program writes.
(import (scheme base) (support tools))

(define (dot a b)
  (do ((i 0 (+ i 1)) (all '() (cons (* (vector-ref a i) (vector-ref b i)) all))) ((= i 2) all)))
(run dot '#(1.5 2.5 3.5 4.5) '#(0.5 2.0 1.0 3.0)) ; expect: (5.0 0.75)
(run dot '#(2 0) '#(0 0)) ; expect: (0 0)
; ir in dot has: %fl\*

;; Near miss: what is tested for equality is more likely an integer.
(define (position a b)
  (do ((i 0 (+ i 1))) ((= (vector-ref a i) (vector-ref b i)) i)))
(run position '#(0.5 1.5) '#(2.5 1.5)) ; expect: 1
; ir in position lacks: %fl=
