;; The state of a dead string port is used again. A new port must inherit nothing from it, whether it
;; was closed, wide or grown, and a port that is still alive must keep its own.
(import (scheme base) (scheme write))

(define texts (vector "" "short" "λ is wide" (make-string 100 #\x)))
(define kept (open-output-string))

(define (round-trip text close?)
  (let ((out (open-output-string)))
    (write-string text out)
    (let* ((in (open-input-string (get-output-string out))) (line (read-line in)))
      (when close? (close-port in) (close-port out))
      (if (eof-object? line) "" line))))

(do ((index 0 (+ index 1))) ((= index 6000))
  (let ((text (vector-ref texts (modulo index 4))))
    (unless (string=? (round-trip text (= (modulo index 3) 0)) text) (error "wrong text" index))
    (when (= (modulo index 1000) 0) (write index kept))))

(display (get-output-string kept)) ; expect: 010002000300040005000
