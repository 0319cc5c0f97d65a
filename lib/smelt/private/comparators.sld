;; The comparators of SRFI 128, which hash tables accept too, and those that have been registered.
(define-library (smelt private comparators)
  (import (smelt primitives) (smelt private syntax) (smelt private numbers) (smelt private lists))
  (export comparator-equality-predicate comparator-hash-procedure comparator-ordering
          comparator-type-test-predicate comparator? hash-of new-comparator ordering-of
          register-comparator! registered-comparator type-rank checked-comparator
          check-key check-same-comparator offer-comparator! open-structure valid-key?)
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

    (define (valid-key? comparator key) ((comparator-type-test-predicate comparator) key))

    (define (check-key operation comparator key)
      (unless (valid-key? comparator key)
        (%raise (%make-error (string-append (symbol->string operation)
                                            ": the comparator's type test is false of")
                             (list key)))))

    ;; For the argument at `position`, which is a collection that must be arranged like the first.
    (define (check-same-comparator operation position first other collection)
      (unless (or (eq? first other)
                  (and (eq? (comparator-ordering first) (comparator-ordering other))
                       (eq? (comparator-hash-procedure first) (comparator-hash-procedure other))
                       (eq? (comparator-equality-predicate first)
                            (comparator-equality-predicate other))))
        (%fail-argument operation position "a collection with the same comparator" collection)))

    ;; The list of registered comparators, and the tail of it that Smelt's own libraries have
    ;; offered. Those of the program come first, from the oldest on, so that they take precedence.
    (define registry (vector '() '()))

    (define (register-comparator! comparator)
      (vector-set! registry 0 (let insert ((rest (vector-ref registry 0)))
                                (if (eq? rest (vector-ref registry 1))
                                    (cons comparator rest)
                                    (cons (car rest) (insert (cdr rest)))))))

    ;; Importing a library has no effects, so it calls this whenever it starts a new collection.
    (define (offer-comparator! comparator)
      (unless (memq comparator (vector-ref registry 1))
        (register-comparator! comparator)
        (vector-set! registry 1 (let loop ((rest (vector-ref registry 0)))
                                  (if (eq? (cdr rest) (vector-ref registry 1))
                                      rest
                                      (loop (cdr rest)))))))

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
           (list-ref (vector-ref registry 0) (- rank first-registered-rank))))

    ;; The default comparator treats a structure (src/runtime/data/structure.h) like a vector of its
    ;; slots, unless its type is registered. This gives that vector, or else the object itself.
    (define (open-structure object)
      (if (and (%structure-type object) (< (type-rank object) 0))
          (let ((slots (%make-vector (%structure-length object) #f)))
            (do ((index 0 (+ index 1))) ((= index (vector-length slots)) slots)
              (vector-set! slots index (%structure-ref object index))))
          object))))
