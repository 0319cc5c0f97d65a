;; The tasks that ../formats.py times. Each prints how many records its file has.
(import (scheme base) (scheme file) (scheme process-context) (scheme write) (srfi 180) (smelt csv))

(define (count-items next)
  (do ((count 0 (+ count 1))) ((eof-object? (next)) count)))

(define (run task port)
  (case task
    ((csv) (count-items (csv-generator port)))
    ((lines) (count-items (json-lines-read port)))
    (else (let ((data (json-read port)))
            (when (eq? task 'write)
              (call-with-output-file "copy.json" (lambda (copy) (json-write data copy))))
            (vector-length data)))))

(let ((arguments (cdr (command-line))))
  (display (run (string->symbol (car arguments)) (open-input-file (cadr arguments))))
  (newline))
