;; An operation that runs out of memory leaves its port as it was.
; environment: SMELT_HEAP_MAX=24M
; except: stress
;; Its frequent collections change when memory runs out.
(import (scheme base) (scheme file) (scheme read) (scheme write))

(define (report thunk) (write (guard (error (#t (error-object-message error))) (thunk))) (newline))

(call-with-output-file "long"
  (lambda (port)
    (write-string "(" port)
    (do ((count 0 (+ count 1))) ((= count 300000)) (write-string "1 " port))
    (write-string ") next" port)))
(define port (open-input-file "long"))
(define ballast (make-bytevector 20000000 0))
(report (lambda () (length (read port)))) ; expect: "out of memory"
(report (lambda () (bytevector-length ballast))) ; expect: 20000000
(set! ballast #f)
(report (lambda () (make-vector (expt 10 15)))) ; expect: "out of memory"
(report (lambda () (length (read port)))) ; expect: 300000
(report (lambda () (read port))) ; expect: next

(define cycle (list "λ"))
(set-cdr! cycle cycle)
(define text (open-output-string))
(write-string "café" text)
(report (lambda () (write-simple cycle text))) ; expect: "out of memory"
(report (lambda () (get-output-string text))) ; expect: "café"
