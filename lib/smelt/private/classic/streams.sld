;; The streams of SICP: the empty list, or a pair of an element and a delayed stream. Programs
;; replace some of these names and keep others, so the two kinds of tail that they expect are both
;; accepted, a promise or a thunk, and the tail of a `cons-stream` is both at once.
(define-library (smelt private classic streams)
  (import (scheme base) (scheme case-lambda) (scheme lazy)
          (only (smelt primitives) %callable-promise %fail-argument %promise-inside)
          (smelt private checks))
  (export cons-stream list->stream stream stream->list stream-append stream-car stream-cdr
          stream-filter stream-for-each stream-head stream-length stream-map stream-pair?
          stream-ref stream-tail)
  (begin
    (define-syntax cons-stream
      (syntax-rules ()
        ((_ first others) (cons first (%callable-promise (delay others) force)))))

    (define (stream-pair? object)
      (and (pair? object) (or (procedure? (cdr object)) (promise? (cdr object)))))

    (define (tail-of stream)
      (let ((tail (cdr stream)))
        (cond ((not (procedure? tail)) (force tail))
              ((%promise-inside tail) => force)
              (else (tail)))))

    (define (checked operation stream)
      (check-argument operation 1 stream-pair? "a stream that is not empty" stream)
      stream)

    (define (stream-car stream) (car (checked 'stream-car stream)))
    (define (stream-cdr stream) (tail-of (checked 'stream-cdr stream)))

    (define (more? operation position stream)
      (cond ((stream-pair? stream) #t)
            ((null? stream) #f)
            (else (%fail-argument operation position "a stream" stream))))

    (define (check-more operation stream)
      (unless (more? operation 1 stream)
        (%fail-argument operation 1 "a stream with more elements" stream)))

    (define (skip operation stream count)
      (check-count operation 2 count)
      (do ((stream stream (tail-of stream)) (count count (- count 1))) ((= count 0) stream)
        (check-more operation stream)))

    (define (stream-tail stream count) (skip 'stream-tail stream count))

    (define (stream-ref stream index)
      (let ((rest (skip 'stream-ref stream index)))
        (check-more 'stream-ref rest)
        (car rest)))

    ;; The tail after the last element that is wanted is not forced.
    (define (stream-head stream count)
      (check-count 'stream-head 2 count)
      (let loop ((stream stream) (count count) (taken '()))
        (cond ((= count 0) (list->stream (reverse taken)))
              (else (check-more 'stream-head stream)
                    (loop (and (> count 1) (tail-of stream)) (- count 1)
                          (cons (car stream) taken))))))

    (define (elements-of stream limit)
      (if (and (not (eqv? limit 0)) (more? 'stream->list 1 stream))
          (cons (car stream)
                (if (eqv? limit 1) '() (elements-of (tail-of stream) (and limit (- limit 1)))))
          '()))

    (define stream->list
      (case-lambda
        ((stream) (elements-of stream #f))
        ((stream limit) (check-count 'stream->list 2 limit) (elements-of stream limit))))

    (define (list->stream elements)
      (check-end 'list->stream 1 elements)
      (if (null? elements) '() (cons-stream (car elements) (list->stream (cdr elements)))))

    (define (stream . elements) (list->stream elements))

    (define (stream-length stream)
      (do ((stream stream (tail-of stream)) (count 0 (+ count 1)))
          ((not (more? 'stream-length 1 stream)) count)))

    (define (all-more? operation streams)
      (let loop ((rest streams) (position 2))
        (or (null? rest)
            (and (more? operation position (car rest)) (loop (cdr rest) (+ position 1))))))

    (define (stream-map procedure first . others)
      (check-procedure 'stream-map 1 procedure)
      (if (null? others)
          (let loop ((stream first))
            (if (more? 'stream-map 2 stream)
                (cons-stream (procedure (car stream)) (loop (tail-of stream)))
                '()))
          (let loop ((streams (cons first others)))
            (if (all-more? 'stream-map streams)
                (cons-stream (apply procedure (map car streams)) (loop (map tail-of streams)))
                '()))))

    (define (stream-for-each procedure first . others)
      (check-procedure 'stream-for-each 1 procedure)
      (do ((streams (cons first others) (map tail-of streams)))
          ((not (all-more? 'stream-for-each streams)))
        (apply procedure (map car streams))))

    (define (stream-filter keep? stream)
      (check-procedure 'stream-filter 1 keep?)
      (let loop ((stream stream))
        (cond ((not (more? 'stream-filter 2 stream)) '())
              ((keep? (car stream)) (cons-stream (car stream) (loop (tail-of stream))))
              (else (loop (tail-of stream))))))

    (define (stream-append . streams)
      (let loop ((stream '()) (position 0) (others streams))
        (cond ((null? others) stream)
              ((more? 'stream-append position stream)
               (cons-stream (car stream) (loop (tail-of stream) position others)))
              (else (loop (car others) (+ position 1) (cdr others))))))))
