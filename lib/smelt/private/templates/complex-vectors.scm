;; A vector of complex numbers, with the procedures that SRFI 4 has for its types. The word is `c64`
;; or `c128`. It is a structure that holds a float vector of the parts, each real one before its
;; imaginary one. The library imports the procedures of that float vector under the names used here.
(library-template
  (import (scheme base) (scheme case-lambda) (scheme complex)
          (only (smelt primitives) %fail-argument %structure-of-one %structure-ref %structure-type)
          (smelt private checks) (smelt private ranges))
  (export @vector? make-@vector @vector @vector-length @vector-ref @vector-set! @vector->list
          list->@vector %@vector-copy!)
  (begin
    (define (@vector? object) (eq? (%structure-type object) '@vector))
    (define (parts-of vector) (%structure-ref vector 1))

    (define (size-of operation position object)
      (check-argument operation position @vector? "a @vector" object)
      (quotient (parts-length (parts-of object)) 2))

    (define (@vector-length vector) (size-of '@vector-length 1 vector))

    (define (@vector-ref vector index)
      (check-index '@vector-ref 2 index 0 (- (size-of '@vector-ref 1 vector) 1))
      (make-rectangular (parts-ref (parts-of vector) (* 2 index))
                        (parts-ref (parts-of vector) (+ (* 2 index) 1))))

    (define (store! operation position vector index number)
      (check-argument operation position number? "a number" number)
      (parts-set! (parts-of vector) (* 2 index) (real-part number))
      (parts-set! (parts-of vector) (+ (* 2 index) 1) (imag-part number)))

    (define (@vector-set! vector index number)
      (check-index '@vector-set! 2 index 0 (- (size-of '@vector-set! 1 vector) 1))
      (store! '@vector-set! 3 vector index number))

    (define make-@vector
      (case-lambda
        ((size)
         (check-count 'make-@vector 1 size)
         (%structure-of-one '@vector (make-parts (* 2 size))))
        ((size fill)
         (check-argument 'make-@vector 2 number? "a number" fill)
         (do ((vector (make-@vector size)) (index 0 (+ index 1))) ((= index size) vector)
           (store! 'make-@vector 2 vector index fill)))))

    (define (@vector . numbers)
      (do ((vector (make-@vector (length numbers))) (rest numbers (cdr rest)) (index 0 (+ index 1)))
          ((null? rest) vector)
        (store! '@vector (+ index 1) vector index (car rest))))

    (define (list->@vector numbers)
      (check-list 'list->@vector 1 numbers)
      (for-each (lambda (number)
                  (check-argument 'list->@vector 1 number? "a list of numbers" number))
                numbers)
      (apply @vector numbers))

    (define @vector->list
      (ranged size-of @vector->list () vector () (start end)
        (let loop ((index start))
          (if (< index end) (cons (@vector-ref vector index) (loop (+ index 1))) '()))))

    (define (%@vector-copy! target at source start end)
      (parts-copy! (parts-of target) (* 2 at) (parts-of source) (* 2 start) (* 2 end)))))
