;; The random-access lists of SRFI 101, under the names that R7RS-large gives them. They are
;; Okasaki's skew binary lists ("Purely Functional Random-Access Lists", 1995).
;;
;; A chain of pairs is a chain of complete binary trees that get larger, except that the first two
;; may be of one size. A tree of one element is that element. A larger one is a vector of its first
;; element and two subtrees. A length has only one such shape, so `equal?` works on the structures.
(define-library (scheme rlist)
  (import (scheme base) (scheme case-lambda)
          (only (smelt primitives) %circular? %fail-argument %structure-of-three %structure-ref
                %structure-type)
          (smelt private checks))
  (include-template "compositions" "r")
  (export rquote rpair? rcons rcar rcdr (rename null? rnull?) rlist? rlist make-rlist rlength
          rlength<=? rappend rreverse rlist-tail rlist-ref rlist-set rlist-ref/update rmap
          rfor-each rlist->list list->rlist)
  (begin
    (define (link size tree rest) (%structure-of-three 'rpair size tree rest))
    (define (rpair? object) (eq? (%structure-type object) 'rpair))
    (define (size-of pair) (%structure-ref pair 1))
    (define (tree-of pair) (%structure-ref pair 2))
    (define (rest-of pair) (%structure-ref pair 3))

    (define (root-of tree size) (if (eq? size 1) tree (vector-ref tree 0)))
    (define (left-of tree) (vector-ref tree 1))
    (define (right-of tree) (vector-ref tree 2))
    (define (subtree-size size) (quotient size 2))

    ;;; Pairs

    (define pair-description "a random-access pair")

    (define (rcons head tail)
      (let ((second (and (rpair? tail) (rest-of tail))))
        (if (and (rpair? second) (= (size-of tail) (size-of second)))
            (link (+ (* 2 (size-of tail)) 1) (vector head (tree-of tail) (tree-of second))
                  (rest-of second))
            (link 1 head tail))))

    (define (rcar pair)
      (check-argument 'rcar 1 rpair? pair-description pair)
      (root-of (tree-of pair) (size-of pair)))

    (define (rcdr pair)
      (check-argument 'rcdr 1 rpair? pair-description pair)
      (if (eq? (size-of pair) 1)
          (rest-of pair)
          (let ((size (subtree-size (size-of pair))) (tree (tree-of pair)))
            (link size (left-of tree) (link size (right-of tree) (rest-of pair))))))

    ;;; Lengths

    (define (rlist? object) (if (rpair? object) (rlist? (rest-of object)) (null? object)))

    (define (checked operation position object)
      (if (rlist? object) object (%fail-argument operation position "a random-access list" object)))

    (define (rlength list)
      (do ((rest (checked 'rlength 1 list) (rest-of rest)) (count 0 (+ count (size-of rest))))
          ((null? rest) count)))

    (define (has-pairs? object count)
      (or (<= count 0)
          (and (rpair? object) (has-pairs? (rest-of object) (- count (size-of object))))))

    (define (rlength<=? object count)
      (check-count 'rlength<=? 2 count)
      (has-pairs? object count))

    ;; It takes the largest tree that fits, again and again. Each tree is two of the next smaller.
    (define make-rlist
      (case-lambda
        ((count) (make-rlist count 0))
        ((count fill)
         (check-count 'make-rlist 1 count)
         (let grow ((size 1) (tree fill))
           (if (<= (+ (* 2 size) 1) count)
               (grow (+ (* 2 size) 1) (vector fill tree tree))
               (let shrink ((size size) (tree tree) (wanted count) (result '()))
                 (cond ((eq? wanted 0) result)
                       ((<= size wanted) (shrink size tree (- wanted size) (link size tree result)))
                       (else (shrink (subtree-size size) (left-of tree) wanted result)))))))))

    ;;; Indices

    (define (fail-index operation index)
      (%fail-argument operation 2 "an index within the list" index))

    (define (rlist-tail object count)
      (check-count 'rlist-tail 2 count)
      (let loop ((rest object) (wanted count))
        (cond ((eq? wanted 0) rest)
              ((not (rpair? rest)) (fail-index 'rlist-tail count))
              ((>= wanted (size-of rest)) (loop (rest-of rest) (- wanted (size-of rest))))
              (else (loop (rcdr rest) (- wanted 1))))))

    (define (element-at operation pair index)
      (check-count operation 2 index)
      (let along ((rest pair) (offset index))
        (cond ((not (rpair? rest)) (fail-index operation index))
              ((>= offset (size-of rest)) (along (rest-of rest) (- offset (size-of rest))))
              (else (let down ((tree (tree-of rest)) (size (size-of rest)) (offset offset))
                      (let ((half (subtree-size size)))
                        (cond ((eq? offset 0) (root-of tree size))
                              ((<= offset half) (down (left-of tree) half (- offset 1)))
                              (else (down (right-of tree) half (- offset half 1))))))))))

    (define (tree-with tree size offset element)
      (let ((half (subtree-size size)))
        (cond ((eq? size 1) element)
              ((eq? offset 0) (vector element (left-of tree) (right-of tree)))
              ((<= offset half)
               (vector (root-of tree size) (tree-with (left-of tree) half (- offset 1) element)
                       (right-of tree)))
              (else (vector (root-of tree size) (left-of tree)
                            (tree-with (right-of tree) half (- offset half 1) element))))))

    (define (rlist-ref pair index) (element-at 'rlist-ref pair index))

    (define (rlist-set pair index element)
      (check-count 'rlist-set 2 index)
      (let along ((rest pair) (offset index))
        (unless (rpair? rest) (fail-index 'rlist-set index))
        (let ((size (size-of rest)))
          (if (>= offset size)
              (link size (tree-of rest) (along (rest-of rest) (- offset size)))
              (link size (tree-with (tree-of rest) size offset element) (rest-of rest))))))

    (define (rlist-ref/update pair index update)
      (check-procedure 'rlist-ref/update 3 update)
      (let ((element (element-at 'rlist-ref/update pair index)))
        (values element (rlist-set pair index (update element)))))

    ;;; Whole lists

    (define (fold-backward step seed list)
      (if (null? list)
          seed
          (let walk ((tree (tree-of list))
                     (size (size-of list))
                     (result (fold-backward step seed (rest-of list))))
            (step (root-of tree size)
                  (if (eq? size 1)
                      result
                      (let ((half (subtree-size size)))
                        (walk (left-of tree) half (walk (right-of tree) half result))))))))

    (define (elements-of operation position list)
      (fold-backward cons '() (checked operation position list)))

    (define (from-reversed elements)
      (do ((rest elements (cdr rest)) (result '() (rcons (car rest) result)))
          ((null? rest) result)))

    (define (rlist . elements) (from-reversed (reverse elements)))
    (define (rlist->list list) (elements-of 'rlist->list 1 list))
    (define (rreverse list) (from-reversed (elements-of 'rreverse 1 list)))

    (define (list->rlist elements)
      (check-list 'list->rlist 1 elements)
      (from-reversed (reverse elements)))

    (define (rappend . lists)
      (let join ((lists lists) (position 1))
        (cond ((null? lists) '())
              ((null? (cdr lists)) (car lists))
              (else (fold-backward rcons (join (cdr lists) (+ position 1))
                                   (checked 'rappend position (car lists)))))))

    ;; A procedure of a procedure and lists of one length, which (traverse procedure list ...) gets
    ;; as ordinary lists.
    (define-syntax traverser
      (syntax-rules ()
        ((_ operation traverse finish)
         (case-lambda
           ((procedure list)
            (check-procedure operation 1 procedure)
            (finish (traverse procedure (elements-of operation 2 list))))
           ((procedure first . others)
            (check-procedure operation 1 procedure)
            (finish (apply traverse procedure (alike operation first others))))))))

    (define (alike operation first others)
      (let loop ((rest (cons first others)) (position 2))
        (cond ((null? rest) '())
              ((= (rlength (checked operation position (car rest))) (rlength first))
               (cons (rlist->list (car rest)) (loop (cdr rest) (+ position 1))))
              (else (%fail-argument operation position "as long as the first list" (car rest))))))

    (define rmap (traverser 'rmap map list->rlist))
    (define rfor-each (traverser 'rfor-each for-each values))

    ;;; Quotation

    ;; The literal vector holds the datum, and its conversion once that has been made. So each
    ;; evaluation gives the same object.
    (define-syntax rquote
      (syntax-rules ()
        ((_ (head . tail)) (converted-once '#((head . tail) #f)))
        ((_ datum) 'datum)))

    (define (converted-once literal)
      (unless (vector-ref literal 1)
        (when (%circular? literal)
          (%fail-argument 'rquote 1 "free of cycles" (vector-ref literal 0)))
        (vector-set! literal 1 (let convert ((datum (vector-ref literal 0)))
                                 (if (pair? datum)
                                     (rcons (convert (car datum)) (convert (cdr datum)))
                                     datum))))
      (vector-ref literal 1))))
