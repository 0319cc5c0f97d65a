;; In a file with no import, only the forms after one that takes a continuation check their turn.
(define before (read (open-input-string "1")))
(write before)
(define again #f)
(write (call/cc (lambda (k) (set! again k) 2)))
(again 3)
(write before) ; expect: 1231
; ir has 2: store @forms-started
; ir lacks: before\.\d+ :early
