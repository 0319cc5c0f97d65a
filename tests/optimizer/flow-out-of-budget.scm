;; When flow analysis runs out of its budget it starts again, and knows nothing of what a call
;; returns. That must go for every result of a function that returns several.
(import (scheme base) (scheme write))

;; Defines `last`, and a `shift!` that does (set! last v999) (set! v999 v998) ... (set! v1 first).
;; The analysis needs a visit of the whole procedure for each step of that chain.
(define-syntax define-chain
  (lambda (form)
    (let loop ((count 1) (previous 'first) (definitions '()) (steps '()))
      (if (= count 1000)
          `(begin (define last 0) ,@definitions (define (shift!) (set! last ,previous) ,@steps))
          (let ((name (string->symbol (string-append "v" (number->string count)))))
            (loop (+ count 1) name
                  (cons `(define ,name 0) definitions)
                  (cons `(set! ,name ,previous) steps)))))))

(define first "text")
(define-chain)
(do ((trip 0 (+ trip 1))) ((= trip 1000)) (shift!))
(write last) ; expect: "text"
(newline)

(define (count-and-join tree)
  (if (pair? tree)
      (let-values (((left-count left-text) (count-and-join (car tree)))
                   ((right-count right-text) (count-and-join (cdr tree))))
        (values (+ left-count right-count) (string-append left-text right-text)))
      (values 1 tree)))

(let-values (((count text) (count-and-join '(("a" . "b") . "c"))))
  (write (list count (string-length text)))) ; expect: (3 3)
; ir in count-and-join has: \(return \S+ \S+\)
