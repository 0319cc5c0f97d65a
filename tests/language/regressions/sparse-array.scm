;; The indices of a sparse body may be beyond the fixnums.
(import (scheme base) (scheme write) (srfi 69) (srfi 231))
(define sparse
  (make-storage-class (lambda (body i) (hash-table-ref/default body i 0)) hash-table-set! number?
                      (lambda (n fill) (make-hash-table)) #f hash-table-size 0 hash-table? values))
(define a (make-specialized-array (make-interval (vector 4 (expt 2 59))) sparse))
(do ((i 0 (+ i 1))) ((= i 4)) (array-set! a (+ i 1) i 0))
(define column (array-ref (array-curry (array-permute a #(1 0)) 1) 0))
(write (map (array-getter column) '(0 1 2 3)))
(write (array->list column))
; expect: (1 2 3 4)(1 2 3 4)
