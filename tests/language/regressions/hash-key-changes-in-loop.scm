;; A look-up reads its key, so it stays in a loop that changes that.
(import (scheme base) (scheme write) (srfi 69))
(define (count-known t n)
  (let ((key (vector 0)))
    (do ((i 0 (+ i 1))
         (found 0 (if (hash-table-exists? t key) (+ found 1) found)))
        ((= i n) found)
      (vector-set! key 0 i))))
(define t (make-hash-table))
(hash-table-set! t (vector 3) #t)
(hash-table-set! t (vector 5) #t)
(write (count-known t 10))
; expect: 2
