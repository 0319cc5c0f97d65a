;; A built-in definition that `eval` runs first needs the primitive `equal?` as a value.
(import (scheme base) (scheme write) (scheme eval))

(write (eval '(begin (put 'a 'b 1) (get 'a 'b)) (environment '(scheme base) '(smelt classic))))
; expect: 1
