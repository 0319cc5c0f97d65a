;; The libraries' recursions over these lists take over 1 GB of frames, which is the limit on a
;; program's own when no bound is set.
; environment: SMELT_HEAP_MAX=
; except: stress
; except: unoptimized
;; One takes too long, and the other would show nothing more for its time and memory.
(import (scheme base) (scheme write) (srfi 1))

(define size 45000000)
(define ones (make-list size 1))
(write (fold-right (lambda (left right sum) (+ left right sum)) 0 ones ones)) ; expect: 90000000
(newline)
(write (length (map - ones))) ; expect: 45000000
