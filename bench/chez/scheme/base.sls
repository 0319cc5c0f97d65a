;; The libraries in this folder give Chez Scheme the part of R7RS that benchmarks need. They are not
;; a reference for conformance.
(library (scheme base)
  (export * + - ... / < <= = => > >= _ abs and append apply assoc assq assv begin binary-port?
          boolean=? boolean? bytevector bytevector-append bytevector-copy bytevector-copy!
          bytevector-length bytevector-u8-ref bytevector-u8-set! bytevector? caar cadr
          call-with-current-continuation call-with-port call-with-values call/cc car case cdar
          cddr cdr ceiling char->integer char-ready? char<=? char<? char=? char>=? char>? char?
          close-input-port close-output-port close-port complex? cond cons current-error-port
          current-input-port current-output-port define define-record-type define-syntax
          define-values denominator do dynamic-wind else eof-object eof-object? eq? equal? eqv?
          error error-object-irritants error-object-message error-object? even? exact
          exact-integer-sqrt exact-integer? exact? expt floor floor-quotient floor-remainder
          flush-output-port for-each gcd get-output-string guard if inexact inexact? input-port?
          integer->char integer? lambda lcm length let let* let*-values let-syntax let-values
          letrec letrec* letrec-syntax list list->string list->vector list-copy list-ref
          list-set! list-tail list? make-bytevector make-list make-parameter make-string
          make-vector map max member memq memv min modulo negative? newline not null?
          number->string number? numerator odd? open-input-string open-output-string or
          output-port? pair? parameterize peek-char port? positive? procedure? quasiquote quote
          quotient raise raise-continuable rational? rationalize read-char read-line real?
          remainder reverse round set! set-car! set-cdr! square string string->list
          string->number string->symbol string->utf8 string-append string-copy string-copy!
          string-fill! string-for-each string-length string-map string-ref string-set! string<=?
          string<? string=? string>=? string>? string? substring symbol->string symbol=? symbol?
          syntax-rules textual-port? truncate truncate-quotient truncate-remainder unless
          unquote unquote-splicing utf8->string values vector vector->list
          (rename (append-vectors vector-append))
          vector-copy vector-copy! vector-fill! vector-for-each vector-length vector-map
          vector-ref vector-set! vector? when with-exception-handler write-char write-string
          zero? get-output-bytevector include open-input-bytevector open-output-bytevector
          read-string (rename (get-u8 read-u8)) write-u8)
  (import (except (chezscheme) define-record-type string-copy string-copy! bytevector-copy
            bytevector-copy! vector-copy error member assoc)
          (prefix (chezscheme) chez:))

  (define-syntax define-record-type
    (lambda (form)
      (syntax-case form ()
        ((_ type (make arg ...) pred (field get . set) ...)
         (with-syntax
             (((spec ...) (map (lambda (f g s)
                                 (syntax-case s ()
                                   (() #`(immutable #,f #,g))
                                   ((s) #`(mutable #,f #,g s))))
                               #'(field ...) #'(get ...) #'(set ...)))
              ((init ...) (map (lambda (f)
                                 (if (exists (lambda (a) (bound-identifier=? a f)) #'(arg ...)) f #f))
                               #'(field ...))))
           #'(begin
               (chez:define-record-type (type raw pred) (fields spec ...) (sealed #t) (nongenerative))
               (define (make arg ...) (raw init ...))))))))

  ;; NAME takes an optional start and end after its leading arguments.
  (define-syntax define-ranged
    (syntax-rules ()
      ((_ (name arg ... (start end size)) body ...)
       (define name
         (case-lambda ((arg ...) (name arg ... 0 size))
                      ((arg ... start) (name arg ... start size))
                      ((arg ... start end) body ...))))))

  (define-ranged (string-copy s (i j (string-length s))) (substring s i j))
  (define-ranged (string-copy! to at s (i j (string-length s))) (chez:string-copy! s i to at (- j i)))
  (define-ranged (bytevector-copy! to at b (i j (bytevector-length b)))
    (chez:bytevector-copy! b i to at (- j i)))
  (define-ranged (bytevector-copy b (i j (bytevector-length b)))
    (let ((to (make-bytevector (- j i)))) (bytevector-copy! to 0 b i j) to))
  (define-ranged (vector-copy! to at v (i j (vector-length v)))
    (if (<= at i)
        (do ((k i (+ k 1))) ((= k j)) (vector-set! to (+ at (- k i)) (vector-ref v k)))
        (do ((k (- j 1) (- k 1))) ((< k i)) (vector-set! to (+ at (- k i)) (vector-ref v k)))))
  (define-ranged (vector-copy v (i j (vector-length v)))
    (if (= (- j i) (vector-length v))
        (chez:vector-copy v)
        (let ((to (make-vector (- j i)))) (vector-copy! to 0 v i j) to)))

  (define-syntax define-append
    (syntax-rules ()
      ((_ name make size copy!)
       (define (name . parts)
         (let ((to (make (fold-left (lambda (sum part) (fx+ sum (size part))) 0 parts))))
           (fold-left (lambda (at part) (copy! to at part) (fx+ at (size part))) 0 parts)
           to)))))

  (define-append bytevector-append make-bytevector bytevector-length bytevector-copy!)
  (define-append append-vectors make-vector vector-length vector-copy!)

  (define string-map
    (case-lambda
      ((f s) (do ((to (make-string (string-length s))) (k 0 (fx+ k 1)))
                 ((fx= k (string-length s)) to)
               (string-set! to k (f (string-ref s k)))))
      ((f . ss) (list->string (apply map f (map string->list ss))))))

  (define extractors (make-ephemeron-eq-hashtable))
  (define (open-output-bytevector)
    (let-values (((port extract) (open-bytevector-output-port)))
      (hashtable-set! extractors port extract)
      port))
  (define (get-output-bytevector port) ((hashtable-ref extractors port #f)))
  (define (open-input-bytevector bytes) (open-bytevector-input-port bytes))
  (define (write-u8 byte port) (put-u8 port byte))
  (define (read-string count port) (get-string-n port count))
  (define (list-set! l k x) (set-car! (list-tail l k) x))
  (define (square x) (* x x))
  (define (exact-integer? x) (or (fixnum? x) (bignum? x)))
  (define (floor-quotient a b) (quotient (- a (modulo a b)) b))
  (define (floor-remainder a b) (modulo a b))
  (define (truncate-quotient a b) (quotient a b))
  (define (truncate-remainder a b) (remainder a b))
  (define (error message . irritants) (apply chez:error #f message irritants))
  (define (error-object? x) (message-condition? x))
  (define (error-object-message x) (condition-message x))
  (define (error-object-irritants x) (if (irritants-condition? x) (condition-irritants x) '()))
  (define member
    (case-lambda ((x l) (chez:member x l)) ((x l same?) (memp (lambda (y) (same? x y)) l))))
  (define assoc
    (case-lambda ((x l) (chez:assoc x l)) ((x l same?) (assp (lambda (y) (same? x y)) l))))
  (define read-line (case-lambda (() (get-line (current-input-port))) ((p) (get-line p))))
  (define write-string
    (case-lambda ((s) (put-string (current-output-port) s)) ((s p) (put-string p s)))))
