;; Weak pairs, weak hash tables and guardians.
(define-library (smelt weak)
  (import (scheme base) (scheme case-lambda) (srfi 124)
          (only (smelt primitives) %collect-and-give %guardian-queue %guardian-register!
                %guardian-take! %guardian-unregister!)
          (smelt private checks) (smelt private tables))
  (export weak-cons weak-pair? weak-car weak-cdr weak-set-car! weak-set-cdr! weak-pair-broken?
          make-weak-hash-table hash-table-weak?
          make-guardian guardian? unregister-guardian
          collect-garbage reference-barrier)
  (begin
    (define (collect-garbage) (%collect-and-give (if #f #f)))

    ;;; Weak pairs

    (define-record-type weak-pair
      (new-weak-pair %private-ephemeron tail)
      weak-pair?
      (%private-ephemeron pair-ephemeron set-pair-ephemeron!)
      (tail weak-cdr weak-set-cdr!))

    (define (weak-cons head tail) (new-weak-pair (make-ephemeron head #f) tail))

    (define (checked-pair operation pair)
      (check-argument operation 1 weak-pair? "a weak pair" pair)
      pair)

    (define weak-car
      (case-lambda
        ((pair) (weak-car pair #f))
        ((pair default)
         (let* ((ephemeron (pair-ephemeron (checked-pair 'weak-car pair)))
                (head (ephemeron-key ephemeron)))
           (if (ephemeron-broken? ephemeron) default head)))))

    (define (weak-set-car! pair head)
      (set-pair-ephemeron! (checked-pair 'weak-set-car! pair) (make-ephemeron head #f)))

    (define (weak-pair-broken? pair)
      (ephemeron-broken? (pair-ephemeron (checked-pair 'weak-pair-broken? pair))))

    ;;; Weak hash tables

    (define make-weak-hash-table
      (case-lambda
        (() (make-weak-hash-table eqv?))
        ((kind . options) (table-weak-copy (table-for 'make-weak-hash-table 1 kind options)))))

    (define (hash-table-weak? table)
      (check-table 'hash-table-weak? 1 table)
      (and (table-weakness table) #t))

    ;;; Guardians

    ;; A guardian is an ordinary procedure. This table tells it from others, and gives its queue.
    (define queues (make-weak-hash-table eq?))

    (define (make-guardian)
      (let* ((queue (%guardian-queue))
             (guardian (case-lambda
                         (() (%guardian-take! queue))
                         ((object) (%guardian-register! queue object object))
                         ((object representative)
                          (%guardian-register! queue object representative)))))
        (table-set! 'make-guardian queues guardian queue)
        guardian))

    (define (queue-of object)
      (and (procedure? object)
           (let ((position (table-position 'guardian? queues object)))
             (if-present queues position object (queue) queue #f))))

    (define (guardian? object) (and (queue-of object) #t))

    (define (unregister-guardian guardian)
      (check-argument 'unregister-guardian 1 guardian? "a guardian" guardian)
      (%guardian-unregister! (queue-of guardian)))))
