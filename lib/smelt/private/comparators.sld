;; The comparators of SRFI 128, which hash tables accept too, and those that have been registered.
(define-library (smelt private comparators)
  (import (smelt primitives) (smelt private syntax) (smelt private numbers) (smelt private lists))
  (export comparator-equality-predicate comparator-hash-procedure comparator-ordering
          comparator-type-test-predicate comparator? hash-of new-comparator ordering-of
          register-comparator! registered-comparator type-rank checked-comparator)
  (begin
    ;; The ordering and the hash procedure may be #f.
    (define-record-type comparator
      (new-comparator %private-type-test equality ordering hash)
      comparator?
      (%private-type-test comparator-type-test-predicate)
      (equality comparator-equality-predicate)
      (ordering comparator-ordering)
      (hash comparator-hash-procedure))

    (define (checked-comparator operation position object)
      (if (comparator? object) object (%fail-argument operation position "a comparator" object)))

    (define (ordering-of operation comparator)
      (or (comparator-ordering (checked-comparator operation 1 comparator))
          (lambda (left right) (%fail-argument operation 1 "an ordered comparator" comparator))))

    (define (hash-of operation comparator)
      (or (comparator-hash-procedure (checked-comparator operation 1 comparator))
          (lambda (object) (%fail-argument operation 1 "a hashable comparator" comparator))))

    ;; Its one element is the list of registered comparators, the oldest first.
    (define registry (vector '()))

    (define (register-comparator! comparator)
      (vector-set! registry 0 (append (vector-ref registry 0) (list comparator))))

    (define first-registered-rank 9)

    ;; Objects of different types are ordered by this. It is -1 for a type that nothing describes.
    (define (type-rank object)
      (cond ((null? object) 0) ((pair? object) 1) ((boolean? object) 2) ((char? object) 3)
            ((string? object) 4) ((symbol? object) 5) ((number? object) 6) ((vector? object) 7)
            ((bytevector? object) 8)
            (else (let loop ((rest (vector-ref registry 0)) (rank first-registered-rank))
                    (cond ((null? rest) -1)
                          (((comparator-type-test-predicate (car rest)) object) rank)
                          (else (loop (cdr rest) (+ rank 1))))))))

    ;; The comparator for the objects of this rank, or #f.
    (define (registered-comparator rank)
      (and (>= rank first-registered-rank)
           (list-ref (vector-ref registry 0) (- rank first-registered-rank))))))
