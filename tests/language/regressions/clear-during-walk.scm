;; A walk does not visit what has been cleared.
(import (scheme base) (scheme write) (srfi 125))
(define t (alist->hash-table '((1 . 1) (2 . 2) (3 . 3))))
(hash-table-walk t (lambda (key value) (write key) (hash-table-clear! t)))
; expect: 1
