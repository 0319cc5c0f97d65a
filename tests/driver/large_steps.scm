;; For test_memory.py, which runs it with 256 MB of addresses. Each case, named by the argument,
;; makes tens of megabytes in a single step, and prints a result.
(import (scheme base) (scheme process-context) (scheme read) (scheme write) (srfi 1))

(define count 2000000)
(define latest #f)
(define (sum numbers) (fold + 0 numbers))
(define (collect) (guard (error (#t #f)) (set! latest (make-vector (expt 10 15)))))

(define (read-repeated before text count after)
  (let ((port (open-output-string)))
    (write-string before port)
    (do ((index 0 (+ index 1))) ((= index count)) (write-string text port))
    (write-string after port)
    (read (open-input-string (get-output-string port)))))

(define (run name)
  (case name
    ((values) (call-with-values (lambda () (apply values (iota count))) (lambda all (sum all))))
    ((continuation)
     (call-with-values (lambda () (call/cc (lambda (return) (apply return (iota count)))))
                       (lambda all (sum all))))
    ((moved-vectors)
     (let* ((even (apply vector (iota count))) (odd (apply vector (iota (+ count 1)))))
       (set! latest (make-list (* 2 count) 0))
       (set! latest #f)
       (collect)
       (+ (sum (vector->list even)) (sum (vector->list odd)))))
    ((strings)
     (let ((port (open-output-string)))
       (write (make-list count "abc") port)
       (length (read (open-input-string (get-output-string port))))))
    ((abbreviations) (car (read-repeated "" "'" count "a")))
    ((labels) (length (read-repeated "#0=(" "#0# " (+ count 1000000) ")")))
    ((too-deep)
     (guard (error (#t (error-object-message error))) (read-repeated "" "(" (* 5 count) "")))
    (else (error "no such case:" name))))

(write (run (string->symbol (cadr (command-line)))))
