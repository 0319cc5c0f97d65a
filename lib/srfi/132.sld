;; SRFI 132, sorting. The sort is a stable merge sort of vectors, which lists go through too.
(define-library (srfi 132)
  (import (scheme base) (scheme case-lambda) (smelt private checks) (smelt private filling)
          (smelt private ranges)
          (only (smelt primitives) %fx+ %fx- %fx< %fx> %fx<= %fx>= %fxquotient))
  (export list-sorted? vector-sorted? list-sort (rename list-sort list-stable-sort) list-sort!
          (rename list-sort! list-stable-sort!) vector-sort (rename vector-sort vector-stable-sort)
          vector-sort! (rename vector-sort! vector-stable-sort!) list-merge list-merge!
          vector-merge vector-merge! list-delete-neighbor-dups list-delete-neighbor-dups!
          vector-delete-neighbor-dups vector-delete-neighbor-dups! vector-find-median
          vector-find-median! vector-select! vector-separate!)
  (begin
    ;;; Sorting

    ;; Indices are within a vector, so their arithmetic needs no checks. That keeps small the
    ;; copy of the sort that each ordering gets.

    ;; Merges two ranges that are not empty.
    (define (merge-into! less? target at left i left-end right j right-end)
      (let loop ((at at) (i i) (x (vector-ref left i)) (j j) (y (vector-ref right j)))
        (if (less? y x)
            (let ((j (%fx+ j 1)))
              (vector-set! target at y)
              (if (%fx< j right-end)
                  (loop (%fx+ at 1) i x j (vector-ref right j))
                  (move! target (%fx+ at 1) left i left-end)))
            (let ((i (%fx+ i 1)))
              (vector-set! target at x)
              (if (%fx< i left-end)
                  (loop (%fx+ at 1) i (vector-ref left i) j y)
                  (move! target (%fx+ at 1) right j right-end))))))

    ;; What is left of a merge is usually too short to repay a call of `vector-copy!`.
    (define (move! target at source start end)
      (do ((at at (%fx+ at 1)) (index start (%fx+ index 1))) ((%fx>= index end))
        (vector-set! target at (vector-ref source index))))

    (define (insertion-sort! less? vector start end)
      (do ((next (%fx+ start 1) (%fx+ next 1))) ((%fx>= next end))
        (let ((element (vector-ref vector next)))
          (let loop ((hole next))
            (if (and (%fx> hole start) (less? element (vector-ref vector (%fx- hole 1))))
                (begin (vector-set! vector hole (vector-ref vector (%fx- hole 1)))
                       (loop (%fx- hole 1)))
                (vector-set! vector hole element))))))

    ;; Up to this length, insertion is quicker than merging, for a few more comparisons.
    (define longest-insertion 10)

    (define (in-order? less? vector start end)
      (let loop ((index (%fx+ start 1)))
        (or (%fx>= index end)
            (and (not (less? (vector-ref vector index) (vector-ref vector (%fx- index 1))))
                 (loop (%fx+ index 1))))))

    ;; Each level of the recursion merges from one of two copies into the other. It gives up soon
    ;; after a continuation is captured: see `unless-captured`.
    (define (merge-sort! less? vector)
      (define mark (capture-mark))
      (unless (in-order? less? vector 0 (vector-length vector))
        (let sort! ((target vector) (source (vector-copy vector))
                    (start 0) (end (vector-length vector)))
          (cond ((captured-since? mark))
                ((%fx<= (%fx- end start) longest-insertion)
                 (insertion-sort! less? target start end))
                (else
                 (let ((middle (%fxquotient (%fx+ start end) 2)))
                   (sort! source target start middle)
                   (sort! source target middle end)
                   (cond ((captured-since? mark))
                         ((less? (vector-ref source middle) (vector-ref source (%fx- middle 1)))
                          (merge-into! less? target start source start middle source middle end))
                         (else (move! target start source start end))))))))
      vector)

    ;; Work that is done in place is ruined if `less?` returns twice. So if a continuation has been
    ;; captured, the result of `in-place` is dropped and `afresh` starts over.
    (define-syntax unless-captured
      (syntax-rules ()
        ((_ in-place afresh)
         (let* ((mark (capture-mark)) (result in-place))
           (if (captured-since? mark) afresh result)))))

    ;; Sorts the first `count` elements, which are at least one, and changes nothing.
    (define (sort-pairs less? elements count)
      (if (= count 1)
          (list (car elements))
          (let* ((half (quotient count 2)) (front (sort-pairs less? elements half)))
            (merge-lists less? front (sort-pairs less? (list-tail elements half) (- count half))))))

    ;; `copy` makes a new vector of the elements each time that it is evaluated.
    (define-syntax sorted
      (syntax-rules ()
        ((_ less? copy)
         (unless-captured (merge-sort! less? copy)
                          (let ((elements (vector->list copy)))
                            (list->vector (sort-pairs less? elements (length elements))))))))

    (define vector-sort
      (ranged-vector vector-sort (less?) vector () (start end)
        (check-procedure 'vector-sort 1 less?)
        (sorted less? (vector-copy vector start end))))

    ;; It sorts a copy, so that an escape from `less?` loses no element.
    (define vector-sort!
      (ranged-vector vector-sort! (less?) vector () (start end)
        (check-procedure 'vector-sort! 1 less?)
        (vector-copy! vector start (sorted less? (vector-copy vector start end)))))

    (define (check-order-and-list operation less? elements)
      (check-procedure operation 1 less?)
      (check-list operation 2 elements))

    (define (list-sort less? elements)
      (check-order-and-list 'list-sort less? elements)
      (vector->list (sorted less? (list->vector elements))))

    (define (list-sort! less? elements)
      (check-order-and-list 'list-sort! less? elements)
      (let ((result (sorted less? (list->vector elements))))
        (do ((rest elements (cdr rest)) (index 0 (+ index 1))) ((null? rest) elements)
          (set-car! rest (vector-ref result index)))))

    (define (list-sorted? less? elements)
      (check-order-and-list 'list-sorted? less? elements)
      (or (null? elements)
          (let loop ((previous (car elements)) (rest (cdr elements)))
            (or (null? rest)
                (and (not (less? (car rest) previous)) (loop (car rest) (cdr rest)))))))

    (define vector-sorted?
      (ranged-vector vector-sorted? (less?) vector () (start end)
        (check-procedure 'vector-sorted? 1 less?)
        (in-order? less? vector start end)))

    ;;; Merging

    (define (merge-lists less? left right)
      (let loop ((left left) (right right))
        (cond ((null? left) right)
              ((null? right) left)
              ((less? (car right) (car left)) (cons (car right) (loop left (cdr right))))
              (else (cons (car left) (loop (cdr left) right))))))

    (define (list-merge less? left right)
      (check-order-and-list 'list-merge less? left)
      (check-list 'list-merge 3 right)
      (merge-lists less? left right))

    (define (list-merge! less? left right)
      (check-order-and-list 'list-merge! less? left)
      (check-list 'list-merge! 3 right)
      (let ((head (list #f)))
        (let loop ((last head) (left left) (right right))
          (cond ((null? left) (set-cdr! last right))
                ((null? right) (set-cdr! last left))
                ((less? (car right) (car left)) (set-cdr! last right) (loop right left (cdr right)))
                (else (set-cdr! last left) (loop left (cdr left) right))))
        (cdr head)))

    (define (drop-up-to count options)
      (if (or (= count 0) (null? options)) options (drop-up-to (- count 1) (cdr options))))

    ;; `left` is the argument at `position`, and the two ranges start at `range-position`.
    (define (merged operation less? position left right range-position ranges)
      (check-procedure operation 1 less?)
      (let*-values (((second) (drop-up-to 2 ranges))
                    ((first) (if (null? second) ranges (list (car ranges) (cadr ranges))))
                    ((i left-end) (range-of operation range-position first
                                            (vector-size operation position left)))
                    ((j right-end) (range-of operation (+ range-position 2) second
                                             (vector-size operation (+ position 1) right))))
        (cond ((= i left-end) (vector-copy right j right-end))
              ((= j right-end) (vector-copy left i left-end))
              (else (unless-captured
                     (let ((result (make-vector (+ (- left-end i) (- right-end j)))))
                       (merge-into! less? result 0 left i left-end right j right-end)
                       result)
                     (list->vector (merge-lists less? (vector->list left i left-end)
                                                (vector->list right j right-end))))))))

    (define (vector-merge less? left right . ranges)
      (merged 'vector-merge less? 2 left right 4 ranges))

    (define (vector-merge! less? target left right . options)
      (let ((at (if (pair? options) (car options) 0))
            (result (merged 'vector-merge! less? 3 left right 6 (drop-up-to 1 options))))
        (check-index 'vector-merge! 5 at 0
                     (- (vector-size 'vector-merge! 2 target) (vector-length result)))
        (vector-copy! target at result)))

    ;;; Duplicates

    (define (list-delete-neighbor-dups! same? elements)
      (check-order-and-list 'list-delete-neighbor-dups! same? elements)
      (let loop ((kept elements))
        (cond ((or (null? kept) (null? (cdr kept))) elements)
              ((same? (car kept) (cadr kept)) (set-cdr! kept (cddr kept)) (loop kept))
              (else (loop (cdr kept))))))

    (define (without-neighbor-dups same? elements)
      (do ((rest elements (cdr rest))
           (kept '() (if (and (pair? kept) (same? (car kept) (car rest)))
                         kept
                         (cons (car rest) kept))))
          ((null? rest) (reverse kept))))

    (define (list-delete-neighbor-dups same? elements)
      (check-order-and-list 'list-delete-neighbor-dups same? elements)
      (without-neighbor-dups same? elements))

    (define vector-delete-neighbor-dups!
      (ranged-vector vector-delete-neighbor-dups! (same?) vector () (start end)
        (check-procedure 'vector-delete-neighbor-dups! 1 same?)
        (let loop ((index start) (kept-end start))
          (cond ((= index end) kept-end)
                ((and (> kept-end start)
                      (same? (vector-ref vector (- kept-end 1)) (vector-ref vector index)))
                 (loop (+ index 1) kept-end))
                (else (vector-set! vector kept-end (vector-ref vector index))
                      (loop (+ index 1) (+ kept-end 1)))))))

    (define vector-delete-neighbor-dups
      (ranged-vector vector-delete-neighbor-dups (same?) vector () (start end)
        (check-procedure 'vector-delete-neighbor-dups 1 same?)
        (list->vector (without-neighbor-dups same? (vector->list vector start end)))))

    ;;; Selecting

    ;; Moves to the front of the range the elements of which `first?` holds, and gives their end.
    (define (partition! first? vector start end)
      (let loop ((index start) (boundary start))
        (if (= index end)
            boundary
            (let ((element (vector-ref vector index)))
              (cond ((first? element)
                     (vector-set! vector index (vector-ref vector boundary))
                     (vector-set! vector boundary element)
                     (loop (+ index 1) (+ boundary 1)))
                    (else (loop (+ index 1) boundary)))))))

    ;; Puts at `goal` what a sort would, with nothing greater before it and nothing less after. The
    ;; pivots are pseudo-random, and if they do badly for too long, the rest is sorted.
    (define (select! less? vector goal start end)
      (let loop ((start start) (end end) (random 1) (budget (* 8 (- end start))))
        (if (or (<= (- end start) longest-insertion) (< budget 0))
            (vector-sort! less? vector start end)
            (let* ((random (modulo (* random 48271) 2147483647))
                   (budget (- budget (- end start)))
                   (pivot (vector-ref vector (+ start (modulo random (- end start)))))
                   (low (partition! (lambda (element) (less? element pivot)) vector start end)))
              (if (< goal low)
                  (loop start low random budget)
                  (let ((high (partition! (lambda (element) (not (less? pivot element)))
                                          vector low end)))
                    (when (>= goal high) (loop high end random budget))))))))

    (define vector-select!
      (ranged-vector vector-select! (less?) vector (rank) (start end)
        (check-procedure 'vector-select! 1 less?)
        (check-index 'vector-select! 3 rank 0 (- end start 1))
        (select! less? vector (+ start rank) start end)
        (vector-ref vector (+ start rank))))

    (define vector-separate!
      (ranged-vector vector-separate! (less?) vector (count) (start end)
        (check-procedure 'vector-separate! 1 less?)
        (check-index 'vector-separate! 3 count 0 (- end start))
        (when (< (+ start count) end) (select! less? vector (+ start count) start end))))

    ;; `(ranked k)` is the element that a sort would put at k.
    (define (median size ranked default mean)
      (let ((middle (quotient size 2)))
        (cond ((= size 0) default)
              ((odd? size) (ranked middle))
              (else (let ((low (ranked (- middle 1)))) (mean low (ranked middle)))))))

    (define (average left right) (/ (+ left right) 2))

    (define (median-size operation less? vector mean)
      (check-procedure operation 1 less?)
      (check-procedure operation 4 mean)
      (vector-size operation 2 vector))

    (define vector-find-median
      (case-lambda
        ((less? vector default) (vector-find-median less? vector default average))
        ((less? vector default mean)
         (median (median-size 'vector-find-median less? vector mean)
                 (lambda (rank)
                   (unless-captured (vector-select! less? (vector-copy vector) rank)
                                    (vector-ref (vector-sort less? vector) rank)))
                 default mean))))

    (define vector-find-median!
      (case-lambda
        ((less? vector default) (vector-find-median! less? vector default average))
        ((less? vector default mean)
         (let ((size (median-size 'vector-find-median! less? vector mean)))
           (vector-sort! less? vector)
           (median size (lambda (rank) (vector-ref vector rank)) default mean)))))))
