;; Procedures of any number of arguments, made from operations on two. The clause for two arguments
;; is the bare operation, which lets the compiler unroll longer calls of a primitive.
(define-library (smelt private folding)
  (import (smelt primitives) (smelt private syntax))
  (export chain chaining folding)
  (begin
    ;; An operation on two would call every later argument its second, so those are checked here.
    ;; `check` is (operation valid? description).
    (define-syntax checked
      (syntax-rules ()
        ((_ (operation valid? description) position expression)
         (let ((object expression))
           (if (valid? object) object (%fail-argument 'operation position description object))))))

    (define-syntax folding
      (syntax-rules ()
        ((_ combine check clause ...)
         (case-lambda
           ((a b) (combine a b))
           clause ...
           ((a b . others)
            (do ((rest others (cdr rest))
                 (position 3 (%fx+ position 1))
                 (result (combine a b) (combine result (checked check position (car rest)))))
                ((null? rest) result)))))))

    ;; It goes on after a false comparison, so that every argument is checked.
    (define-syntax chain
      (syntax-rules ()
        ((_ holds? check a b others)
         (let loop ((result (holds? a b)) (previous b) (rest others) (position 3))
           (if (null? rest)
               result
               (let ((next (checked check position (car rest))))
                 (loop (and (holds? previous next) result) next (cdr rest) (%fx+ position 1))))))))

    (define-syntax chaining
      (syntax-rules ()
        ((_ holds? check)
         (case-lambda ((a b) (holds? a b))
                      ((a) (holds? a a) #t)
                      ((a b . others) (chain holds? check a b others))))))))
