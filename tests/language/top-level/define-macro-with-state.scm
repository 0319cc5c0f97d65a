;; A macro that shares a variable with the program sees it as it is where the macro is used.
(define names '())
(define-macro (note name) (set! names (cons name names)) `',(later name))
(define (later name) (list name (length names)))
(set! names '(first))
(define one (note second))
(define-macro (call-it) (list later ''x))
(write (list one names (call-it))) ; expect: ((second 2) (second first) (x 2))
