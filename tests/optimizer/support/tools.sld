(define-library (support tools)
  (import (scheme base) (scheme write))
  (export opaque run show)
  (begin
    ;; Flow analysis does not follow `vector-append` of one vector. So nothing is known of the result,
    ;; and a procedure that goes through here stays a function of its own, for assertions to name.
    (define (opaque object) (vector-ref (vector-append (vector object)) 0))

    (define (show object) (write object) (newline))

    (define-syntax run
      (syntax-rules ()
        ((_ procedure argument ...) (show ((opaque procedure) argument ...)))))))
