;; SRFI 117, queues that are lists with a pointer to the last pair.
(define-library (srfi 117)
  (import (scheme base) (scheme case-lambda) (only (smelt primitives) %fail-argument)
          (only (srfi 1) last-pair map! unfold unfold-right) (smelt private checks))
  (export make-list-queue list-queue list-queue-copy list-queue-unfold list-queue-unfold-right
          list-queue? list-queue-empty? list-queue-front list-queue-back list-queue-list
          list-queue-first-last list-queue-add-front! list-queue-add-back! list-queue-remove-front!
          list-queue-remove-back! list-queue-remove-all! list-queue-set-list! list-queue-append
          list-queue-append! list-queue-concatenate list-queue-map list-queue-map!
          list-queue-for-each)
  (begin
    ;; Both fields of an empty queue are the empty list.
    (define-record-type <list-queue>
      (new-queue %private-first last)
      list-queue?
      (%private-first first-of set-first!)
      (last last-of set-last!))

    (define (checked operation position object)
      (if (list-queue? object) object (%fail-argument operation position "a list queue" object)))

    (define (elements-of operation position queue) (first-of (checked operation position queue)))

    (define (elements-after operation procedure queue)
      (check-procedure operation 1 procedure)
      (elements-of operation 2 queue))

    (define (first-pair operation queue)
      (let ((first (elements-of operation 1 queue)))
        (if (pair? first)
            first
            (%fail-argument operation 1 "a list queue that is not empty" queue))))

    (define (set-ends! queue first last)
      (set-first! queue first)
      (set-last! queue last))

    ;;; Making queues

    (define (end-of elements) (if (null? elements) '() (last-pair elements)))
    (define (from-list elements) (new-queue elements (end-of elements)))

    (define (checked-end operation position elements)
      (check-list operation position elements)
      (end-of elements))

    ;; To see whether `last` belongs to the list would take more than constant time.
    (define (check-ends operation position first last)
      (check-end operation position first)
      (unless (if (null? first) (null? last) (pair? last))
        (%fail-argument operation (+ position 1) "the last pair of the list" last)))

    (define make-list-queue
      (case-lambda
        ((elements) (new-queue elements (checked-end 'make-list-queue 1 elements)))
        ((first last) (check-ends 'make-list-queue 1 first last) (new-queue first last))))

    (define list-queue-set-list!
      (case-lambda
        ((queue elements)
         (list-queue-set-list! queue elements (checked-end 'list-queue-set-list! 2 elements)))
        ((queue first last)
         (check-ends 'list-queue-set-list! 2 first last)
         (set-ends! (checked 'list-queue-set-list! 1 queue) first last))))

    (define (list-queue . elements) (from-list (list-copy elements)))
    (define (list-queue-copy queue) (from-list (list-copy (elements-of 'list-queue-copy 1 queue))))

    (define (join! front back)
      (when (pair? (first-of back))
        (if (pair? (last-of front))
            (set-cdr! (last-of front) (first-of back))
            (set-first! front (first-of back)))
        (set-last! front (last-of back)))
      front)

    (define (prepend! queue elements)
      (let ((whole (join! (from-list elements) queue)))
        (set-ends! queue (first-of whole) (last-of whole))
        queue))

    (define (append! queue elements) (join! queue (from-list elements)))

    ;; The list is copied, since it may share pairs with that of an earlier return.
    (define-syntax unfolder
      (syntax-rules ()
        ((_ name unfold-list add!)
         (case-lambda
           ((stop? element next seed)
            (check-unfolders 'name 1 stop? element next)
            (from-list (list-copy (unfold-list stop? element next seed))))
           ((stop? element next seed queue)
            (add! (checked 'name 5 queue) (first-of (name stop? element next seed))))))))

    (define list-queue-unfold (unfolder list-queue-unfold unfold prepend!))
    (define list-queue-unfold-right (unfolder list-queue-unfold-right unfold-right append!))

    ;; Joins (take queue) to `result` for each queue. The first is the argument at `position`, which
    ;; goes up by `step`.
    (define (join-all! operation position step take result queues)
      (do ((rest queues (cdr rest)) (position position (+ position step))) ((null? rest) result)
        (join! result (take (checked operation position (car rest))))))

    (define (list-queue-append . queues)
      (join-all! 'list-queue-append 1 1 list-queue-copy (list-queue) queues))

    (define (list-queue-concatenate queues)
      (check-list 'list-queue-concatenate 1 queues)
      (join-all! 'list-queue-concatenate 1 0 list-queue-copy (list-queue) queues))

    ;; Emptying the later arguments keeps a queue that is given twice from becoming a cycle.
    (define (take-all! queue)
      (let ((taken (new-queue (first-of queue) (last-of queue))))
        (set-ends! queue '() '())
        taken))

    (define list-queue-append!
      (case-lambda
        (() (list-queue))
        ((first . others)
         (join-all! 'list-queue-append! 2 1 take-all! (checked 'list-queue-append! 1 first)
                    others))))

    ;;; The ends

    (define (list-queue-empty? queue) (null? (elements-of 'list-queue-empty? 1 queue)))
    (define (list-queue-list queue) (elements-of 'list-queue-list 1 queue))
    (define (list-queue-front queue) (car (first-pair 'list-queue-front queue)))

    (define (list-queue-back queue)
      (first-pair 'list-queue-back queue)
      (car (last-of queue)))

    (define (list-queue-first-last queue)
      (let ((first (elements-of 'list-queue-first-last 1 queue))) (values first (last-of queue))))

    (define (list-queue-add-front! queue element)
      (let ((pair (cons element (elements-of 'list-queue-add-front! 1 queue))))
        (when (null? (cdr pair)) (set-last! queue pair))
        (set-first! queue pair)))

    (define (list-queue-add-back! queue element)
      (let ((pair (list element)))
        (join! (checked 'list-queue-add-back! 1 queue) (new-queue pair pair))
        (if #f #f)))

    (define (list-queue-remove-front! queue)
      (let ((pair (first-pair 'list-queue-remove-front! queue)))
        (when (null? (cdr pair)) (set-last! queue '()))
        (set-first! queue (cdr pair))
        (car pair)))

    (define (list-queue-remove-back! queue)
      (let loop ((before '()) (pair (first-pair 'list-queue-remove-back! queue)))
        (cond ((pair? (cdr pair)) (loop pair (cdr pair)))
              (else (if (null? before) (set-first! queue '()) (set-cdr! before '()))
                    (set-last! queue before)
                    (car pair)))))

    (define (list-queue-remove-all! queue)
      (let ((elements (elements-of 'list-queue-remove-all! 1 queue)))
        (set-ends! queue '() '())
        elements))

    ;;; Mapping

    (define (list-queue-map change queue)
      (from-list (map change (elements-after 'list-queue-map change queue))))

    (define (list-queue-map! change queue)
      (map! change (elements-after 'list-queue-map! change queue))
      (if #f #f))

    (define (list-queue-for-each visit queue)
      (for-each visit (elements-after 'list-queue-for-each visit queue)))))
