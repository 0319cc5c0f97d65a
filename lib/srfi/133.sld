;; SRFI 133, the vector library. Most of it is in the template.
(define-library (srfi 133)
  (include-template "vectors" "")
  (export vector= vector-binary-search vector->string string->vector)
  (begin
    (define (size-of operation position object) (vector-size operation position object))
    (define (from-list operation elements) (list->vector elements))
    (define-syntax storer (syntax-rules () ((_ operation) vector-set!)))

    (define (vector= same? . vectors)
      (check-procedure 'vector= 1 same?)
      (all-alike? 'vector= 2 same? vectors))

    (define (vector-binary-search vector sought compare)
      (check-procedure 'vector-binary-search 3 compare)
      (let loop ((low 0) (high (vector-size 'vector-binary-search 1 vector)))
        (and (< low high)
             (let* ((middle (quotient (+ low high) 2))
                    (order (compare (vector-ref vector middle) sought)))
               (cond ((zero? order) middle)
                     ((negative? order) (loop (+ middle 1) high))
                     (else (loop low middle)))))))))
