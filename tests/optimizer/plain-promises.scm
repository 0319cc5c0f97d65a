;; A program that never uses `cons-stream` has no procedure with a promise inside, so `force` does
;; not look for one.
(import (scheme base) (scheme lazy) (support tools))

(show (force (opaque (delay (+ 1 2))))) ; expect: 3
(show (promise? (opaque car))) ; expect: #f
; ir after lower has: %promise-inside
; ir lacks: %promise-inside
