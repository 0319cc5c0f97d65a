;; The hash functions that several libraries export. Each may be given a bound on its result.
(define-library (smelt private hashes)
  (import (smelt primitives) (smelt private syntax) (smelt private checks)
          (only (smelt private comparators) hash-of open-structure registered-comparator type-rank)
          (only (smelt private ranges) part-of))
  (export char-ci-hash default-hash hash hash-by-identity hashes-end mix-hashes number-hash
          string-ci-hash string-hash)
  (begin
    (define (within operation bound code)
      (unless (and (exact-integer? bound) (positive? bound))
        (%fail-argument operation 2 "an exact positive integer" bound))
      (remainder code bound))

    (define-syntax with-optional-bound
      (syntax-rules ()
        ((_ operation hash-of)
         (case-lambda ((object) (hash-of object))
                      ((object bound) (within operation bound (hash-of object)))))))

    (define (folded-hash string)
      (check-argument 'string-ci-hash 1 string? "a string" string)
      (%string-hash (string-foldcase string)))

    (define hash (with-optional-bound 'hash %hash))
    (define hash-by-identity (with-optional-bound 'hash-by-identity %hash-by-identity))

    ;; Numbers that are `=` have one canonical form, whatever their exactness.
    (define (canonical-number number)
      (cond ((exact? number) number)
            ((finite? number) (exact number))
            ((real? number) (if (nan? number) +nan.0 number))
            ((zero? (imag-part number)) (canonical-number (real-part number)))
            (else (cons (canonical-number (real-part number))
                        (canonical-number (imag-part number))))))

    (define (numeric-hash number)
      (check-argument 'number-hash 1 number? "a number" number)
      (%hash (canonical-number number)))

    (define (folded-char-hash char)
      (check-argument 'char-ci-hash 1 char? "a character" char)
      (%hash (char-foldcase char)))

    (define number-hash (with-optional-bound 'number-hash numeric-hash))
    (define char-ci-hash (with-optional-bound 'char-ci-hash folded-char-hash))

    ;; SRFI 13 adds a range, and takes a bound of zero for no bound.
    (define-syntax with-optional-range
      (syntax-rules ()
        ((_ operation hash-of)
         (case-lambda ((string) (hash-of string))
                      ((string bound . range)
                       (let ((code (hash-of (if (null? range)
                                                string
                                                (part-of operation 1 string 3 range)))))
                         (if (eq? bound 0) code (within operation bound code))))))))

    (define string-hash (with-optional-range 'string-hash %string-hash))
    (define string-ci-hash (with-optional-range 'string-ci-hash folded-hash))

    ;;; The hash of the default comparator

    (define hashes-end #x100000000)
    (define (mix-hashes code next) (modulo (%+ (%+ (%* code 1000003) next) 1) hashes-end))

    ;; With a `limit`, it looks at no more than so many elements of the outermost list or vector,
    ;; and at fewer of each one within. Equal data is cut off alike, whatever its cycles.
    (define (tree-hash object limit)
      (let ((inner (and limit (quotient limit 16))))
        (cond ((number? object) (numeric-hash object))
              ((pair? object)
               (let loop ((rest object) (count 0) (code 0))
                 (cond ((eq? count limit) code)
                       ((pair? rest) (loop (cdr rest) (%+ count 1)
                                           (mix-hashes code (tree-hash (car rest) inner))))
                       (else (mix-hashes code (tree-hash rest inner))))))
              ((vector? object)
               (do ((index 0 (%+ index 1))
                    (code 0 (mix-hashes code (tree-hash (vector-ref object index) inner))))
                   ((or (eq? index limit) (eq? index (vector-length object))) code)))
              ((registered-comparator (type-rank object))
               => (lambda (comparator) ((hash-of 'comparator-hash comparator) object)))
              ((%structure-type object) (tree-hash (open-structure object) limit))
              (else (%hash object)))))

    ;; SRFI 125 gives it a second argument, which is ignored.
    (define default-hash
      (case-lambda ((object)
                    (if (or (%fixnum? object) (symbol? object) (string? object))
                        (%hash object)
                        (tree-hash object (and (%circular? object) 256))))
                   ((object ignored) (default-hash object))))))
