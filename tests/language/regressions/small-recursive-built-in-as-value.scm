;; `ilist?` and `rlist?` are small enough to be lowered in place of a call, and call themselves. In
;; their own bodies that call must leave the parameter as it was.
(import (scheme base) (scheme write) (srfi 116) (srfi 128) (scheme rlist))

(write (list (map ilist? (list (iq 1 2) '() (ipair 1 2) 3))
             (map rlist? (list (rlist 1 2) '() (rcons 1 2) 3))
             (<? ilist-comparator (iq 1) (iq 1 2))))
; expect: ((#t #t #f #f) (#t #t #f #f) #t)
