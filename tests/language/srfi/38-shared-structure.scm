(import (scheme base) (srfi 38))

(define shared (read-with-shared-structure (open-input-string "(#5=(a) #5#)")))
(write-with-shared-structure shared) ; expect: (#0=(a) #0#)
(newline)
(write/ss (read/ss (open-input-string "#1=(b . #1#)"))) ; expect: #0=(b . #0#)
