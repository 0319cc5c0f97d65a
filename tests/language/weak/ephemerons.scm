(import (scheme base) (scheme write) (scheme ephemeron) (smelt weak))
(include "../syntax/support/show.scm")

(define (parts ephemeron)
  (let* ((key (ephemeron-key ephemeron)) (datum (ephemeron-datum ephemeron)))
    (list key datum (ephemeron-broken? ephemeron))))

;; Each kind of key lasts until the barrier and no longer, although the datum refers to it.
(define-record-type point (make-point x y) point? (x point-x) (y point-y))
(define-record-type wrapper (wrap inner) wrapper? (inner unwrap))
(define (lifetime key)
  (let ((ephemeron (make-ephemeron key (list 'datum key))))
    (collect-garbage)
    (let ((held? (eq? (ephemeron-key ephemeron) (cadr (ephemeron-datum ephemeron)))))
      (reference-barrier key)
      (collect-garbage)
      (and held? (equal? (parts ephemeron) '(#f #f #t))))))
(define size (string-length (symbol->string 'abc)))
(show (lifetime (cons 1 2)) (lifetime (make-string size)) (lifetime (make-point 1.5 2.5))
      (lifetime (wrap (list 1))) (lifetime (make-vector size 1.5)) (lifetime (make-vector 300000 0))
      (lifetime (let ((count 0)) (lambda () (set! count (+ count 1)))))
      (lifetime (string->symbol (make-string 9 #\q))) (lifetime (make-ephemeron 1 2)))
; expect: (#t #t #t #t #t #t #t #t #t)

;; A key within a record is not copied, and the record keeps it.
(let* ((outer (wrap (make-point 1 2))) (ephemeron (make-ephemeron (unwrap outer) 'kept)))
  (collect-garbage)
  (show (parts ephemeron))
  (reference-barrier outer))
; expect: ((#<point x: 1 y: 2> kept #f))

;; Numbers and other values without an identity never die.
(let ((all (map (lambda (key) (make-ephemeron key (list 'datum)))
                (list 1 (expt 10 (* size 7)) (* size 1e300) #f #\a))))
  (collect-garbage)
  (show (map ephemeron-key all) (map ephemeron-broken? all) (ephemeron-datum (cadr all))))
; expect: ((1 1000000000000000000000 3.0e+300 #f #\a) (#f #f #f #f #f) (datum))

;; A freed symbol's number goes to another symbol, which must not become the key.
(let ((ephemeron (make-ephemeron (string->symbol (make-string 5 #\y)) 1)))
  (collect-garbage)
  (let ((other (string->symbol (make-string 5 #\z)))) (show other (parts ephemeron))))
; expect: (zzzzz (#f #f #t))

;; The test stays in its loop, and a collection that nobody asked for breaks the ephemeron.
(define garbage #f)
(let ((ephemeron (make-ephemeron (list 1) 2)))
  (do () ((ephemeron-broken? ephemeron)) (set! garbage (make-vector 50 garbage)))
  (set! garbage #f)
  (show (parts ephemeron)))
; expect: ((#f #f #t))

(let ((ephemeron (make-ephemeron 1 2)))
  (show ephemeron (ephemeron? ephemeron) (ephemeron? '(1 . 2)) (equal? ephemeron ephemeron)
        (equal? ephemeron (make-ephemeron 1 2)) (and (reference-barrier 1) #t)))
; expect: (#<ephemeron> #t #f #t #f #t)
(show-error (ephemeron-key (weak-cons 1 2)))
; expect: ephemeron-key: argument 1 must be an ephemeron, got #<weak-pair>

;; The cdr of a weak pair is strong.
(let* ((head (list 1)) (pair (weak-cons (list 0) (list 2))))
  (collect-garbage)
  (show (weak-car pair) (weak-car pair 'gone) (weak-pair-broken? pair) (weak-cdr pair))
  (weak-set-car! pair head)
  (weak-set-cdr! pair 3)
  (collect-garbage)
  (show (eq? (weak-car pair) head) (weak-pair-broken? pair) (weak-cdr pair) (weak-pair? pair)
        (pair? pair) (weak-car (weak-cons #f 1) 'gone)))
; expect: (#f gone #t (2))
; expect: (#t #f 3 #t #f #f)
(show-error (weak-car '(1)))
; expect: weak-car: argument 1 must be a weak pair, got (1)
