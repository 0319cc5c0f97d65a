;; What depends only on data that never changes is done while compiling.
(import (scheme base) (scheme case-lambda) (only (srfi 1) fold) (support tools))

;; The program changes pairs and vectors elsewhere, through the same library procedures.
(define counts (opaque (list (cons 'seen 0))))
(set-cdr! (assq 'seen counts) 1)
(set-car! (memq 'b (opaque (list 'a 'b))) 'c)
(vector-set! (opaque (vector 0)) 0 1)

(define add +)
(define (by-alias x) (add x 1 2))
(run by-alias 4) ; expect: 7
; ir after partial in by-alias lacks: call|cons

(define-record-type ring (make-ring add multiply) ring? (add ring-add) (multiply ring-multiply))
(define integers (make-ring + *))
(define (by-record x) ((ring-add integers) ((ring-multiply integers) x 3) x 7))
(run by-record 4) ; expect: 23
; ir after partial in by-record lacks: call|record-ref

(define operators (map cons '(subtract multiply) (list - *)))
(define (by-table x) ((cdr (assq 'multiply operators)) x x))
(run by-table 4) ; expect: 16
; ir after partial in by-table lacks: call|car|loop

(define (total . terms) (fold + 0 terms))
(define (by-rest x) (total x 1 x))
(run by-rest 4) ; expect: 9
; ir after partial in by-rest lacks: call|cons|loop

(define (product . factors) (if (null? factors) 1 (* (car factors) (apply product (cdr factors)))))
(define (by-variadic-recursion x) (product x x 2))
(run by-variadic-recursion 4) ; expect: 32
; ir after partial in by-variadic-recursion lacks: call|cons

(define (evaluate formula x)
  (cond ((number? formula) formula)
        ((symbol? formula) x)
        (else (apply (if (eq? (car formula) '+) + *)
                     (map (lambda (part) (evaluate part x)) (cdr formula))))))
(define (by-interpreter x) (evaluate '(+ (* x 3) x 7) x))
(run by-interpreter 4) ; expect: 23
; ir after partial in by-interpreter lacks: call|car|cons

(define weights #(3 1 2))
(define sizes '(1 2 4))
(define (by-index x)
  (do ((index 0 (+ index 1)) (sum 0 (+ sum (* x (vector-ref weights index) (list-ref sizes index)))))
      ((= index (length sizes)) sum)))
(run by-index 4) ; expect: 52
; ir after partial in by-index lacks: length|vector-ref|loop

;; A search for a key that is not known becomes tests of the key.
(define (vowel? letter) (and (memv letter '(#\a #\e #\i #\o #\u)) #t))
(run vowel? #\o) ; expect: #t
(run vowel? #\z) ; expect: #f
; ir in vowel? has: switch
; ir in vowel? lacks: car

(define (read-word bytes size)
  (do ((index 0 (+ index 1)) (word 0 (+ (* word 256) (bytevector-u8-ref bytes index))))
      ((= index size) word)))
(define (by-count bytes) (read-word bytes 3))
(run by-count (bytevector 1 2 3)) ; expect: 66051
; ir after partial in by-count has 3: bytevector-u8-ref

(define factor (make-parameter 3))
(define (by-parameter x) (* x (factor)))
(run by-parameter 4) ; expect: 12
; ir after partial in by-parameter has: %\* x\.\d+ '3

;; Near misses: data that is changed, however far from where it is read.
(define settings (list (cons 'factor 2)))
(define (by-changed-entry x) (* x (cdr (assq 'factor settings))))
(set-cdr! (assq 'factor settings) 5)
(run by-changed-entry 4) ; expect: 20
; ir after partial in by-changed-entry has: cdr

(define literal '(1 (2 3)))
(define (by-changed-literal x) (+ x (car (cdr (cadr literal)))))
(define (last-pair-of list) (if (null? (cdr list)) list (last-pair-of (cdr list))))
(set-car! (last-pair-of (car (last-pair-of literal))) 10)
(run by-changed-literal 4) ; expect: 14

(define lost (vector 1 2))
(define (by-lost-vector x) (+ x (vector-ref lost 1)))
(vector-fill! (opaque lost) 6)
(run by-lost-vector 4) ; expect: 10

(define-record-type holder (hold contents) holder? (contents held))
(define inner (list 1))
(define (by-held-list x) (+ x (car inner)))
(run (lambda (holder) (set-car! (held holder) 7) 'changed) (hold inner)) ; expect: changed
(run by-held-list 4) ; expect: 11

(define (first-doubled . items) (set-car! items (* 2 (car items))) (car items))
(define (by-changed-rest x) (first-doubled x 1))
(run by-changed-rest 4) ; expect: 8

(define offset (make-parameter 1))
(define (by-bound-parameter x) (+ x (offset)))
(parameterize ((offset 5)) (run by-bound-parameter 4)) ; expect: 9
; ir in by-bound-parameter has: parameter-value

;; Near misses: a loop whose end is not known, one that is too long, and one that has no end.
(define (by-unknown-end x) (do ((index 0 (+ index 1)) (sum 0 (+ sum (car sizes)))) ((= index x) sum)))
(run by-unknown-end 4) ; expect: 4
; ir after partial in by-unknown-end has: loop

(define (by-long-loop x) (do ((index 0 (+ index 1)) (sum 0 (+ sum x))) ((= index 1000) sum)))
(run by-long-loop 4) ; expect: 4000
; ir after partial in by-long-loop has: loop

(define (by-circle x) (let loop ((rest '#0=(1 2 . #0#)) (x x)) (if (< x 0) x (loop (cdr rest) (- x (car rest))))))
(run by-circle 4) ; expect: -2

;; A tail of a literal is still that tail.
(define letters '(a b c))
(define (is-tail? list) (eq? list (cdr letters)))
(run is-tail? (cdr (opaque letters))) ; expect: #t

;; A store into such a tail is seen by code that walks the whole list.
(define numbers '(1 2 3))
(define (all-numbers?)
  (let loop ((rest numbers)) (or (null? rest) (and (number? (car rest)) (loop (cdr rest))))))
(define (spoil-numbers!) (set-car! (cdr numbers) "two") 'changed)
(run all-numbers?) ; expect: #t
(run spoil-numbers!) ; expect: changed
(run all-numbers?) ; expect: #f
; ir in spoil-numbers! has: set-car! '\(2 3\)

;; A string is read while compiling, but not where the result could have any size.
(define names '("abc" "#e1e100000000"))
(define (by-string x) (if (string=? (car names) "abc") (string-ref (car names) 1) x))
(run by-string 4) ; expect: #\b
; ir after partial in by-string lacks: string-ref|string=
(define (by-huge-numeral x) (if (> x 5) (string->number (cadr names)) x))
(run by-huge-numeral 4) ; expect: 4
; ir in by-huge-numeral has: string->number

;; A vector that is made from a known list is known too, unless it changes.
(define operations (list->vector (list + *)))
(define (by-converted x) ((vector-ref operations 1) x x))
(run by-converted 4) ; expect: 16
; ir after partial in by-converted lacks: call|vector-ref
(define slots (list->vector '(1 2)))
(define (by-changed-converted x) (+ x (vector-ref slots 1)))
(vector-set! slots 1 5)
(run by-changed-converted 4) ; expect: 9

;; A variadic recursion is unrolled even if only `apply` ever reads its rest list.
(define (greatest first . rest)
  (if (null? rest) first (let ((other (apply greatest rest))) (if (> first other) first other))))
(define (greatest-of-four a b c d) (greatest a b c d))
(run greatest-of-four 1 4 3 2) ; expect: 4
; ir in greatest-of-four lacks: \(call|cons

;; Near miss: the number of arguments is not known.
(define (greatest-of-list a rest) (apply greatest a rest))
(run greatest-of-list 1 '(4 3)) ; expect: 4
; ir in greatest-of-list has: \(call
