;; The checks that library procedures make of their arguments. `operation` is the name that the
;; error gives, and `position` counts from 1.
(define-library (smelt private checks)
  (import (smelt primitives) (smelt private syntax))
  (export check-argument check-count check-end check-entries check-list check-procedure
          check-unfolders)
  (begin
    (define-syntax check-argument
      (syntax-rules ()
        ((_ operation position valid? description object)
         (unless (valid? object) (%fail-argument operation position description object)))))

    (define (check-procedure operation position object)
      (check-argument operation position procedure? "a procedure" object))

    (define (check-list operation position object)
      (check-argument operation position list? "a proper list" object))

    ;; The three procedures of an unfold, of which the first is at `position`.
    (define (check-unfolders operation position stop? element successor)
      (check-procedure operation position stop?)
      (check-procedure operation (%+ position 1) element)
      (check-procedure operation (%+ position 2) successor))

    (define (check-entries operation position entries)
      (unless (and (list? entries)
                   (let loop ((rest entries))
                     (or (null? rest) (and (pair? (car rest)) (loop (cdr rest))))))
        (%fail-argument operation position "a list of pairs" entries)))

    (define (check-count operation position count)
      (unless (and (exact-integer? count) (%>= count 0))
        (%fail-argument operation position "an exact non-negative integer" count)))

    ;; `rest` is where a walk down an argument has got to. An error shows that and not the whole
    ;; list, which a loop would otherwise have to keep alive.
    (define-syntax check-end
      (syntax-rules ()
        ((_ operation position rest)
         (unless (or (null? rest) (pair? rest))
           (%fail-argument operation position "a proper list" rest)))))))
