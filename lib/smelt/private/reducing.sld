;; The loops under SRFI 171, which end early when a step returns a `reduced`. Each takes the name of
;; the operation and the position of the collection among its arguments, for errors.
(define-library (smelt private reducing)
  (import (scheme base) (smelt private checks))
  (export reduced reduced? reduced-value reduce-bytevector reduce-generator reduce-list
          reduce-port reduce-string reduce-vector)
  (begin
    (define-record-type reduced-result (reduced value) reduced?
      (value reduced-value))

    (define-syntax unless-reduced
      (syntax-rules ()
        ((_ (result call) next)
         (let ((result call)) (if (reduced? result) (reduced-value result) next)))))

    (define (reduce-list operation position step seed list)
      (let loop ((rest list) (result seed))
        (if (pair? rest)
            (let ((next (cdr rest)))
              (unless-reduced (result (step result (car rest))) (loop next result)))
            (begin (check-end operation position rest) result))))

    (define-syntax indexed-reducer
      (syntax-rules ()
        ((_ type? description size ref)
         (lambda (operation position step seed sequence)
           (check-argument operation position type? description sequence)
           (let loop ((index 0) (result seed))
             (if (< index (size sequence))
                 (unless-reduced (result (step result (ref sequence index)))
                   (loop (+ index 1) result))
                 result))))))

    (define reduce-vector (indexed-reducer vector? "a vector" vector-length vector-ref))
    (define reduce-string (indexed-reducer string? "a string" string-length string-ref))
    (define reduce-bytevector
      (indexed-reducer bytevector? "a bytevector" bytevector-length bytevector-u8-ref))

    (define (reduce-generator operation position step seed generator)
      (check-procedure operation position generator)
      (let loop ((result seed))
        (let ((item (generator)))
          (if (eof-object? item)
              result
              (unless-reduced (result (step result item)) (loop result))))))

    (define (reduce-port operation position step seed reader port)
      (check-procedure operation position reader)
      (reduce-generator operation position step seed (lambda () (reader port))))))
