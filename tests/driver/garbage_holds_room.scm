;; For test_memory.py. The live data of each case fits in 64 MB, but not beside its garbage. The
;; argument names a case. It prints the result, then its peak memory in kilobytes.
(import (scheme base) (scheme file) (scheme process-context) (scheme read) (scheme write) (srfi 69))
(include "support/status.scm")

(define megabyte (* 1024 1024))
(define ballast #f)
(define (with-dead-ballast thunk)
  (set! ballast (make-list (* 40 65536) 0))
  (set! ballast (length ballast))
  (thunk))

(define (repeat count step start)
  (if (= count 0) start (repeat (- count 1) step (step start))))

(define-syntax ten-times
  (syntax-rules ()
    ((_ (step ...) start)
     (step ... (step ... (step ... (step ... (step ... (step ... (step ... (step ... (step ...
       (step ... start)))))))))))))

(define (run name)
  (case name
    ((reverse) (length (repeat 8 reverse (make-list (* 26 65536) 0))))
    ((vector) (with-dead-ballast (lambda () (vector-length (make-vector (* 5 megabyte) 0)))))
    ((list) (with-dead-ballast (lambda () (length (vector->list (make-vector (* 2 megabyte) 0))))))
    ((variadic)
     (let ((text (make-string (* 8 megabyte) #\a)))
       (+ (with-dead-ballast (lambda () (string-length (string-append text text text text))))
          (with-dead-ballast
           (lambda () (string-length (apply string-append (make-list 4 text))))))))
    ((vectors)
     (do ((count 0 (+ count 1))) ((= count 20) (vector-length ballast))
       (set! ballast #f)
       (set! ballast (make-vector (* 6 megabyte) count))))
    ((improper)
     (with-dead-ballast
      (lambda ()
        (guard (error (#t (error-object-message error)))
          (reverse (append (make-list (* 14 65536) 0) 'end))))))
    ((arithmetic)
     (let ((large (expt 2 (* 8 4 megabyte))))
       (- (ten-times (ten-times (+ 1)) large) large)))
    ((product)
     (let ((large (- (expt 2 (* 8 megabyte)) 1)))
       (with-dead-ballast (lambda () (modulo (* large large) 1000)))))
    ((characters)
     (with-dead-ballast
      (lambda ()
        (let ((port (open-output-string)))
          (do ((count 0 (+ count 1))) ((= count (* 20 megabyte))) (write-char #\a port))
          (string-length (get-output-string port))))))
    ((ports)
     (do ((round 0 (+ round 1))) ((= round 12) round)
       (let ((port (open-output-bytevector)))
         (do ((count 0 (+ count 1))) ((= count (* 7 megabyte))) (write-u8 0 port)))))
    ((long-text)
     (let ((port (open-output-string)) (text (make-string megabyte #\a)))
       (do ((count 0 (+ count 1))) ((= count 50) count) (write-string text port))))
    ((identities)
     (let ((keys (make-list (* 40 65536) 0)))
       (do ((rest keys (list-tail rest 8192))) ((null? rest)) (hash-by-identity rest))
       (make-vector megabyte keys)
       (length keys)))
    (else (error "no such case:" name))))

(write (run (string->symbol (cadr (command-line)))))
(newline)
(write (status-kilobytes "VmHWM:"))
