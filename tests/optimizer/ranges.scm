;; The ranges of integers. Every loop here makes a call, so that none gets a fast copy from `nests`.
;; A bounds check that stays is `index_is_within` in the C. In the IR, an access whose check has gone
;; is marked `:proven` with a number from 128 to 255.
(import (scheme base) (srfi 4) (support tools))

(define see (opaque (lambda (object) object)))
(define (failure thunk) (guard (error (#t (error-object-message error))) (thunk)))
(define-syntax fails
  (syntax-rules ()
    ((_ procedure argument ...) (show (failure (lambda () ((opaque procedure) argument ...)))))))

;; An index may be offset from a counter whose limit is offset from the length.
(define (rises v)
  (do ((i 0 (+ i 1))
       (all '() (cons (see (- (vector-ref v (+ i 1)) (vector-ref v i))) all)))
      ((>= i (- (vector-length v) 1)) all)))
(run rises #(1 3 7)) ; expect: (4 2)
(run rises #()) ; expect: ()
; ir in rises has 2: vector-ref .*:proven 1[23]\d
; ir in rises lacks: %\+

;; Near misses: one step too far, and a test for equality that the empty vector starts beyond.
(define (one-too-far v)
  (do ((i 0 (+ i 1))) ((>= i (vector-length v))) (see (vector-ref v (+ i 1)))))
(fails one-too-far #(1 2)) ; expect: "vector-ref: argument 2 must be an index in range, got"
(define (starts-beyond v)
  (do ((i 0 (+ i 1))) ((= i (- (vector-length v) 1))) (see (vector-ref v i))))
(fails starts-beyond #()) ; expect: "vector-ref: argument 2 must be an index in range, got"

;; A counter that goes by ones cannot pass the length that it stops at.
(define (pairs s)
  (do ((i 0 (+ i 1))
       (count 0 (do ((j (+ i 1) (+ j 1))
                     (count count (if (see (char=? (string-ref s i) (string-ref s j)))
                                      (+ count 1)
                                      count)))
                    ((= j (string-length s)) count))))
      ((= i (string-length s)) count)))
(run pairs "abaa") ; expect: 3
; ir in pairs has: string-ref
; ir in pairs lacks: string-ref (?!.*:proven 1[23]\d)

;; Near misses: a step of two, the length of another object, and an object that the loop replaces.
(define (by-twos v) (do ((i 0 (+ i 2))) ((= i (vector-length v))) (see (vector-ref v i))))
(fails by-twos #(1 2 3)) ; expect: "vector-ref: argument 2 must be an index in range, got"
(define (other a b) (do ((i 0 (+ i 1))) ((= i (vector-length a))) (see (vector-ref b i))))
(fails other #(1 2) #(1)) ; expect: "vector-ref: argument 2 must be an index in range, got"
(define (shrinking v)
  (do ((i 0 (+ i 1)) (v v (see (vector 1)))) ((= i (vector-length v))) (see (vector-ref v i)))
  (do ((i 0 (+ i 1)) (v v (see (vector)))) ((= i (vector-length v))) (see (vector-ref v i))))
(fails shrinking #(1 2 3)) ; expect: "vector-ref: argument 2 must be an index in range, got"

;; Downwards, from both ends at once, and modulo the length.
(define (backwards v)
  (do ((i (- (f64vector-length v) 1) (- i 1)) (all '() (cons (see (f64vector-ref v i)) all)))
      ((negative? i) all)))
(run backwards (f64vector 1.0 2.0)) ; expect: (1.0 2.0)
; ir in backwards has: f64vector-ref .*:proven 1[23]\d
(define (palindromic s)
  (let loop ((i 0) (j (- (string-length s) 1)))
    (or (>= i j)
        (and (see (char=? (string-ref s i) (string-ref s j))) (loop (+ i 1) (- j 1))))))
(run palindromic "level") ; expect: #t
; ir in palindromic has 2: string-ref .*:proven 1[23]\d
(define (bucket v c) (vector-ref v (modulo (char->integer c) (vector-length v))))
(run bucket #(even odd) #\a) ; expect: odd
; ir in bucket has: vector-ref .*:proven 1[23]\d

;; Near misses: starting at the length, going below zero, and a remainder that is negative.
(define (from-length v) (do ((i (vector-length v) (- i 1))) ((< i 0)) (see (vector-ref v i))))
(fails from-length #(1)) ; expect: "vector-ref: argument 2 must be an index in range, got"
(define (below-zero v)
  (do ((i (- (vector-length v) 1) (- i 1))) ((< i -1)) (see (vector-ref v i))))
(fails below-zero #(1)) ; expect: "vector-ref: argument 2 must be an index in range, got"
(define (negative-bucket v c) (vector-ref v (remainder (- (char->integer c) 100) (vector-length v))))
(fails negative-bucket #(1 2) #\a) ; expect: "vector-ref: argument 2 must be an index in range, got"

;; The size that a vector was made with is its length, whatever else is known of it.
(define (numbered n)
  (let ((v (make-vector n 0)))
    (do ((i 0 (+ i 1))) ((= i n) v) (vector-set! v i (see i)))))
(run numbered 3) ; expect: #(0 1 2)
; ir in numbered has: vector-set! .*:proven 1[23]\d
; ir in numbered lacks: %\+

;; An access that has passed shows that another will, and that its index is small.
(define (swap-with-next! v i)
  (let ((here (vector-ref v i)) (next (vector-ref v (+ i 1))))
    (vector-set! v i next)
    (vector-set! v (+ i 1) here)
    v))
(run swap-with-next! (vector 1 2 3) 1) ; expect: #(1 3 2)
(fails swap-with-next! (vector 1 2) 1) ; expect: "vector-ref: argument 2 must be an index in range, got"
; ir in swap-with-next! has 2: vector-set! .*:proven 1[23]\d
; ir in swap-with-next! lacks: fits\?

;; Near misses: numbers that pass the same tests without being exact integers.
(define (guarded v i) (and (not (< i 0)) (not (>= i (vector-length v))) (vector-ref v i)))
(run guarded #(a b) 1) ; expect: b
(fails guarded #(a b) 1/2) ; expect: "vector-ref: argument 2 must be an exact integer in range, got"
(define (up-to v limit)
  (unless (> limit (vector-length v))
    (do ((i 0 (+ i 1))) ((>= i limit)) (see (vector-ref v i)))))
(fails up-to #(a b) +nan.0) ; expect: "vector-ref: argument 2 must be an index in range, got"

;; Near misses: counters that leave the fixnums at either end.
(define (past-greatest) (do ((i 1152921504606846974 (+ i 1))) ((> i 1152921504606846975) i) (see i)))
(run past-greatest) ; expect: 1152921504606846976
(define (past-least) (do ((i -1152921504606846975 (- i 1))) ((< i -1152921504606846976) i) (see i)))
(run past-least) ; expect: -1152921504606846977

;; A test whose outcome is known goes, and one that only seems so stays.
(define (checked-again v)
  (do ((i 0 (+ i 1))) ((= i (vector-length v)) 'done)
    (see (if (< -1 i (vector-length v)) 'inside 'outside))))
(run checked-again #(1 2)) ; expect: done
; ir in checked-again lacks: outside
(define (last-of v)
  (do ((i 0 (+ i 1)) (all '() (cons (see (< (+ i 1) (vector-length v))) all)))
      ((= i (vector-length v)) all)))
(run last-of #(1 2)) ; expect: (#f #t)

;; Near miss: a variable that a call assigns between the test and the access.
(define (reassigned v)
  (let ((shrink! (see (lambda () (set! v (vector))))))
    (do ((i 0 (+ i 1))) ((>= i (vector-length v))) (shrink!) (see (vector-ref v i)))))
(fails reassigned #(1 2)) ; expect: "vector-ref: argument 2 must be an index in range, got"

;; Near miss: the test that would prove the second loop's access comes at the end of the first loop,
;; so the two must not be run in step on the strength of it.
(define (late-test v xs)
  (let outer ((k 0) (total 0))
    (let* ((doubled (let walk ((xs xs))
                      (cond ((pair? xs) (cons (* 2 (car xs)) (walk (cdr xs))))
                            ((< k (vector-length v)) '())
                            (else (error "too short")))))
           (last (do ((ys doubled (cdr ys)) (last #f (vector-ref v k))) ((null? ys) last))))
      (if (eq? last 'end) total (outer (+ k 1) (+ total 1))))))
(run late-test #(a end) '(1 2)) ; expect: 1
(fails late-test #(a) '(1 2)) ; expect: "too short"
