;; A record type in a body is distinct at each `eval`, and its memory is not kept for ever.
; environment: SMELT_HEAP_MAX=16M
; except: stress
; except: unoptimized
;; It is too slow under stress, and its work is all in `eval`, however it is built.
(import (scheme base) (scheme eval) (scheme write))
(define base (environment '(scheme base)))
(define (make) (eval '(let () (define-record-type p (make) p?) (cons (make) p?)) base))
(let ((a (make)) (b (make)))
  (write (list ((cdr a) (car a)) ((cdr a) (car b))))) ; expect: (#t #f)
(newline)
(define fields
  (do ((i 0 (+ i 1)) (all '() (cons (list (string->symbol (number->string i))) all)))
      ((= i 1000) all)))
(do ((i 0 (+ i 1))) ((= i 2500)) (eval `(let () (define-record-type p #f #f ,@fields) 1) base))
(display "done") ; expect: done
