;; There are more bytes than a call can have arguments.
; except: stress
;; Collecting at every step would make the loop take minutes.
(import (scheme base) (scheme write) (srfi 158))

(define accumulate (bytevector-accumulator))
(do ((count 0 (+ count 1))) ((= count 17000000)) (accumulate 1))
(write (bytevector-length (accumulate (eof-object)))) ; expect: 17000000
