;; A failure is reported with its place, and decides the status.
(import (scheme base) (scheme write) (srfi 64))

(define (place runner)
  (let* ((file (test-result-ref runner 'source-file)) (length (string-length file)))
    (list (substring file (- length 15) length) (test-result-ref runner 'source-line)
          (test-result-ref runner 'source-column))))

(define output (open-output-string))
(parameterize ((current-output-port output))
  (test-begin "suite")
  (test-equal "sum" 3 (+ 1 1)))
(write (place (test-runner-current))) ; expect: ("64-failures.scm" 12 3)
(newline)
(write (let ((report (open-input-string (get-output-string output))))
         (read-line report)
         (equal? (read-line report)
                 (string-append (test-result-ref (test-runner-current) 'source-file)
                                ":12:3: FAIL sum"))))
; expect: #t
(newline)
(test-end)
; expect: # of expected passes 0
; expect: # of unexpected failures 1
; status: 1
