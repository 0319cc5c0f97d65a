;; A table that is mostly emptied is rebuilt, even in the middle of a walk, which must go on.
(import (scheme base) (scheme write) (srfi 1) (srfi 125))

(define table (alist->hash-table (map (lambda (key) (cons key key)) (iota 5000)) equal?))
(define visits 0)
(hash-table-prune! (lambda (key value)
                     (set! visits (+ visits 1))
                     (not (memv key '(0 2500 4999))))
                   table)
(write (list visits (hash-table-size table)
             (map (lambda (key) (hash-table-ref/default table key #f)) '(0 1 2500 4998 4999))))
; expect: (5000 3 (0 #f 2500 #f 4999))
