;; Leaving a callback from C runs the thunks of `dynamic-wind` as leaving any procedure does.
(import (scheme base) (scheme process-context) (scheme write) (smelt foreign) (srfi 4))

(define qsort (foreign-procedure "qsort" (s32vector size_t size_t pointer) void))
(define (in-callback thunk)
  (qsort (s32vector 2 1) 2 4 (foreign-callback (lambda (left right) (thunk) 0) (pointer pointer) int)))
(define (show word) (display word) (newline))
(define (noting word thunk) (dynamic-wind (lambda () #f) thunk (lambda () (show word))))

(guard (object (#t (show object)))
  (noting 'outer (lambda () (in-callback (lambda () (noting 'inner (lambda () (raise 'first))))))))
; expect: inner
; expect: outer
; expect: first

(guard (object (#t (show object)))
  (in-callback
   (lambda ()
     (noting 'still-run
             (lambda ()
               (dynamic-wind (lambda () #f) (lambda () (raise 'first)) (lambda () (raise 'second))))))))
; expect: still-run
; expect: second

;; A jump within the callback stays inside the extent around it.
(noting 'outer
        (lambda ()
          (in-callback (lambda () (call/cc (lambda (leave) (noting 'inner (lambda () (leave 0)))))))
          (show 'returned)))
; expect: inner
; expect: returned
; expect: outer

(noting 'outer (lambda () (in-callback (lambda () (noting 'inner (lambda () (exit 3)))))))
; expect: inner
; expect: outer
; status: 3
