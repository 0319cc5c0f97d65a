;; A function that is only called directly loses the arguments that are always the same constant.
(import (scheme base) (support tools))

(define (leaves weight tree)
  (if (pair? tree) (+ (leaves weight (car tree)) (leaves weight (cdr tree))) weight))
(show (leaves 3 (opaque '(a (b))))) ; expect: 12
; ir in leaves has: \(block b\d+ \(tree\.\d+\)
; ir in leaves lacks: \(block b\d+ \(weight

;; Near miss: two callers give different constants.
(define (weigh weight tree)
  (if (pair? tree) (+ (weigh weight (car tree)) (weigh weight (cdr tree))) weight))
(show (weigh 3 (opaque '(a (b))))) ; expect: 12
(show (weigh 5 (opaque '(a (b))))) ; expect: 20
; ir in weigh has: \(block b\d+ \(weight\.\d+ tree\.\d+\)
