;; The libraries' objects do not show how they are made.
(import (scheme base) (scheme lazy) (scheme write) (smelt fold) (srfi 14) (srfi 27) (srfi 41)
        (srfi 64) (srfi 69) (srfi 128) (srfi 231))

(write (list (make-hash-table) char-set:digit (make-default-comparator) (seq-range 0) (delay 1)
             stream-null default-random-source (test-runner-null) u8-storage-class
             (make-specialized-array (make-interval #(1)))))
; expect: (#<hash-table> #<char-set> #<comparator> #<seq> #<promise> #<stream> #<random-source> #<test-runner> #<storage-class> #<specialized-array>)
