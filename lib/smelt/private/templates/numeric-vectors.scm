;; A library of SRFI 160, for the tag that is the word. The library imports `%@vector-copy!`.
(library-template
  (import (only (smelt primitives) %fail-argument) (only (scheme write) write)
          (only (srfi 128) default-comparator make-vector-comparator)
          (only (srfi 160 base) @? @vector? make-@vector @vector @vector-length @vector-ref
                @vector-set! @vector->list list->@vector))
  (include-template "vectors" "@")
  (export @? @vector= @vector-take @vector-take-right @vector-drop @vector-drop-right
          @vector-segment @vector-take-while @vector-take-while-right @vector-drop-while
          @vector-drop-while-right @vector-filter @vector-remove @vector->vector vector->@vector
          make-@vector-generator @vector-comparator write-@vector)
  (begin
    (define (size-of operation position object)
      (check-argument operation position @vector? "of the type @vector" object)
      (@vector-length object))

    ;; A vector of inexact numbers converts exact ones.
    (define (storable? object) (or (@? object) (and (number? object) (@? (inexact object)))))

    (define (check-element operation object)
      (unless (storable? object)
        (error (string-append (symbol->string operation) ": the type @vector cannot hold") object)))

    (define (storer operation)
      (lambda (vector index object)
        (check-element operation object)
        (@vector-set! vector index object)))

    (define (from-list operation elements)
      (for-each (lambda (element) (check-element operation element)) elements)
      (list->@vector elements))

    ;;; The counterparts of R7RS's procedures

    (define (part vector start end)
      (let ((copy (make-@vector (- end start))))
        (%@vector-copy! copy 0 vector start end)
        copy))

    (define @vector-copy
      (ranged size-of @vector-copy () vector () (start end) (part vector start end)))

    (define @vector-copy!
      (ranged size-of @vector-copy! (target at) vector () (start end)
        (check-index '@vector-copy! 2 at 0 (- (size-of '@vector-copy! 1 target) (- end start)))
        (%@vector-copy! target at vector start end)))

    (define (@vector-append . vectors)
      (unless (null? vectors) (shortest '@vector-append 1 vectors))
      (@vector-concatenate vectors))

    (define @vector-fill!
      (ranged size-of @vector-fill! () vector (fill) (start end)
        (check-element '@vector-fill! fill)
        (do ((index start (+ index 1))) ((>= index end)) (@vector-set! vector index fill))))

    (define @vector-map
      (across '@vector-map 2 () (vector size call)
        (fill-in-order (index 0 1 (>= index size)) ()
                       (make-@vector size) @vector-copy (storer '@vector-map) (call index))))

    (define @vector-for-each
      (across '@vector-for-each 2 () (vector size call)
        (do ((index 0 (+ index 1))) ((>= index size)) (call index))))

    (define (@vector= . vectors) (all-alike? '@vector= 1 = vectors))

    ;;; Parts

    ;; The length of the vector, which must have at least `count` elements.
    (define (size-with operation vector count)
      (let ((size (size-of operation 1 vector)))
        (check-index operation 2 count 0 size)
        size))

    (define (@vector-take vector count)
      (size-with '@vector-take vector count)
      (part vector 0 count))

    (define (@vector-take-right vector count)
      (let ((size (size-with '@vector-take-right vector count))) (part vector (- size count) size)))

    (define (@vector-drop vector count) (part vector count (size-with '@vector-drop vector count)))
    (define (@vector-drop-right vector count)
      (part vector 0 (- (size-with '@vector-drop-right vector count) count)))

    (define (@vector-segment vector count)
      (unless (and (exact-integer? count) (> count 0))
        (%fail-argument '@vector-segment 2 "an exact positive integer" count))
      (let ((size (size-of '@vector-segment 1 vector)))
        (let loop ((start 0))
          (if (< start size)
              (cons (part vector start (min (+ start count) size)) (loop (+ start count)))
              '()))))

    (define (size-after operation test vector)
      (check-procedure operation 1 test)
      (size-of operation 2 vector))

    ;; Where the elements that pass the test at the start of the vector end.
    (define (prefix-end operation test vector)
      (let ((size (size-after operation test vector))) (or (@vector-skip test vector) size)))

    (define (suffix-start operation test vector)
      (size-after operation test vector)
      (+ (or (@vector-skip-right test vector) -1) 1))

    (define (to-end vector start) (part vector start (@vector-length vector)))

    (define (@vector-take-while test vector)
      (part vector 0 (prefix-end '@vector-take-while test vector)))
    (define (@vector-drop-while test vector)
      (to-end vector (prefix-end '@vector-drop-while test vector)))
    (define (@vector-take-while-right test vector)
      (to-end vector (suffix-start '@vector-take-while-right test vector)))
    (define (@vector-drop-while-right test vector)
      (part vector 0 (suffix-start '@vector-drop-while-right test vector)))

    (define (@vector-filter keep? vector)
      (size-after '@vector-filter keep? vector)
      (let-values (((sorted count) (@vector-partition keep? vector))) (part sorted 0 count)))

    (define (@vector-remove drop? vector)
      (size-after '@vector-remove drop? vector)
      (let-values (((sorted count) (@vector-partition drop? vector))) (to-end sorted count)))

    ;;; Conversion

    (define @vector->vector
      (ranged size-of @vector->vector () vector () (start end)
        (do ((result (make-vector (- end start))) (index start (+ index 1))) ((>= index end) result)
          (vector-set! result (- index start) (@vector-ref vector index)))))

    (define vector->@vector
      (ranged-vector vector->@vector () vector () (start end)
        (do ((result (make-@vector (- end start))) (index start (+ index 1)))
            ((>= index end) result)
          ((storer 'vector->@vector) result (- index start) (vector-ref vector index)))))

    (define (make-@vector-generator vector)
      (let ((size (size-of 'make-@vector-generator 1 vector)) (next 0))
        (lambda ()
          (cond ((< next size) (set! next (+ next 1)) (@vector-ref vector (- next 1)))
                (else (eof-object))))))

    (define @vector-comparator
      (make-vector-comparator default-comparator @vector? @vector-length @vector-ref))

    (define write-@vector
      (case-lambda
        ((vector) (write-@vector vector (current-output-port)))
        ((vector port)
         (size-of 'write-@vector 1 vector)
         (check-argument 'write-@vector 2 output-port? "an output port" port)
         (write-string "#@" port)
         (write (@vector->list vector) port))))))
