;; A textbook name still matches a literal that is unbound in the macro's library.
(define (run form) (eval form (interaction-environment)))
(run '(define-library (words)
        (export word)
        (import (scheme base) (only (srfi 1) last))
        (begin
          (define-syntax word
            (syntax-rules (count time last)
              ((_ count) 'count) ((_ time) 'time) ((_ last) 'last) ((_ name) 'other))))))
(run '(import (words)))
(write (run '(list (word count) (word time) (word last) (word first) (let ((count 1)) (word count)))))
; expect: (count time last other other)
