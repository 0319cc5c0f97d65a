(import (scheme base) (scheme write) (srfi 2) (srfi 8) (srfi 9) (srfi 11) (srfi 26) (scheme stream)
        (srfi 64) (scheme box) (srfi 145))
(include "../syntax/support/show.scm")

(define cell (box 0))
(define (tick!) (set-box! cell (+ (unbox cell) 1)) (unbox cell))
(show (and-let* ((x 2) ((even? x)) x (y (* x x))) (+ x y)) (and-let* ((x #f)) 1) (and-let* ())
      (receive (x . rest) (values 1 2 3) rest) ((cut list 1 <> 3 <...>) 2 4 5) (assume 7))
; expect: (6 #f #t (2 3) (1 2 3 4 5) 7)
(show (map (cute list (tick!) <>) '(a b)) (map (cut list (tick!) <>) '(a)))
; expect: (((1 a) (1 b)) ((2 a)))
(show-error (assume (odd? 2) "parity"))
; expect: assume: this does not hold: (odd? 2) "parity"

(define fibonacci (stream-cons 0 (stream-cons 1 (stream-map + fibonacci (stream-cdr fibonacci)))))
(show (stream->list 8 fibonacci) (stream-length (stream (car '()) (car '())))
      (stream->list (stream-of (cons x y) (x in (stream-range 0 3)) (y in (stream-range 0 x))))
      (stream-match (stream 1 2 3) ((x) 'one) ((x y . _) (> x y) 'down) ((_ y . rest) y))
      (stream-ref (stream-filter (lambda (n) (> n 500)) (stream-from 0)) 1))
; expect: ((0 1 1 2 3 5 8 13) 2 ((1 . 0) (2 . 0) (2 . 1)) 2 502)
(show-error (stream-car '(1)))
; expect: stream-car: argument 1 must be a stream that is not empty, got (1)

(test-begin "suite" 7)
; expect: Testing suite
(test-equal '(1) (list 1))
(test-approximate 1 1.01 0.1)
(test-error error-object? (car '()))
(test-expect-fail 1)
(test-assert (car '()))
(test-skip "group")
(test-group "group" (test-assert #f))
(test-group-with-cleanup "files" (define name 'log) (test-eq 'log name) (show name))
; expect: (log)
;; The place of a failure depends on how this file was named, and 64-failures.scm tests it.
(test-runner-on-test-begin! (test-runner-current)
                            (lambda (runner) (test-result-remove runner 'source-file)))
(test-eqv "sum" 5 (+ 2 2))
; status: 1
; expect: FAIL sum
; expect:   source-form: (test-eqv 5 (+ 2 2))
; expect:   expected-value: 5
; expect:   actual-value: 4
(test-end "suite")
; expect: # of expected passes 4
; expect: # of expected failures 1
; expect: # of unexpected failures 1
; expect: # of skipped tests 1
(show (test-runner-fail-count (test-runner-current))) ; expect: (1)
(test-group "next" (show (test-runner-fail-count (test-runner-current))))
; expect: Testing next
; expect: (0)
; expect: # of expected passes 0
(test-runner-current #f)
(show-error (test-assert #t))
; expect: test-assert: there is no test runner; call test-begin first

(let ((runner (test-runner-null)))
  (test-runner-on-group-begin! runner (lambda (runner . _) (show (test-runner-test-name runner))))
  (parameterize ((test-runner-current runner)) (test-begin "named") (test-end))) ; expect: ("named")
