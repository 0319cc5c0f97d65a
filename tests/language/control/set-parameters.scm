;; Calling a parameter with a value sets its current binding.
(import (scheme base) (scheme write) (scheme eval))

(define (show . objects) (write objects) (newline))

(define width (make-parameter 1 (lambda (x) (* 10 x))))
(width 2)
(show (width) (parameterize ((width 3)) (width 4) (width)) (width)) ; expect: (20 40 20)

;; A parameter that is not bound keeps its new value after another's binding has ended.
(define other (make-parameter 'old))
(parameterize ((width 5)) (other (list 'new)))
(show (other) (width)) ; expect: ((new) 20)

;; Nested bindings of other parameters share the binding that is set.
(show (parameterize ((width 1))
        (parameterize ((other 0)) (width 7))
        (parameterize ((width 2)) (width 8))
        (width)))
; expect: (70)

;; A continuation restores which binding is current, and not what it held.
(show (call/cc (lambda (leave) (width 6) (leave (width)))) (width)) ; expect: (60 60)
(let ((again #f) (seen '()))
  (parameterize ((other 0))
    (call/cc (lambda (k) (set! again k)))
    (other (+ (other) 1))
    (set! seen (cons (other) seen)))
  (if (< (length seen) 3) (again #f) (show seen (other))))
; expect: ((3 2 1) (new))

;; A loop reads the parameter afresh after each change.
(define (count-up limit)
  (do () ((>= (other) limit) (other)) (other (+ (other) 1))))
(other 0)
(show (count-up 5) (parameterize ((other 2)) (count-up 9)) (other)) ; expect: (5 9 5)

;; A converter that fails leaves the value alone.
(show (guard (e (#t (width))) (width 'wide))) ; expect: (60)

(eval `(,width 9) (environment '(scheme base)))
(show (width)) ; expect: (90)

(show (guard (e (#t (error-object-message e))) (width 1 2)))
; expect: ("a parameter takes one argument at most, got")

;; The current ports are set in the same way, and the procedures that default to them follow.
(let ((original (current-output-port)) (text (open-output-string)))
  (current-output-port text)
  (display "captured")
  (parameterize ((current-output-port original))
    (current-output-port (open-output-string))
    (display "lost"))
  (write 1)
  (current-output-port original)
  (show (get-output-string text)))
; expect: ("captured1")
(current-input-port (open-input-string "line"))
(show (vector-length (make-vector 100000)) (read-line)) ; expect: (100000 "line")
(show (guard (e (#t (error-object-message e))) (current-error-port 5)))
; expect: ("current-error-port: argument 1 must be an output port, got")
