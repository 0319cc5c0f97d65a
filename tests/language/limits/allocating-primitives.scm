;; Nothing can collect inside a primitive, so each must make little garbage, or have it collected soon.
; environment: SMELT_HEAP_MAX=8M
; except: stress
;; Collecting at every step would take minutes.
(import (scheme base) (scheme read) (scheme write) (srfi 69))

(define (show object) (write object) (newline))

;; A built program stores these fields unboxed.
(define-record-type box (make-box a b c name d e f g) box? (a a set-a!) (b b) (c c) (name name) (d d) (e e) (f f) (g g))
(define one (make-box 0.5 1e300 2. '(one) 3. 4. 5. 1e-300))
(set-a! one (+ (a one) (b one) (c one) (d one) (e one) (f one) (g one)))
(show one) ; expect: #<box a: 1.0e+300 b: 1.0e+300 c: 2.0 name: (one) d: 3.0 e: 4.0 f: 5.0 g: 1.0e-300>
(let ((port (open-output-string)))
  (write (make-list 15000 one) port)
  (show (string-length (get-output-string port)))) ; expect: 1245001

(define text (make-string 5000 #\a))
(define numbers (make-list 5000 1))
(define written (let ((port (open-output-string))) (write numbers port) (get-output-string port)))
(define latest #f)
(define-syntax on-the-way-down
  (syntax-rules ()
    ((_ expression)
     (show (let descend ((depth 500))
             (if (= depth 0) 0 (begin (set! latest expression) (+ (descend (- depth 1)) (if latest 1 0)))))))))
(on-the-way-down (string->list text)) ; expect: 500
(on-the-way-down (read (open-input-string written))) ; expect: 500
(on-the-way-down (call-with-values (lambda () (apply values numbers)) vector)) ; expect: 500

;; These symbols are freed, and made again under other numbers.
(define (symbol-hashes index)
  (let ((symbol (string->symbol (number->string index))))
    (list (hash symbol) (hash-by-identity symbol) (hash (vector (list symbol))))))
(define early (map symbol-hashes '(1 2 3)))
(do ((index 4 (+ index 1))) ((= index 50000)) (set! latest (symbol-hashes index)))
(show (and latest (equal? early (reverse (map symbol-hashes '(3 2 1)))))) ; expect: #t
