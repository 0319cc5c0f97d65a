;; The total orders of SRFI 128's default, `equal?`, `eqv?` and `eq?` comparators, on all objects,
;; circular ones included. An order gives -1, 0 or 1, as its first argument comes before its second,
;; is equivalent to it, or comes after it.
(define-library (smelt private orders)
  (import (scheme base) (scheme complex) (scheme inexact)
          (only (smelt primitives) %circular? %order-by-identity %order-by-type)
          (smelt private comparators)
          (only (smelt private tables) make-table table-update!))
  (export default=? default<? equal<? identity<?)
  (begin
    (define-syntax order-by
      (syntax-rules ()
        ((_ less? left right)
         (let ((first left) (second right))
           (cond ((less? first second) -1) ((less? second first) 1) (else 0))))))

    ;; The first result that is not 0.
    (define-syntax in-turn
      (syntax-rules ()
        ((_ last) last)
        ((_ first other ...) (let ((order first)) (if (eq? order 0) (in-turn other ...) order)))))

    ;;; Single objects

    ;; A NaN comes after every other number, so that the order is total.
    (define (real<? left right) (or (< left right) (and (nan? right) (not (nan? left)))))

    ;; This does not look at the elements of pairs and vectors. (order-registered comparator left
    ;; right) is for two objects of a registered type.
    (define (order-nodes left right order-registered)
      (let ((rank (type-rank left)))
        (in-turn (order-by < rank (type-rank right))
                 (cond ((pair? left) 0)
                       ((number? left)
                        (in-turn (order-by real<? (real-part left) (real-part right))
                                 (order-by real<? (imag-part left) (imag-part right))))
                       ((string? left) (order-by string<? left right))
                       ((eq? left right) 0)
                       ((symbol? left)
                        (order-by string<? (symbol->string left) (symbol->string right)))
                       ((char? left) (order-by char<? left right))
                       ((boolean? left) (if left 1 -1))
                       ((vector? left) (order-by < (vector-length left) (vector-length right)))
                       ((registered-comparator rank)
                        => (lambda (comparator) (order-registered comparator left right)))
                       (else (%order-by-type left right))))))

    ;; A registered comparator may have no ordering, so this one says only whether they differ.
    (define (registered-difference comparator left right)
      (if ((comparator-equality-predicate comparator) left right) 0 1))

    (define (registered-order comparator left right)
      (cond (((comparator-equality-predicate comparator) left right) 0)
            (((ordering-of '<? comparator) left right) -1)
            (else 1)))

    (define (default-difference left right) (order-nodes left right registered-difference))
    (define (default-order left right) (order-nodes left right registered-order))

    (define (equal-order left right)
      (in-turn (default-order left right)
               (if (or (number? left) (registered-comparator (type-rank left)))
                   (%order-by-type left right)
                   0)))

    ;;; Whole structures

    (define (has-parts? object) (or (pair? object) (vector? (open-structure object))))

    ;; Compares from left to right, skipping an object that both have if `may-skip?` allows that.
    ;; The result is #f if no difference comes before the walk starts to go round a cycle. To notice
    ;; that, it remembers the two that it met at each depth that is a power of two (Brent 1980).
    (define (order-depth-first order may-skip? left right)
      (let walk ((left left) (right right) (seen-left #f) (seen-right #f) (depth 0) (renewal 1))
        (define (walk-into inner-left inner-right)
          (if (eq? depth renewal)
              (walk inner-left inner-right left right (+ depth 1) (* 2 renewal))
              (walk inner-left inner-right seen-left seen-right (+ depth 1) renewal)))
        (cond ((not (has-parts? left)) (order left right))
              ((and (eq? left right) (may-skip? left)) 0)
              ((and (eq? left seen-left) (eq? right seen-right)) #f)
              ((and (pair? left) (pair? right))
               (in-turn (walk-into (car left) (car right)) (walk-into (cdr left) (cdr right))))
              (else
               (in-turn (order left right)
                        (let ((left (open-structure left)) (right (open-structure right)))
                          (let loop ((index 0))
                            (if (= index (vector-length left))
                                0
                                (in-turn (walk-into (vector-ref left index)
                                                    (vector-ref right index))
                                         (loop (+ index 1)))))))))))

    (define (parts-of object)
      (if (pair? object) (list (car object) (cdr object)) (vector->list (open-structure object))))

    ;; Compares level by level, which reaches every difference however many cycles come before it.
    ;; Two objects that have been compared already would show nothing that does not show sooner.
    (define (order-breadth-first order left right)
      (define partners (make-table eq? #f))
      (define (first-meeting? left right)
        (let ((first? #f))
          (table-update! 'default-comparator partners left
                         (lambda (met)
                           (set! first? (not (memq right met)))
                           (if first? (cons right met) met))
                         list)
          first?))
      (let loop ((level (list (cons left right))) (below '()))
        (cond ((pair? level)
               (let ((left (caar level)) (right (cdar level)))
                 (in-turn (order left right)
                          (loop (cdr level)
                                (if (and (has-parts? left) (first-meeting? left right))
                                    (cons (map cons (parts-of left) (parts-of right)) below)
                                    below)))))
              ((null? below) 0)
              (else (do ((rest below (cdr rest)) (level '() (append (car rest) level)))
                        ((null? rest) (loop level '())))))))

    (define (order-structures order may-skip? left right)
      (or (order-depth-first order may-skip? left right) (order-breadth-first order left right)))

    ;; To skip a shared cycle would give another order than for a copy of it, where the walk stops.
    (define (finite-data? object) (not (%circular? object)))

    (define (default=? left right)
      (or (eqv? left right)
          (eq? 0 (order-structures default-difference (lambda (shared) #t) left right))))

    (define (default<? left right)
      (if (and (exact-integer? left) (exact-integer? right))
          (< left right)
          (default-objects<? left right)))

    (define (default-objects<? left right)
      (cond ((and (string? left) (string? right)) (string<? left right))
            ((and (symbol? left) (symbol? right))
             (string<? (symbol->string left) (symbol->string right)))
            (else (eq? -1 (order-structures default-order finite-data? left right)))))

    (define (equal<? left right) (eq? -1 (order-structures equal-order finite-data? left right)))

    ;; The ordering that goes with `same?`, which is `eq?` or `eqv?`.
    (define (identity<? same? left right)
      (and (not (same? left right))
           (eq? -1 (in-turn (order-structures equal-order finite-data? left right)
                            (%order-by-identity left right)))))))
