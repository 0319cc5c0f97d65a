;; Optional `start` and `end` arguments. `operation` is the name that an error gives, and a position
;; counts arguments from 1.
(define-library (smelt private ranges)
  (import (smelt primitives) (smelt private syntax))
  (export check-index check-range check-replication part-of range-of ranged ranged-string
          ranged-vector string-size vector-size with-ranges)
  (begin
    (define (string-size operation position object)
      (if (string? object)
          (string-length object)
          (%fail-argument operation position "a string" object)))

    (define (vector-size operation position object)
      (if (vector? object)
          (vector-length object)
          (%fail-argument operation position "a vector" object)))

    ;; Both limits are allowed.
    (define (check-index operation position index lowest highest)
      (unless (and (%fixnum? index) (%<= lowest index) (%<= index highest))
        (%fail-argument operation position "an index in range" index)))

    ;; `position` is that of `start`.
    (define (check-range operation position start end size)
      (check-index operation position start 0 size)
      (check-index operation (%+ position 1) end start size))

    ;; The start and end that the list `range` gives, or leaves to their defaults.
    (define (range-of operation position range size)
      (let* ((start (if (pair? range) (car range) 0))
             (rest (if (pair? range) (cdr range) '()))
             (end (if (pair? rest) (car rest) size)))
        (when (and (pair? rest) (pair? (cdr rest)))
          (%fail-argument operation (%+ position 2) "left out" (car (cdr rest))))
        (check-range operation position start end size)
        (values start end)))

    (define (part-of operation position string range-position range)
      (let-values (((start end) (range-of operation range-position range
                                          (string-size operation position string))))
        (%substring string start end)))

    ;; Binds the ranges of two strings from the optional arguments, which start at `position`.
    (define-syntax with-ranges
      (syntax-rules ()
        ((_ operation position options (left start1 end1) (right start2 end2) body)
         (let*-values (((long?) (and (pair? options) (pair? (cdr options))))
                       ((start1 end1)
                        (range-of operation position
                                  (if long? (list (car options) (car (cdr options))) options)
                                  (string-size operation 1 left)))
                       ((start2 end2) (range-of operation (%+ position 2)
                                                (if long? (cdr (cdr options)) '())
                                                (string-size operation 2 right))))
           body))))

    ;; Checks the arguments of a procedure that takes the part from `from` to `to` of the endless
    ;; repetition of a range.
    (define (check-replication operation from to start end)
      (unless (exact-integer? from) (%fail-argument operation 2 "an exact integer" from))
      (unless (and (exact-integer? to) (%<= from to))
        (%fail-argument operation 3 "an exact integer, at least the start" to))
      (when (and (eq? start end) (%< from to))
        (%fail-argument operation 1 "a string that is not empty" "")))

    (define-syntax position-after
      (syntax-rules ()
        ((_) 1)
        ((_ first other ...) (%+ 1 (position-after other ...)))))

    ;; The value of the global `name`, whose parameters are `before ... sequence after ...` and then
    ;; an optional range within `sequence`. The body runs once those have been checked.
    (define-syntax ranged
      (syntax-rules ()
        ((_ size-of name (before ...) sequence (after ...) (start end) body ...)
         (case-lambda
           ((before ... sequence after ...) (name before ... sequence after ... 0))
           ((before ... sequence after ... start)
            (name before ... sequence after ... start
                  (size-of 'name (position-after before ...) sequence)))
           ((before ... sequence after ... start end)
            (check-range 'name (position-after before ... sequence after ...) start end
                         (size-of 'name (position-after before ...) sequence))
            (let () body ...))))))

    (define-syntax ranged-string (syntax-rules () ((_ . parts) (ranged string-size . parts))))
    (define-syntax ranged-vector (syntax-rules () ((_ . parts) (ranged vector-size . parts))))))
