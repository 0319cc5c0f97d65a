;; The optional arguments of the vector primitives, and mapping over vectors and strings.
(define-library (smelt private vectors)
  (import (smelt primitives) (smelt private syntax) (smelt private numbers) (smelt private text)
          (smelt private lists) (only (smelt private filling) fill-in-order tabulate-pieces)
          (only (smelt private ranges) part-of))
  (export make-vector string-for-each string-map vector->list vector-copy vector-copy! vector-fill!
          vector-for-each vector-map)
  (begin
    ;; These are `vector-length` and `string-length`, but an error names the caller.
    (define (vector-end operation position vector)
      (if (vector? vector)
          (vector-length vector)
          (%fail-argument operation position "a vector" vector)))

    (define (string-end operation position string)
      (if (string? string)
          (string-length string)
          (%fail-argument operation position "a string" string)))

    (define make-vector
      (case-lambda
        ((length fill) (%make-vector length fill))
        ((length) (%make-vector length 0))))

    (define vector->list
      (case-lambda
        ((vector) (%vector->list vector 0 (vector-end 'vector->list 1 vector)))
        ((vector start) (%vector->list vector start (vector-end 'vector->list 1 vector)))
        ((vector start end) (%vector->list vector start end))))

    (define vector-copy
      (case-lambda
        ((vector) (%vector-copy vector 0 (vector-end 'vector-copy 1 vector)))
        ((vector start) (%vector-copy vector start (vector-end 'vector-copy 1 vector)))
        ((vector start end) (%vector-copy vector start end))))

    (define vector-copy!
      (case-lambda
        ((to at from) (%vector-copy! to at from 0 (vector-end 'vector-copy! 3 from)))
        ((to at from start) (%vector-copy! to at from start (vector-end 'vector-copy! 3 from)))
        ((to at from start end) (%vector-copy! to at from start end))))

    (define vector-fill!
      (case-lambda
        ((vector fill) (%vector-fill! vector fill 0 (vector-end 'vector-fill! 1 vector)))
        ((vector fill start) (%vector-fill! vector fill start (vector-end 'vector-fill! 1 vector)))
        ((vector fill start end) (%vector-fill! vector fill start end))))

    (define (shortest operation end-of sequences)
      (do ((rest (cdr sequences) (cdr rest))
           (position 3 (+ position 1))
           (length (end-of operation 2 (car sequences))
                   (min length (end-of operation position (car rest)))))
          ((null? rest) length)))

    ;; A procedure that applies another to the elements at each index of some sequences. It gives
    ;; (traverse length (lambda (index) ...)), where the length is that of the shortest.
    ;; Where (range? x) holds of the third argument, it starts a range, as in SRFI 13.
    (define-syntax elementwise
      (syntax-rules ()
        ((_ operation end-of ref traverse range?)
         (case-lambda
           ((procedure sequence)
            (traverse (end-of operation 2 sequence)
                      (lambda (index) (procedure (ref sequence index)))))
           ((procedure first second)
            (if (range? second)
                (let ((part (part-of operation 2 first 3 (list second))))
                  (traverse (end-of operation 2 part)
                            (lambda (index) (procedure (ref part index)))))
                (traverse (min (end-of operation 2 first) (end-of operation 3 second))
                          (lambda (index) (procedure (ref first index) (ref second index))))))
           ((procedure first . others)
            (let ((all (if (range? (car others))
                           (list (part-of operation 2 first 3 others))
                           (cons first others))))
              (traverse (shortest operation end-of all)
                        (lambda (index)
                          (%apply procedure (map (lambda (one) (ref one index)) all))))))))))

    ;; The traversals are macros, so that every clause gets a loop of its own.
    (define-syntax visit-indices
      (syntax-rules ()
        ((_ length visit)
         (let ((end length))
           (do ((index 0 (+ index 1)))
               ((>= index end))
             (visit index))))))

    (define-syntax tabulate-vector
      (syntax-rules ()
        ((_ length element)
         (let ((end length))
           (fill-in-order (index 0 1 (>= index end)) () (make-vector end) vector-copy vector-set!
                          (element index))))))

    (define-syntax tabulate-string
      (syntax-rules () ((_ length element) (tabulate-pieces 'string-map length element))))

    (define-syntax never (syntax-rules () ((_ object) #f)))

    (define vector-for-each
      (elementwise 'vector-for-each vector-end vector-ref visit-indices never))
    (define string-for-each
      (elementwise 'string-for-each string-end string-ref visit-indices %fixnum?))
    (define vector-map (elementwise 'vector-map vector-end vector-ref tabulate-vector never))
    (define string-map (elementwise 'string-map string-end string-ref tabulate-string %fixnum?))))
