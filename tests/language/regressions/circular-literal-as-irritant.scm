;; A list that ends in a circular literal can fail `length`, and so reach a handler.
(import (scheme base) (scheme process-context) (scheme write))
(define fs (cons (lambda () 'one) (cons (lambda () 'two) '#0=(0 . #0#))))
(write ((car (if (pair? (command-line)) fs (cdr fs)))))
(guard (e (#t (write ((car (car (error-object-irritants e))))))) (length fs))
; expect: oneone
