;; SRFI 171, transducers.
(define-library (srfi 171)
  (import (scheme base) (scheme case-lambda) (scheme write) (only (smelt primitives) %fail-argument)
          (smelt private checks) (smelt private reducing) (smelt private tables)
          (only (srfi 171 meta) ensure-reduced preserving-reduced))
  (export list-transduce vector-transduce string-transduce bytevector-u8-transduce port-transduce
          generator-transduce rcons reverse-rcons rany revery rcount
          tmap tfilter tremove tfilter-map treplace tdrop ttake tdrop-while ttake-while tconcatenate
          tappend-map tflatten tdelete-neighbor-duplicates tdelete-duplicates tsegment tpartition
          tadd-between tenumerate tlog)
  (begin
    ;;; Applying transducers

    (define-syntax transduce
      (syntax-rules ()
        ((_ operation position reduce transducer reducer seed source ...)
         (begin
           (check-procedure operation 1 transducer)
           (check-procedure operation 2 reducer)
           (let* ((start seed) (step (transducer reducer)))
             (step (reduce operation position step start source ...)))))))

    (define-syntax transducing
      (syntax-rules ()
        ((_ operation reduce)
         (case-lambda
           ((transducer reducer source)
            (transduce operation 3 reduce transducer reducer (reducer) source))
           ((transducer reducer seed source)
            (transduce operation 4 reduce transducer reducer seed source))))))

    (define list-transduce (transducing 'list-transduce reduce-list))
    (define vector-transduce (transducing 'vector-transduce reduce-vector))
    (define string-transduce (transducing 'string-transduce reduce-string))
    (define bytevector-u8-transduce (transducing 'bytevector-u8-transduce reduce-bytevector))
    (define generator-transduce (transducing 'generator-transduce reduce-generator))

    (define port-transduce
      (case-lambda
        ((transducer reducer reader)
         (transduce 'port-transduce 3 reduce-generator transducer reducer (reducer) reader))
        ((transducer reducer reader port)
         (transduce 'port-transduce 3 reduce-port transducer reducer (reducer) reader port))
        ((transducer reducer seed reader port)
         (transduce 'port-transduce 4 reduce-port transducer reducer seed reader port))))

    ;;; Reducers

    (define-syntax reducer
      (syntax-rules ()
        ((_ seed finish (result item) step)
         (case-lambda (() seed) ((result) (finish result)) ((result item) step)))))

    (define rcons (reducer '() reverse (result item) (cons item result)))
    (define reverse-rcons (reducer '() values (result item) (cons item result)))
    (define rcount (reducer 0 values (count item) (+ count 1)))

    (define (rany test)
      (check-procedure 'rany 1 test)
      (reducer #f values (result item) (let ((found (test item))) (and found (reduced found)))))

    (define (revery test)
      (check-procedure 'revery 1 test)
      (reducer #t values (result item) (or (test item) (reduced #f))))

    ;;; Transducers

    ;; The variables are made afresh each time that the transducer is applied to `next`, the reducer
    ;; after it. `step` takes an item, and `flush` gives the result to complete `next` with.
    (define-syntax transducer
      (syntax-rules ()
        ((_ (next result item) variables step)
         (transducer (next result item) variables step result))
        ((_ (next result item) variables step flush)
         (lambda (next)
           (let variables
             (case-lambda (() (next)) ((result) (next flush)) ((result item) step)))))))

    (define (tmap procedure)
      (check-procedure 'tmap 1 procedure)
      (transducer (next result item) () (next result (procedure item))))

    (define (tfilter keep?)
      (check-procedure 'tfilter 1 keep?)
      (transducer (next result item) () (if (keep? item) (next result item) result)))

    (define (tremove drop?)
      (check-procedure 'tremove 1 drop?)
      (transducer (next result item) () (if (drop? item) result (next result item))))

    (define (tfilter-map procedure)
      (check-procedure 'tfilter-map 1 procedure)
      (transducer (next result item) ()
                  (let ((mapped (procedure item))) (if mapped (next result mapped) result))))

    (define (treplace mapping)
      (tmap (cond ((procedure? mapping) mapping)
                  ((table? mapping)
                   (lambda (item)
                     (let ((position (table-position 'treplace mapping item)))
                       (if-present mapping position item (value) value item))))
                  ((list? mapping)
                   (lambda (item) (let ((entry (assoc item mapping))) (if entry (cdr entry) item))))
                  (else
                   (%fail-argument 'treplace 1 "an association list, a hash table or a procedure"
                                   mapping)))))

    (define (tdrop count)
      (check-count 'tdrop 1 count)
      (transducer (next result item) ((unwanted count))
                  (if (> unwanted 0)
                      (begin (set! unwanted (- unwanted 1)) result)
                      (next result item))))

    ;; It stops with its last item, so that the source is not asked for another.
    (define (ttake count)
      (check-count 'ttake 1 count)
      (transducer (next result item) ((wanted count))
                  (let ((result (if (> wanted 0) (next result item) result)))
                    (set! wanted (- wanted 1))
                    (if (> wanted 0) result (ensure-reduced result)))))

    (define (tdrop-while drop?)
      (check-procedure 'tdrop-while 1 drop?)
      (transducer (next result item) ((dropping? #t))
                  (if (and dropping? (drop? item))
                      result
                      (begin (set! dropping? #f) (next result item)))))

    (define ttake-while
      (case-lambda
        ((keep?) (ttake-while keep? (lambda (result item) result)))
        ((keep? finish)
         (check-procedure 'ttake-while 1 keep?)
         (check-procedure 'ttake-while 2 finish)
         (transducer (next result item) ((taking? #t))
                     (if (and taking? (keep? item))
                         (next result item)
                         (begin (set! taking? #f) (ensure-reduced (finish result item))))))))

    (define (concatenating operation items-of)
      (transducer (next result item) ()
                  (let loop ((rest (items-of item)) (result result))
                    (cond ((or (null? rest) (reduced? result)) result)
                          ((pair? rest) (loop (cdr rest) (next result (car rest))))
                          (else (error (string-append operation ": expected a proper list, got")
                                       rest))))))

    (define (tconcatenate next) ((concatenating "tconcatenate" (lambda (items) items)) next))

    (define (tappend-map procedure)
      (check-procedure 'tappend-map 1 procedure)
      (concatenating "tappend-map" procedure))

    (define tflatten
      (transducer (next result item) ()
                  (let flatten ((result result) (item item))
                    (if (list? item)
                        (reduce-list 'tflatten 1 (preserving-reduced flatten) result item)
                        (next result item)))))

    (define tdelete-neighbor-duplicates
      (case-lambda
        (() (tdelete-neighbor-duplicates equal?))
        ((same?)
         (check-procedure 'tdelete-neighbor-duplicates 1 same?)
         (transducer (next result item) ((started? #f) (previous #f))
                     (if (and started? (same? previous item))
                         result
                         (begin (set! started? #t) (set! previous item) (next result item)))))))

    ;; No hash function is known to agree with a predicate of the program's own, so with one, every
    ;; item gets the same hash and is compared with all the others.
    (define tdelete-duplicates
      (case-lambda
        (() (tdelete-duplicates equal?))
        ((same?)
         (check-procedure 'tdelete-duplicates 1 same?)
         (transducer (next result item)
                     ((seen (make-table same?
                                        (and (not (memq same? (list equal? eqv? eq? string=?)))
                                             (lambda (item) 0)))))
                     (let ((count (table-count seen)))
                       (table-set! 'tdelete-duplicates seen item #t)
                       (if (= count (table-count seen)) result (next result item)))))))

    ;; Passes on a group, which is in reverse order, at the end of the input.
    (define (flush-group next result group)
      (let ((result (if (null? group) result (next result (reverse group)))))
        (if (reduced? result) (reduced-value result) result)))

    (define (tsegment size)
      (unless (and (exact-integer? size) (positive? size))
        (%fail-argument 'tsegment 1 "an exact positive integer" size))
      (transducer (next result item) ((group '()) (count 0))
                  (let ((longer (cons item group)))
                    (set! count (if (= (+ count 1) size) 0 (+ count 1)))
                    (set! group (if (= count 0) '() longer))
                    (if (= count 0) (next result (reverse longer)) result))
                  (flush-group next result group)))

    (define (tpartition classify)
      (check-procedure 'tpartition 1 classify)
      (transducer (next result item) ((group '()) (previous #f))
                  (let* ((class (classify item))
                         (ends? (and (pair? group) (not (equal? class previous))))
                         (result (if ends? (next result (reverse group)) result)))
                    (set! previous class)
                    (set! group (cond ((reduced? result) '())
                                      (ends? (list item))
                                      (else (cons item group))))
                    result)
                  (flush-group next result group)))

    (define (tadd-between separator)
      (transducer (next result item) ((started? #f))
                  (let ((result (if started? (next result separator) result)))
                    (set! started? #t)
                    (if (reduced? result) result (next result item)))))

    (define tenumerate
      (case-lambda
        (() (tenumerate 0))
        ((start)
         (check-argument 'tenumerate 1 number? "a number" start)
         (transducer (next result item) ((index start))
                     (let ((entry (cons index item)))
                       (set! index (+ index 1))
                       (next result entry))))))

    (define tlog
      (case-lambda
        (() (tlog (lambda (result item) (write item) (newline))))
        ((logger)
         (check-procedure 'tlog 1 logger)
         (transducer (next result item) () (begin (logger result item) (next result item))))))))
