;; A splice may end a vector pattern, and a clause may hold any numeric vector.
(import (scheme base) (scheme write) (srfi 4) (smelt match))
(write (match (vector 1 2 3) (`#(1 ,@rest) (list rest #f64(1.0 2.0)))))
; expect: ((2 3) #f64(1.0 2.0))
