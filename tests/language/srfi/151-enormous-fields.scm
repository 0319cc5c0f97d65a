;; A field may be far too wide for memory, so long as the result is not.
(import (scheme base) (scheme write) (srfi 151))
(include "../syntax/support/show.scm")

(define (fields far)
  (show (bit-field 13 1 far) (bit-field 13 far (* 2 far)) (bit-field -1 far (+ far 3))
        (bit-field-any? 13 4 far) (bit-field-any? -1 far (+ far 1)) (bit-field-every? -4 2 far)
        (bit-field-every? 13 0 far) (bit-field-clear 13 1 far) (bit-field-set -13 1 far)
        (bit-field-replace 13 2 1 far) (bit-field-replace-same 13 2 1 far)
        (bit-field-rotate 13 2 0 far) (bit-field-rotate -2 1 0 far) (bit-field-reverse 13 4 far)))
(fields (expt 10 15)) ; expect: (6 0 7 #f #t #t #f 1 -1 5 3 52 -3 13)
(fields (expt 10 30)) ; expect: (6 0 7 #f #t #t #f 1 -1 5 3 52 -3 13)
