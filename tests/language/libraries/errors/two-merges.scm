(import (scheme base) (srfi 69) (srfi 125))
(hash-table-merge! (make-hash-table) (make-hash-table))
; compile-error: 2:2: hash-table-merge! is imported twice, with different meanings
