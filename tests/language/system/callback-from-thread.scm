;; A callback on another thread ends the program, but loses none of its output.
(import (scheme base) (scheme write) (smelt foreign))

(define start (foreign-procedure "pthread_create" (pointer pointer pointer pointer) int))
(define pause (foreign-procedure "pause" () int))
(display "written") ; expect: written
(start (foreign-allocate 8) 0 (foreign-callback (lambda (argument) 0) (pointer) pointer) 0)
(pause)
; status: 70
; stderr: on another thread
