;; A line that there was no room for is still there to be read.
; environment: SMELT_HEAP_MAX=16M
; except: stress
;; Its frequent collections change when memory runs out.
(import (scheme base) (scheme file) (scheme write))

(call-with-output-file "long"
  (lambda (port)
    (write-char #\λ port)
    (do ((count 0 (+ count 1))) ((= count 1500)) (write-string (make-string 1000 #\a) port))
    (write-string "\nsecond\n" port)))
(define port (open-input-file "long"))
(define ballast (make-bytevector 13000000 0))
(define (report thunk) (write (guard (error (#t (error-object-message error))) (thunk))) (newline))

(report (lambda () (string-length (read-line port)))) ; expect: "out of memory"
(report (lambda () (bytevector-length ballast))) ; expect: 13000000
(set! ballast #f)
(report (lambda () (make-vector (expt 10 15)))) ; expect: "out of memory"
(report (lambda () (string-length (read-line port)))) ; expect: 1500001
