;; Code with no loop and no recursion can make more garbage than the memory holds.
; environment: SMELT_HEAP_MAX=16M
; except: stress
;; Under stress, the interpreter would collect at each of two million calls.
(import (scheme base) (scheme write))

(define-syntax eight-times
  (syntax-rules () ((_ form) (begin form form form form form form form form))))

(define total 0)
(define (large size) (set! total (+ total (string-length (make-string size #\a)))))
(define (several size) (eight-times (large size)))
(eight-times (several 1000000))
(write total) ; expect: 64000000
(newline)

(define latest #f)
(define (small x) (set! latest (list x x x x)))
(define (level-1 x) (eight-times (small x)))
(define (level-2 x) (eight-times (level-1 x)))
(define (level-3 x) (eight-times (level-2 x)))
(define (level-4 x) (eight-times (level-3 x)))
(define (level-5 x) (eight-times (level-4 x)))
(define (level-6 x) (eight-times (level-5 x)))
(define (level-7 x) (eight-times (level-6 x)))
(level-7 (list total))
(write latest) ; expect: ((64000000) (64000000) (64000000) (64000000))
(newline)

(define text (make-string 500000 #\a))
(define (dropped-port)
  (let ((port (open-output-string)))
    (write-string text port)
    (write-char #\newline port)
    (set! total (+ total 1))))
(eight-times (eight-times (dropped-port)))
(write total) ; expect: 64000064
(newline)

;; A loop that only writes to ports needs the room that the vectors held.
(define ports (map (lambda (ignored) (open-output-string)) (make-list 16 #f)))
(do ((count 0 (+ count 1))) ((= count 100)) (set! latest (cons (make-vector 13000 0) latest)))
(write (length latest)) ; expect: 104
(newline)
(set! latest #f)
(for-each (lambda (port) (write-string text port)) ports)
(write (string-length (get-output-string (car ports)))) ; expect: 500000
