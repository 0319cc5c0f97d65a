;; A port that was never closed cannot overwrite what is written to its file later.
(import (scheme base) (scheme file) (scheme write) (srfi 170) (smelt process))

(define (contents) (call-with-input-file "file" (lambda (port) (read-string 100 port))))
(define (save name) (call-with-output-file name (lambda (port) (write-string "new" port))))

;; Closing the port late does what the collector or the exit would do.
(define (after open rewrite)
  (let ((stale (open "file")))
    (write-string "abandoned" stale)
    (rewrite)
    (close-port stale)
    (write (contents))
    (newline)))

(after open-output-file (lambda () (save "file"))) ; expect: "new"
(after open-binary-output-file (lambda () (save "./file"))) ; expect: "new"
(create-hard-link "file" "hard")
(create-symlink "file" "soft")
(after open-output-file (lambda () (save "hard"))) ; expect: "new"
(after open-output-file (lambda () (save "soft"))) ; expect: "new"
(after (lambda (name) (open-file name textual-output open/append)) (lambda () (save "file")))
; expect: "new"
(after open-output-file (lambda () (run-process '("sh" "-c" "printf new >file")))) ; expect: "new"
(after open-output-file (lambda () (truncate-file "file" 2))) ; expect: "ab"
(after open-output-file
       (lambda ()
         (call-with-port (open-file "file" binary-input/output 0)
                         (lambda (port) (write-string "AB" port)))))
; expect: "ABandoned"

;; Ports that are both in use take turns.
(save "file")
(let ((first (open-file "file" textual-output open/append))
      (second (open-file "hard" textual-output open/append)))
  (for-each (lambda (port char) (write-char char port)) (list first second first second)
            '(#\1 #\2 #\3 #\4))
  (close-port second)
  (close-port first))
(write (contents)) ; expect: "new1234"
