;; Prints how many lines of a file match a pattern, and the total length of the last submatches.
(import (scheme base) (scheme file) (scheme process-context) (scheme write) (smelt regex))

(define file (open-input-file (list-ref (command-line) 1)))
(define pattern (string->regexp (list-ref (command-line) 2)))

(let loop ((count 0) (total 0))
  (let ((line (read-line file)))
    (cond ((eof-object? line) (for-each display (list count " " total "\n")))
          ((regexp-search pattern line)
           => (lambda (match)
                (let ((last (regexp-match-submatch match (regexp-match-count match))))
                  (loop (+ count 1) (+ total (string-length last))))))
          (else (loop count total)))))
