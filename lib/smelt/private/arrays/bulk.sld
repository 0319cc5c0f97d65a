;; The operations of SRFI 231 that visit every element. Each that a program calls is small, and
;; passes the source's kernel on as an argument: that is what leads the optimizer to inline the
;; rest.
(define-library (smelt private arrays bulk)
  (import (scheme base) (scheme case-lambda) (only (smelt primitives) %fail-argument %fx+)
          (only (srfi 1) fold) (smelt private checks) (smelt private filling)
          (smelt private arrays intervals)
          (smelt private arrays storage) (smelt private arrays core) (smelt private arrays rows))
  (export array-map array-for-each array-fold-left array-fold-right array-reduce array-any
          array-every array->list array->vector array-assign! array-copy array-copy!
          assign! common-domain copy)
  (begin
    ;; The arrays are the arguments from `position` on.
    (define (common-domain operation position arrays)
      (let ((domain (domain-of operation position (car arrays))))
        (do ((rest (cdr arrays) (cdr rest))
             (position (+ position 1) (+ position 1)))
            ((null? rest) domain)
          (let ((other (domain-of operation position (car rest))))
            (unless (interval= other domain)
              (fail operation "the arrays must have the same domain, got" domain other))))))

    ;;; Mapping

    (define (mapping operation position procedure arrays kernel)
      (check-procedure operation 1 procedure)
      (make-mapped (common-domain operation position arrays) arrays kernel))

    (define (mapping-any operation position procedure arrays)
      (mapping operation position procedure arrays
               (lambda (open)
                 (let ((readers (map open arrays)))
                   (lambda (column)
                     (apply procedure (map (lambda (read) (read column)) readers)))))))

    (define-syntax mapping-some
      (syntax-rules ()
        ((_ operation position procedure array ...)
         (mapping operation position procedure (list array ...)
                  (lambda (open)
                    (let ((array (open array)) ...)
                      (lambda (column) (procedure (array column) ...))))))))

    ;; A procedure of (procedure array ...) that gives the mapped array to `consume`.
    (define-syntax over-mapped
      (syntax-rules ()
        ((_ operation consume)
         (case-lambda
           ((procedure a) (consume (mapping-some operation 2 procedure a)))
           ((procedure a b) (consume (mapping-some operation 2 procedure a b)))
           ((procedure a b c) (consume (mapping-some operation 2 procedure a b c)))
           ((procedure a b c d) (consume (mapping-some operation 2 procedure a b c d)))
           ((procedure a b c d e) (consume (mapping-some operation 2 procedure a b c d e)))
           ((procedure a . others)
            (consume (mapping-any operation 2 procedure (cons a others))))))))

    (define array-map (over-mapped 'array-map values))

    ;;; Folding

    (define (fold-elements operation position combine seed array kernel)
      (fold-rows operation (domain-of operation position array) (leaves-of array) seed
                 (lambda (open-reader open-writer position)
                   (let ((read (kernel open-reader)))
                     (lambda (column result) (combine result (read column)))))))

    (define (fold-array operation position combine seed array)
      (fold-elements operation position combine seed array (kernel-of array)))

    (define (keep-first first second) first)
    (define (visit-all array) (fold-array 'array-for-each 2 keep-first (if #f #f) array))
    (define array-for-each (over-mapped 'array-for-each visit-all))

    (define array-fold-left
      (case-lambda
        ((combine seed array)
         (check-procedure 'array-fold-left 1 combine)
         (fold-array 'array-fold-left 3 combine seed array))
        ((combine seed first second)
         (check-procedure 'array-fold-left 1 combine)
         (fold-array 'array-fold-left 3
                     (lambda (result both) (combine result (car both) (cdr both)))
                     seed
                     (mapping-some 'array-fold-left 3 cons first second)))
        ((combine seed first . others)
         (check-procedure 'array-fold-left 1 combine)
         (fold-array 'array-fold-left 3
                     (lambda (result elements) (apply combine result elements))
                     seed
                     (mapping-any 'array-fold-left 3 list (cons first others))))))

    (define (reversed-elements operation position array)
      (fold-array operation position (lambda (earlier element) (cons element earlier)) '() array))

    (define array-fold-right
      (case-lambda
        ((combine seed array)
         (check-procedure 'array-fold-right 1 combine)
         (fold combine seed (reversed-elements 'array-fold-right 3 array)))
        ((combine seed first . others)
         (check-procedure 'array-fold-right 1 combine)
         (array-fold-right (lambda (elements result)
                             (apply combine (append elements (list result))))
                           seed
                           (mapping-any 'array-fold-right 3 list (cons first others))))))

    (define (array->list array) (reverse (reversed-elements 'array->list 1 array)))
    (define (array->vector array)
      (list->vector (reverse (reversed-elements 'array->vector 1 array))))

    (define (array-reduce combine array)
      (check-procedure 'array-reduce 1 combine)
      (let ((domain (domain-of 'array-reduce 2 array))
            (kernel (kernel-of array)))
        (when (interval-empty? domain) (%fail-argument 'array-reduce 2 "a non-empty array" array))
        (fold-rows 'array-reduce domain (leaves-of array) #f
                   (lambda (open-reader open-writer position)
                     (let ((read (kernel open-reader)))
                       (lambda (column result)
                         (let ((element (read column)))
                           (if (eq? (%fx+ position column) 0)
                               element
                               (combine result element)))))))))

    ;; The first element that decides the matter, or else the last, which is computed by a tail
    ;; call.
    (define (search array decides? if-empty)
      (let* ((domain (array-domain array))
             (length (last-width domain)))
        (if (interval-empty? domain)
            if-empty
            (let next-row ((row 0) (left (volume domain)))
              (let ((read (row-reader array row)))
                (let loop ((column 0) (left left))
                  (cond ((= column length) (next-row (+ row 1) left))
                        ((= left 1) (read column))
                        (else (let ((element (read column)))
                                (if (decides? element)
                                    element
                                    (loop (+ column 1) (- left 1))))))))))))

    (define (any-true array) (search array (lambda (element) element) #f))
    (define (all-true array) (search array not #t))
    (define array-any (over-mapped 'array-any any-true))
    (define array-every (over-mapped 'array-every all-true))

    ;;; Storing

    (define (assign-with! operation target source kernel)
      (let ((target-body (and (specialized-array? target) (body target))))
        (fold-rows operation (array-domain target) (cons target (leaves-of source)) (if #f #f)
                   (lambda (open-reader open-writer position)
                     (let ((read (kernel open-reader))
                           (write (open-writer target)))
                       (lambda (column nothing)
                         (write target-body column (read column))
                         nothing))))))

    ;; The domains are the same. The target may be a new array that is not to be mutable.
    (define (assign! operation target source)
      (assign-with! operation target source (kernel-of source)))

    (define (checked-target target source)
      (check-mutable 'array-assign! target)
      (common-domain 'array-assign! 1 (list target source))
      target)

    (define (array-assign! target source)
      (assign! 'array-assign! (checked-target target source) source))

    (define (array-like operation source options)
      (allocate-array operation 2 options (domain-of operation 1 source) source))

    (define (copy-once source options kernel)
      (let ((target (array-like 'array-copy! source options)))
        (assign-with! 'array-copy! target source kernel)
        target))

    (define (array-copy! source . options) (copy-once source options (kernel-of source)))

    ;; A body that is being filled in order. If computing an element returns a second time, the
    ;; count has moved on, and the work continues in a copy: earlier results must not change.
    (define-record-type draft (make-draft body count) #f
      (body draft-body)
      (count draft-count set-draft-count!))

    (define (redraft draft target count)
      (let* ((class (class target))
             (body ((storage-class-maker class) (volume (array-domain target))
                                                (storage-class-default class))))
        (do ((index 0 (+ index 1)))
            ((= index count) (make-draft body count))
          ((storage-class-setter class) body index
                                        ((storage-class-getter class) (draft-body draft) index)))))

    (define (copy-with operation source options kernel)
      (let ((target (array-like operation source options)))
        (define (prepare open-reader open-writer position)
          (let ((read (kernel open-reader))
                (write (open-writer target)))
            (lambda (column draft)
              (let* ((element (read column))
                     (count (%fx+ position column))
                     (draft (if (eq? (draft-count draft) count)
                                draft
                                (redraft draft target count))))
                (write (draft-body draft) column element)
                (set-draft-count! draft (%fx+ count 1))
                draft))))
        ;; While a continuation may still use the draft, the caller must not be able to change it.
        (let* ((mark (capture-mark))
               (draft (fold-rows operation (array-domain target) (cons target (leaves-of source))
                                 (make-draft (body target) 0) prepare)))
          (with-body target
                     (draft-body (if (captured-since? mark)
                                     (redraft draft target (draft-count draft))
                                     draft))))))

    (define (copy operation source options) (copy-with operation source options (kernel-of source)))
    (define (array-copy source . options) (copy 'array-copy source options))))
