;; A custom port's procedure raises once, and the program goes on with the port.
(import (scheme base) (scheme write) (smelt csv) (srfi 180) (srfi 181))

(define (show . objects) (write objects) (newline))

;; It gives one character a call, and raises before the one at `fault`.
(define (failing-source text fault)
  (define taken 0)
  (make-custom-textual-input-port
   'source
   (lambda (piece start count)
     (cond ((eqv? taken fault) (set! fault #f) (raise 'busy))
           ((= taken (string-length text)) 0)
           (else (vector-set! piece start (string-ref text taken))
                 (set! taken (+ taken 1))
                 1)))
   #f #f #f))

(define (all next)
  (let ((item (guard (problem ((symbol? problem) problem) ((read-error? problem) 'wrong)) (next))))
    (if (eof-object? item) '() (cons item (all next)))))

(define (rows text fault) (all (csv-generator (failing-source text fault) 'header #t)))
(show (rows "name,age\nAda,36\n" 6)) ; expect: ((busy ((name . "Ada") (age . "36"))))
(show (rows "name,name\nAda,36\nBob,7\n" 6)) ; expect: ((busy wrong))
(show (rows "name,\"a\"ge\nAda,36\nBob,7\n" 6)) ; expect: ((busy wrong))

(show (all (json-lines-read (failing-source "1\n2\n3\n" 2)))) ; expect: ((1 busy 2 3))
(show (all (json-sequence-read (failing-source "\x1E;1\n\x1E;2\n" 3)))) ; expect: ((1 busy 2))

;; A port that has failed to close is still of use.
(let* ((collected (open-output-string))
       (refuses? #t)
       (port (make-custom-textual-output-port
              'sink
              (lambda (text start count) (write-string text collected start (+ start count)) count)
              #f #f #f (lambda () (when refuses? (raise 'busy)))))
       (first (guard (problem (else problem)) (close-port port))))
  (set! refuses? #f)
  (write-string "more" port)
  (close-port port)
  (show first (get-output-string collected) (output-port-open? port)))
; expect: (busy "more" #f)
