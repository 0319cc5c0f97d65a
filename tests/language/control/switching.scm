;; Captures and throws take short cuts when the C stack holds only one call. These do the same as
;; the others.
; environment: SMELT_HEAP_MAX=8M
; also: clang
(import (scheme base) (scheme write))

(define (show object) (write object) (newline))

;; Two coroutines that never return, so only their switches can start a collection.
(define other #f)
(define (switch item) (call/cc (lambda (k) (let ((next other)) (set! other k) (next item)))))
(define (play rounds)
  (call/cc
   (lambda (finish)
     (set! other (lambda (item) (let echo ((item item)) (echo (switch (+ item 1))))))
     (let loop ((count 0) (half 0.0))
       (if (= count rounds)
           (finish (list count half))
           (loop (call/cc (lambda (k) (let ((next other)) (set! other k) (next count))))
                 (+ half 0.5)))))))
(show (play 100000)) ; expect: (100000 50000.0)

;; Each return to a capture finds the frames and the parameters as they were.
(define level (make-parameter 0))
(define choices '())
(define (fail) (let ((k (car choices))) (set! choices (cdr choices)) (k #f)))
(define (choose a b) (if (call/cc (lambda (k) (set! choices (cons k choices)) #t)) a b))
(define (bits count)
  (if (= count 0)
      '()
      (let ((bit (parameterize ((level count)) (* (choose 0 1) (level)))))
        (cons (+ bit (level)) (bits (- count 1))))))
(define found '())
(when (choose #t #f)
  (let ((next (bits 2)))
    (set! found (cons next found))
    (fail)))
(show found) ; expect: ((2 1) (2 0) (0 1) (0 0))

;; Several results, and a receiver that cannot be called.
(define (after-a-capture thunk) (choose 0 0) (thunk))
(show (after-a-capture
       (lambda ()
         (call-with-values (lambda () (call/cc (lambda (k) (set! other k) (other 1 2)))) list))))
; expect: (1 2)
(show (guard (condition (#t (error-object? condition)))
        (after-a-capture (lambda () (list (call/cc found))))))
; expect: #t
