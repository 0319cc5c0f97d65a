;; SRFI 95, sorting and merging, on the sort of SRFI 132. So that a key is computed only once, the
;; elements are then sorted as pairs of a key and an element.
(define-library (srfi 95)
  (import (scheme base) (scheme case-lambda) (only (smelt primitives) %fail-argument)
          (smelt private checks) (only (srfi 1) append!)
          (only (srfi 128) <? make-default-comparator)
          (only (srfi 132) list-merge list-merge! vector-sort vector-sorted?))
  (export merge merge! sort sort! sorted?)
  (begin
    ;; The value of the global `name`. As in other Schemes, the ordering may be left out, and the
    ;; key may be #f.
    (define-syntax ordered
      (syntax-rules ()
        ((_ name position (parameter ...) (less? key) body ...)
         (case-lambda
           ((parameter ...) (name parameter ... (default-order) #f))
           ((parameter ... less?) (name parameter ... less? #f))
           ((parameter ... less? key)
            (check-procedure 'name position less?)
            (when key (check-procedure 'name (+ position 1) key))
            body ...)))))

    (define (default-order)
      (let ((comparator (make-default-comparator)))
        (lambda (left right) (<? comparator left right))))

    (define (attach key) (lambda (element) (cons (key element) element)))
    (define (by-key less?) (lambda (left right) (less? (car left) (car right))))

    ;;; Sorting

    (define (elements-of operation sequence)
      (cond ((vector? sequence) sequence)
            ((list? sequence) (list->vector sequence))
            ((string? sequence) (string->vector sequence))
            ((bytevector? sequence)
             (let ((bytes (make-vector (bytevector-length sequence))))
               (do ((index 0 (+ index 1))) ((= index (vector-length bytes)) bytes)
                 (vector-set! bytes index (bytevector-u8-ref sequence index)))))
            (else (%fail-argument operation 1 "a list, a vector, a string or a bytevector"
                                  sequence))))

    (define (store! sequence elements)
      (cond ((vector? sequence) (vector-copy! sequence 0 elements))
            ((string? sequence) (string-copy! sequence 0 (vector->string elements)))
            ((bytevector? sequence) (store-bytes! sequence elements))
            (else (do ((rest sequence (cdr rest)) (index 0 (+ index 1))) ((null? rest))
                    (set-car! rest (vector-ref elements index)))))
      sequence)

    (define (store-bytes! bytes elements)
      (do ((index 0 (+ index 1))) ((= index (vector-length elements)) bytes)
        (bytevector-u8-set! bytes index (vector-ref elements index))))

    (define (sorted-elements operation sequence less? key)
      (let ((elements (elements-of operation sequence)))
        (if key
            (vector-map cdr (vector-sort (by-key less?) (vector-map (attach key) elements)))
            (vector-sort less? elements))))

    (define sort
      (ordered sort 2 (sequence) (less? key)
        (let ((sorted (sorted-elements 'sort sequence less? key)))
          (cond ((vector? sequence) sorted)
                ((string? sequence) (vector->string sorted))
                ((bytevector? sequence) (store-bytes! (bytevector-copy sequence) sorted))
                (else (vector->list sorted))))))

    (define sort!
      (ordered sort! 2 (sequence) (less? key)
        (store! sequence (sorted-elements 'sort! sequence less? key))))

    (define sorted?
      (ordered sorted? 2 (sequence) (less? key)
        (let ((elements (elements-of 'sorted? sequence)))
          (vector-sorted? less? (if key (vector-map key elements) elements)))))

    ;;; Merging

    (define (check-lists operation left right)
      (check-list operation 1 left)
      (check-list operation 2 right))

    (define (merge-by-key left right less? key)
      (map cdr (list-merge (by-key less?) (map (attach key) left) (map (attach key) right))))

    ;; The result shares no tail with the arguments, which that of `list-merge` does.
    (define merge
      (ordered merge 3 (left right) (less? key)
        (check-lists 'merge left right)
        (if key (merge-by-key left right less? key) (list-copy (list-merge less? left right)))))

    (define merge!
      (ordered merge! 3 (left right) (less? key)
        (check-lists 'merge! left right)
        (if key
            (let ((merged (merge-by-key left right less? key)))
              (store! (append! left right) (list->vector merged)))
            (list-merge! less? left right))))))
