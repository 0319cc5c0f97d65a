;; Sets of character codes, as trees that never change. A new set shares all that it can with the
;; old ones, so adding or removing a character costs the same however large a set is.
;;
;; A tree of height 0 covers 32 codes, and is an integer with a bit for each. The last of those bits
;; is repeated upwards as the sign. A higher tree covers 16 times as many as one a level below. It
;; is 0 if it has none of them, -1 if it has all, and otherwise a vector of its 16 branches and then
;; its size. So equal sets have `equal?` trees.
(define-library (smelt private code-trees)
  (import (scheme base)
          (only (smelt primitives) %bitwise-and %bitwise-ior %fxand arithmetic-shift
                bit-count bit-set? first-set-bit fxarithmetic-shift-right))
  (export combine-trees first-code-from fold-codes property-tree range-tree tree-adjoin
          tree-contains? tree-size)
  (begin
    (define full-height 4)
    (define branch-count 16)
    (define leaf-span 32)

    (define (span-of height) (arithmetic-shift leaf-span (* 4 height)))
    (define (branch tree index) (if (vector? tree) (vector-ref tree index) tree))

    (define (size-at height tree)
      (cond ((vector? tree) (vector-ref tree branch-count))
            ((eq? tree -1) (span-of height))
            (else (bit-count (%bitwise-and tree #xFFFFFFFF)))))

    (define (tree-size tree) (size-at full-height tree))

    (define (make-leaf bits)
      (if (bit-set? (- leaf-span 1) bits) (%bitwise-ior bits (arithmetic-shift -1 leaf-span)) bits))

    (define (make-node height branch-at)
      (let ((node (make-vector (+ branch-count 1))))
        (let loop ((index 0) (size 0))
          (cond ((< index branch-count)
                 (let ((tree (branch-at index)))
                   (vector-set! node index tree)
                   (loop (+ index 1) (if (eq? tree 0) size (+ size (size-at (- height 1) tree))))))
                ((= size 0) 0)
                ((= size (span-of height)) -1)
                (else (vector-set! node branch-count size) node)))))

    ;; (settled start end) is the tree for those codes if they are all in or all out, or else #f.
    ;; (bits-from start) gives the bits of a leaf.
    (define (grow-tree settled bits-from)
      (let grow ((height full-height) (start 0))
        (cond ((settled start (+ start (span-of height))))
              ((= height 0) (make-leaf (bits-from start)))
              (else (let ((span (span-of (- height 1))))
                      (make-node height
                                 (lambda (index) (grow (- height 1) (+ start (* index span))))))))))

    ;; The codes from `low` up to, but not including, `high`.
    (define (range-tree low high)
      (define (bit-for code start) (arithmetic-shift 1 (max 0 (min leaf-span (- code start)))))
      (grow-tree (lambda (start end)
                   (cond ((or (<= end low) (<= high start)) 0)
                         ((<= low start end high) -1)
                         (else #f)))
                 (lambda (start) (- (bit-for high start) (bit-for low start)))))

    ;; The property must be false of private use and of unassigned codes, since the search skips
    ;; the planes that hold nothing else.
    (define (property-tree property)
      (grow-tree (lambda (start end)
                   (and (or (<= #xD800 start end #xE000) (<= #x40000 start end #xE0000)
                            (<= #xE1000 start))
                        0))
                 (lambda (start)
                   (do ((code (+ start leaf-span -1) (- code 1))
                        (bits 0 (+ bits bits (if (property (integer->char code)) 1 0))))
                       ((< code start) bits)))))

    ;; `combine` is a bitwise operation that gives 0 for two zeros. Where one side is all in or all
    ;; out, the other can mostly be kept or dropped whole.
    (define (combine-trees combine left right)
      (define (shortcut tree if-out if-in)
        (cond ((eq? if-out if-in) if-out) ((eq? if-out 0) tree) (else #f)))
      (let walk ((height full-height) (left left) (right right))
        (or (cond ((not (vector? right))
                   (if (vector? left)
                       (shortcut left (combine 0 right) (combine -1 right))
                       (combine left right)))
                  ((not (vector? left)) (shortcut right (combine left 0) (combine left -1)))
                  (else (and (eq? left right) (shortcut left 0 (combine -1 -1)))))
            (make-node height
                       (lambda (index)
                         (walk (- height 1) (branch left index) (branch right index)))))))

    ;; The loop over the levels is written out, so that each shift is by a constant.
    (define-syntax descend
      (syntax-rules ()
        ((_ tree code) tree)
        ((_ tree code shift . others)
         (if (vector? tree)
             (let ((below (vector-ref tree (%fxand (fxarithmetic-shift-right code shift) 15))))
               (descend below code . others))
             tree))))

    (define (tree-contains? tree code)
      (bit-set? (%fxand code 31) (descend tree code 17 13 9 5)))

    (define (tree-adjoin tree code)
      (if (tree-contains? tree code)
          tree
          (let add ((tree tree) (height full-height))
            (if (= height 0)
                (make-leaf (%bitwise-ior tree (arithmetic-shift 1 (remainder code leaf-span))))
                (let ((index (remainder (quotient code (span-of (- height 1))) branch-count))
                      (size (+ (size-at height tree) 1))
                      (node (if (vector? tree)
                                (vector-copy tree)
                                (make-vector (+ branch-count 1) 0))))
                  (vector-set! node index (add (vector-ref node index) (- height 1)))
                  (vector-set! node branch-count size)
                  (if (= size (span-of height)) -1 node))))))

    ;; Calls (step code result) from the lowest code up.
    (define (fold-codes step seed tree)
      (let walk ((tree tree) (height full-height) (start 0) (result seed))
        (cond ((eq? tree 0) result)
              ((vector? tree)
               (do ((span (span-of (- height 1)))
                    (index 0 (+ index 1))
                    (result result (walk (vector-ref tree index) (- height 1)
                                         (+ start (* index span)) result)))
                   ((= index branch-count) result)))
              (else (do ((span (span-of height))
                         (offset 0 (+ offset 1))
                         (result result
                                 (if (bit-set? offset tree) (step (+ start offset) result) result)))
                        ((= offset span) result))))))

    ;; The least code in the tree that is at least `least`, or #f.
    (define (first-code-from tree least)
      (let search ((tree tree) (height full-height) (start 0))
        (let ((skipped (max 0 (- least start))))
          (if (vector? tree)
              (let ((span (span-of (- height 1))))
                (let loop ((index (quotient skipped span)))
                  (and (< index branch-count)
                       (or (search (vector-ref tree index) (- height 1) (+ start (* index span)))
                           (loop (+ index 1))))))
              (let ((rest (arithmetic-shift tree (- skipped))))
                (and (not (eq? rest 0)) (+ start skipped (first-set-bit rest))))))))))
