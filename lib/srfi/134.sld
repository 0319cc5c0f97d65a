;; SRFI 134, immutable deques. They are Okasaki's banker's deques ("Purely Functional Data
;; Structures", section 8.4), whose bounds hold even when old versions are used again.
;;
;; A deque is two lazy lists, one from each end. When one has grown much longer, part of it moves to
;; the far end of the other, lazily, so that all the versions that come to need that work share it.
(define-library (srfi 134)
  (import (scheme base) (scheme case-lambda) (only (smelt primitives) %fail-argument %fx+ %fx- %fx*)
          (only (srfi 1) append-reverse every filter filter-map list= list-tabulate partition remove
                split-at unfold unfold-right zip)
          (only (srfi 158) generator->list list->generator)
          (smelt private checks) (only (smelt private ranges) check-index))
  (export ideque ideque-tabulate ideque-unfold ideque-unfold-right ideque? ideque-empty? ideque=
          ideque-any ideque-every ideque-front ideque-back ideque-remove-front ideque-remove-back
          ideque-add-front ideque-add-back ideque-ref ideque-take ideque-take-right ideque-drop
          ideque-drop-right ideque-split-at ideque-length ideque-append ideque-reverse ideque-count
          ideque-zip ideque-map ideque-filter-map ideque-for-each ideque-for-each-right ideque-fold
          ideque-fold-right ideque-append-map ideque-filter ideque-remove ideque-partition
          ideque-find ideque-find-right ideque-take-while ideque-take-while-right ideque-drop-while
          ideque-drop-while-right ideque-span ideque-break list->ideque ideque->list
          generator->ideque ideque->generator)
  (begin
    ;;; Lazy lists. One is a list, except that a suspension may stand for it or for any tail.

    (define-record-type suspension
      (suspend state)
      suspension?
      ;; A procedure that gives the list, until the list has been needed.
      (state suspension-state set-suspension-state!))

    (define (resume suspension)
      (when (procedure? (suspension-state suspension))
        (set-suspension-state! suspension (forced ((suspension-state suspension)))))
      (suspension-state suspension))

    (define (forced items) (if (suspension? items) (resume items) items))

    ;; Copying this many pairs at a time spreads the cost of a suspension.
    (define chunk-length 32)

    ;; The first `count` items, and then `tail`.
    (define (lazy-prefix items count tail)
      (let copy ((items items) (count count) (room chunk-length))
        (cond ((eq? count 0) tail)
              ((eq? room 0) (suspend (lambda () (lazy-prefix items count tail))))
              (else (let ((pair (forced items)))
                      (cons (car pair) (copy (cdr pair) (%fx- count 1) (%fx- room 1))))))))

    (define (lazy-tail items count)
      (if (eq? count 0) items (lazy-tail (cdr (forced items)) (%fx- count 1))))

    (define (lazy-fold step seed items)
      (let loop ((items (forced items)) (result seed))
        (if (pair? items) (loop (forced (cdr items)) (step (car items) result)) result)))

    (define (lazy-reverse items) (lazy-fold cons '() items))

    ;;; The two ends

    (define-record-type <ideque>
      (new-ideque %private-front front-length back back-length)
      ideque?
      (%private-front front-of)
      (front-length front-length)
      (back back-of)
      (back-length back-length))

    (define (checked operation position object)
      (if (ideque? object) object (%fail-argument operation position "an ideque" object)))

    (define (checked-after operation procedure position object)
      (check-procedure operation 1 procedure)
      (checked operation position object))

    (define (length-of deque) (%fx+ (front-length deque) (back-length deque)))

    (define (reversed deque)
      (new-ideque (back-of deque) (back-length deque) (front-of deque) (front-length deque)))

    ;; It follows that an end is empty only if the other has at most one element.
    (define (too-long? length other-length) (> length (%fx+ (%fx* 7 other-length) 1)))

    ;; For a deque whose back is too long.
    (define (evened front front-length back back-length)
      (let* ((length (+ front-length back-length)) (kept (quotient length 2)))
        (new-ideque (lazy-prefix front front-length
                                 (suspend (lambda () (lazy-reverse (lazy-tail back kept)))))
                    (- length kept)
                    (lazy-prefix back kept '())
                    kept)))

    ;; These two make a deque in which the back, or the front, may have become too long.
    (define (with-back-checked front front-length back back-length)
      (if (too-long? back-length front-length)
          (evened front front-length back back-length)
          (new-ideque front front-length back back-length)))

    (define (with-front-checked front front-length back back-length)
      (if (too-long? front-length back-length)
          (reversed (evened back back-length front front-length))
          (new-ideque front front-length back back-length)))

    (define empty (new-ideque '() 0 '() 0))

    (define (ideque-add-front deque element)
      (checked 'ideque-add-front 1 deque)
      (with-front-checked (cons element (front-of deque)) (%fx+ (front-length deque) 1)
                          (back-of deque) (back-length deque)))

    (define (ideque-add-back deque element)
      (checked 'ideque-add-back 1 deque)
      (with-back-checked (front-of deque) (front-length deque)
                         (cons element (back-of deque)) (%fx+ (back-length deque) 1)))

    ;; The pair of the only element, for a deque in which one end is empty.
    (define (sole-pair operation deque)
      (if (= (length-of deque) 0)
          (%fail-argument operation 1 "an ideque that is not empty" deque)
          (forced (if (= (front-length deque) 0) (back-of deque) (front-of deque)))))

    (define (end-element operation deque end)
      (let ((pair (forced end))) (car (if (pair? pair) pair (sole-pair operation deque)))))

    (define (ideque-front deque)
      (end-element 'ideque-front deque (front-of (checked 'ideque-front 1 deque))))
    (define (ideque-back deque)
      (end-element 'ideque-back deque (back-of (checked 'ideque-back 1 deque))))

    (define (ideque-remove-front deque)
      (let ((pair (forced (front-of (checked 'ideque-remove-front 1 deque)))))
        (if (pair? pair)
            (with-back-checked (cdr pair) (%fx- (front-length deque) 1)
                               (back-of deque) (back-length deque))
            (begin (sole-pair 'ideque-remove-front deque) empty))))

    (define (ideque-remove-back deque)
      (let ((pair (forced (back-of (checked 'ideque-remove-back 1 deque)))))
        (if (pair? pair)
            (with-front-checked (front-of deque) (front-length deque)
                                (cdr pair) (%fx- (back-length deque) 1))
            (begin (sole-pair 'ideque-remove-back deque) empty))))

    (define (ideque-length deque) (length-of (checked 'ideque-length 1 deque)))
    (define (ideque-empty? deque) (eq? (length-of (checked 'ideque-empty? 1 deque)) 0))
    (define (ideque-reverse deque) (reversed (checked 'ideque-reverse 1 deque)))

    (define (ideque-ref deque index)
      (let ((last (- (length-of (checked 'ideque-ref 1 deque)) 1)))
        (check-index 'ideque-ref 2 index 0 last)
        (car (forced (if (< index (front-length deque))
                         (lazy-tail (front-of deque) index)
                         (lazy-tail (back-of deque) (- last index)))))))

    ;;; To and from lists

    (define (fold-forward step seed deque)
      (lazy-fold step (lazy-fold step seed (front-of deque)) (lazy-reverse (back-of deque))))

    (define (elements-of deque)
      (let copy ((items (forced (front-of deque))))
        (if (pair? items)
            (cons (car items) (copy (forced (cdr items))))
            (lazy-reverse (back-of deque)))))

    ;; The deque shares no pair with the list.
    (define (from-list elements)
      (let* ((length (length elements)) (half (quotient length 2)))
        (let-values (((front back) (split-at elements half)))
          (new-ideque front half (reverse back) (- length half)))))

    (define (ideque . elements) (from-list elements))
    (define (ideque->list deque) (elements-of (checked 'ideque->list 1 deque)))

    (define (list->ideque elements)
      (check-list 'list->ideque 1 elements)
      (from-list elements))

    (define (generator->ideque generator)
      (check-procedure 'generator->ideque 1 generator)
      (from-list (generator->list generator)))

    (define (ideque->generator deque)
      (list->generator (elements-of (checked 'ideque->generator 1 deque))))

    (define (ideque-tabulate count element)
      (check-count 'ideque-tabulate 1 count)
      (check-procedure 'ideque-tabulate 2 element)
      (from-list (list-tabulate count element)))

    (define (ideque-unfold stop? element next seed)
      (check-unfolders 'ideque-unfold 1 stop? element next)
      (from-list (unfold stop? element next seed)))

    (define (ideque-unfold-right stop? element next seed)
      (check-unfolders 'ideque-unfold-right 1 stop? element next)
      (from-list (unfold-right stop? element next seed)))

    ;;; Parts

    (define (without-front deque count)
      (let ((front (front-length deque)) (back (back-length deque)))
        (if (<= count front)
            (with-back-checked (lazy-tail (front-of deque) count) (- front count)
                               (back-of deque) back)
            (let ((kept (- (+ front back) count)))
              (with-back-checked '() 0 (lazy-prefix (back-of deque) kept '()) kept)))))

    (define (without-back deque count) (reversed (without-front (reversed deque) count)))

    ;; The number of elements other than `count` of them.
    (define (others operation deque count)
      (let ((length (length-of (checked operation 1 deque))))
        (check-index operation 2 count 0 length)
        (- length count)))

    (define (ideque-take deque count) (without-back deque (others 'ideque-take deque count)))
    (define (ideque-take-right deque count)
      (without-front deque (others 'ideque-take-right deque count)))

    (define (ideque-drop deque count)
      (others 'ideque-drop deque count)
      (without-front deque count))

    (define (ideque-drop-right deque count)
      (others 'ideque-drop-right deque count)
      (without-back deque count))

    (define (split deque count)
      (values (without-back deque (- (length-of deque) count)) (without-front deque count)))

    (define (ideque-split-at deque count)
      (others 'ideque-split-at deque count)
      (split deque count))

    ;;; Searching

    ;; Calls (found result element index) for the first true (test element), or else (missing).
    (define (search test deque found missing)
      (let loop ((items (forced (front-of deque))) (index 0))
        (cond ((pair? items)
               (let ((result (test (car items))))
                 (if result
                     (found result (car items) index)
                     (loop (forced (cdr items)) (+ index 1)))))
              ((< index (length-of deque)) (loop (lazy-reverse (back-of deque)) index))
              (else (missing)))))

    (define (absent) #f)

    (define (ideque-any test deque)
      (search test (checked-after 'ideque-any test 2 deque) (lambda (result element index) result)
              absent))

    (define (ideque-every test deque)
      (every test (elements-of (checked-after 'ideque-every test 2 deque))))

    (define-syntax finder
      (syntax-rules ()
        ((_ name turned)
         (case-lambda
           ((wanted? deque) (name wanted? deque absent))
           ((wanted? deque failure)
            (check-procedure 'name 3 failure)
            (search wanted? (turned (checked-after 'name wanted? 2 deque))
                    (lambda (result element index) element)
                    failure))))))

    (define ideque-find (finder ideque-find values))
    (define ideque-find-right (finder ideque-find-right reversed))

    (define (count-until stop? deque)
      (search stop? deque (lambda (result element index) index) (lambda () (length-of deque))))

    ;; The number of elements that pass the test at the front of (turned deque).
    (define (count-while operation test turned deque)
      (count-until (lambda (element) (not (test element)))
                   (turned (checked-after operation test 2 deque))))

    (define (ideque-take-while test deque)
      (ideque-take deque (count-while 'ideque-take-while test values deque)))
    (define (ideque-take-while-right test deque)
      (ideque-take-right deque (count-while 'ideque-take-while-right test reversed deque)))
    (define (ideque-drop-while test deque)
      (without-front deque (count-while 'ideque-drop-while test values deque)))
    (define (ideque-drop-while-right test deque)
      (without-back deque (count-while 'ideque-drop-while-right test reversed deque)))
    (define (ideque-span test deque) (split deque (count-while 'ideque-span test values deque)))
    (define (ideque-break stop? deque)
      (split deque (count-until stop? (checked-after 'ideque-break stop? 2 deque))))

    ;;; Whole deques

    (define (ideque-fold step seed deque)
      (fold-forward step seed (checked-after 'ideque-fold step 3 deque)))
    (define (ideque-fold-right step seed deque)
      (fold-forward step seed (reversed (checked-after 'ideque-fold-right step 3 deque))))

    (define (visit-each visit deque)
      (fold-forward (lambda (element nothing) (visit element) nothing) (if #f #f) deque))

    (define (ideque-for-each visit deque)
      (visit-each visit (checked-after 'ideque-for-each visit 2 deque)))
    (define (ideque-for-each-right visit deque)
      (visit-each visit (reversed (checked-after 'ideque-for-each-right visit 2 deque))))

    (define (ideque-count test deque)
      (fold-forward (lambda (element count) (if (test element) (+ count 1) count))
                    0
                    (checked-after 'ideque-count test 2 deque)))

    (define (elements-after operation procedure deque)
      (elements-of (checked-after operation procedure 2 deque)))

    (define (ideque-map change deque)
      (from-list (map change (elements-after 'ideque-map change deque))))
    (define (ideque-filter-map change deque)
      (from-list (filter-map change (elements-after 'ideque-filter-map change deque))))
    (define (ideque-filter keep? deque)
      (from-list (filter keep? (elements-after 'ideque-filter keep? deque))))
    (define (ideque-remove drop? deque)
      (from-list (remove drop? (elements-after 'ideque-remove drop? deque))))

    (define (ideque-partition keep? deque)
      (let-values (((kept dropped)
                    (partition keep? (elements-after 'ideque-partition keep? deque))))
        (values (from-list kept) (from-list dropped))))

    (define (ideque-append-map change deque)
      (define (add element result)
        (let ((part (change element)))
          (unless (list? part)
            (error "ideque-append-map: the procedure must return a list, got" part))
          (append-reverse part result)))
      (checked-after 'ideque-append-map change 2 deque)
      (reversed (from-list (fold-forward add '() deque))))

    ;; The lists of the elements of the arguments from `position` on.
    (define (element-lists operation position deques)
      (if (null? deques)
          '()
          (cons (elements-of (checked operation position (car deques)))
                (element-lists operation (+ position 1) (cdr deques)))))

    (define (ideque-append . deques)
      (from-list (apply append (element-lists 'ideque-append 1 deques))))
    (define (ideque-zip first . others)
      (from-list (apply zip (element-lists 'ideque-zip 1 (cons first others)))))

    (define (ideque= same? . deques)
      (check-procedure 'ideque= 1 same?)
      (apply list= same? (element-lists 'ideque= 2 deques)))))
