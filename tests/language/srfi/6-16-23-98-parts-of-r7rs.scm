; These are imported without the libraries of R7RS that have the same bindings.
; environment: SAMPLE=word
(import (only (scheme base) define guard error-object-irritants) (scheme read) (scheme write)
        (srfi 6) (srfi 16) (srfi 23) (srfi 98))

(define complain (case-lambda ((thing) (error "unwanted:" thing)) (others #f)))
(define word (read (open-input-string (get-environment-variable "SAMPLE"))))
(write (guard (error (#t (error-object-irritants error))) (complain word))) ; expect: (word)
