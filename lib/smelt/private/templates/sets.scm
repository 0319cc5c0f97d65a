;; What the sets and the bags of SRFI 113 have in common. The word is `set` or `bag`. Both are tries
;; whose values are counts. The library defines (limited count), which is at most 1 for a set,
;; (count-in leaf) and (size-of trie).
(library-template
  (import (scheme base) (scheme case-lambda) (only (smelt primitives) %fail-argument)
          (smelt private checks) (smelt private comparators) (smelt private tries))
  (export @ @-unfold @? @-contains? @-empty? @-disjoint? @-member @-element-comparator @-adjoin
          @-adjoin! @-replace @-replace! @-delete @-delete! @-delete-all @-delete-all! @-search!
          @-find @-count @-any? @-every? @-map @-for-each @-fold @-filter @-filter! @-remove
          @-remove! @-partition @-partition! @-copy @->list list->@ list->@! @=? @<? @>? @<=? @>=?
          @-union @-intersection @-difference @-xor @-union! @-intersection! @-difference! @-xor!
          @-comparator @-size)
  (begin
    (define-record-type <@> (new-@ %private-trie) @? (%private-trie trie-of set-trie-of!))

    ;; The trie of an argument.
    (define (checked operation position object)
      (if (@? object) (trie-of object) (%fail-argument operation position "a @" object)))

    (define (checked-after operation procedure position object)
      (check-procedure operation 1 procedure)
      (checked operation position object))

    (define (checked-like operation position first object)
      (let ((trie (checked operation position object)))
        (check-same-comparator operation position (trie-comparator first) (trie-comparator trie)
                               object)
        trie))

    ;; A procedure with `!` works on its argument `itself`, and its pure twin on a `copied` one.
    (define (itself operation position object) (checked operation position object) object)
    (define (copied operation position object)
      (new-@ (trie-copy (checked operation position object))))

    (define (empty operation position comparator) (new-@ (make-trie operation position comparator)))

    (define (with-trie! target trie)
      (set-trie-of! target trie)
      target)

    (define (counted leaf count)
      (let ((count (limited count)))
        (cond ((<= count 0) #f)
              ((eq? count (leaf-value leaf)) leaf)
              (else (make-leaf (leaf-code leaf) (leaf-key leaf) count)))))

    ;;; Single elements

    (define (add! operation target element count)
      (let ((trie (trie-of target)))
        (let-values (((old code) (trie-locate operation trie element)))
          (trie-store! trie old (if old
                                    (counted old (+ (leaf-value old) count))
                                    (and (> count 0) (make-leaf code element count))))
          target)))

    (define (add-one! operation target element) (add! operation target element 1))

    (define (delete-one! operation target element)
      (let ((old (trie-find operation (trie-of target) element)))
        (when old (trie-store! (trie-of target) old (counted old (- (leaf-value old) 1))))
        target))

    (define (change-each! operation change! target elements)
      (for-each (lambda (element) (change! operation target element)) elements)
      target)

    (define (change-listed! operation change! target elements)
      (check-list operation 2 elements)
      (change-each! operation change! target elements))

    (define-syntax changer
      (syntax-rules ()
        ((_ operation change! target-of)
         (case-lambda
           ((object element) (change! operation (target-of operation 1 object) element))
           ((object . elements)
            (change-each! operation change! (target-of operation 1 object) elements))))))

    (define @-adjoin (changer '@-adjoin add-one! copied))
    (define @-adjoin! (changer '@-adjoin! add-one! itself))
    (define @-delete (changer '@-delete delete-one! copied))
    (define @-delete! (changer '@-delete! delete-one! itself))

    (define (@-delete-all object elements)
      (change-listed! '@-delete-all delete-one! (copied '@-delete-all 1 object) elements))
    (define (@-delete-all! object elements)
      (change-listed! '@-delete-all! delete-one! (itself '@-delete-all! 1 object) elements))

    (define (replace! operation target element)
      (let ((old (trie-find operation (trie-of target) element)))
        (when old
          (trie-store! (trie-of target) old (make-leaf (leaf-code old) element (leaf-value old))))
        target))

    (define (@-replace object element) (replace! '@-replace (copied '@-replace 1 object) element))
    (define (@-replace! object element)
      (replace! '@-replace! (itself '@-replace! 1 object) element))

    (define (look-up operation object element)
      (trie-find operation (checked operation 1 object) element))

    (define (@-contains? object element) (and (look-up '@-contains? object element) #t))

    (define (@-member object element default)
      (let ((leaf (look-up '@-member object element))) (if leaf (leaf-key leaf) default)))

    (define (@-search! object element failure success)
      (check-procedure '@-search! 3 failure)
      (check-procedure '@-search! 4 success)
      (let ((leaf (look-up '@-search! object element)))
        (if leaf
            (success (leaf-key leaf)
                     (lambda (new result)
                       (check-key '@-search! (trie-comparator (trie-of object)) new)
                       (values (add-one! '@-search! (delete-one! '@-search! object element) new)
                               result))
                     (lambda (result) (values (delete-one! '@-search! object element) result)))
            (failure (lambda (result) (values (add-one! '@-search! object element) result))
                     (lambda (result) (values object result))))))

    ;;; Constructors

    (define (from-list operation position comparator elements)
      (change-each! operation add-one! (empty operation position comparator) elements))

    (define (@ comparator . elements) (from-list '@ 1 comparator elements))
    (define (@-copy object) (copied '@-copy 1 object))

    (define (list->@ comparator elements)
      (change-listed! 'list->@ add-one! (empty 'list->@ 1 comparator) elements))
    (define (list->@! object elements)
      (change-listed! 'list->@! add-one! (itself 'list->@! 1 object) elements))

    (define (unfolded position comparator stop? element next seed)
      (check-unfolders '@-unfold (if (= position 1) 2 1) stop? element next)
      (from-list '@-unfold position comparator
                 (let loop ((seed seed))
                   (if (stop? seed) '() (cons (element seed) (loop (next seed)))))))

    ;; In this and `@-map`, the SRFI puts the comparator first, and a later note moves it.
    (define (@-unfold first second third fourth fifth)
      (if (procedure? first)
          (unfolded 5 fifth first second third fourth)
          (unfolded 1 first second third fourth fifth)))

    (define (@-map first second object)
      (let ((change (if (procedure? first) first second)))
        (check-procedure '@-map 2 change)
        (from-list '@-map (if (procedure? first) 2 1) (if (procedure? first) second first)
                   (fold-elements (lambda (element result) (cons (change element) result))
                                  '()
                                  (checked '@-map 3 object)))))

    ;;; All the elements

    (define (@-element-comparator object)
      (trie-comparator (checked '@-element-comparator 1 object)))
    (define (@-empty? object) (= (trie-size (checked '@-empty? 1 object)) 0))
    (define (@-size object) (size-of (checked '@-size 1 object)))

    (define (fold-elements step seed trie)
      (trie-fold (lambda (leaf result)
                   (let loop ((count (count-in leaf)) (result result))
                     (let ((result (step (leaf-key leaf) result)))
                       (if (eq? count 1) result (loop (- count 1) result)))))
                 seed
                 trie))

    (define (@-fold step seed object)
      (fold-elements step seed (checked-after '@-fold step 3 object)))
    (define (@->list object) (fold-elements cons '() (checked '@->list 1 object)))

    (define (@-for-each visit object)
      (fold-elements (lambda (element nothing) (visit element) nothing)
                     (if #f #f)
                     (checked-after '@-for-each visit 2 object)))

    (define (@-count test object)
      (trie-fold (lambda (leaf count) (if (test (leaf-key leaf)) (+ count (leaf-value leaf)) count))
                 0
                 (checked-after '@-count test 2 object)))

    ;; Whether the leaf's element passes the test, or with an `answer` of #f, whether it fails.
    (define (answers? test answer leaf) (eq? answer (and (test (leaf-key leaf)) #t)))

    (define (search operation test answer object)
      (trie-search (lambda (leaf) (answers? test answer leaf))
                   (checked-after operation test 2 object)))

    (define (@-any? test object) (and (search '@-any? test #t object) #t))
    (define (@-every? test object) (not (search '@-every? test #f object)))

    (define (@-find wanted? object failure)
      (check-procedure '@-find 3 failure)
      (let ((leaf (search '@-find wanted? #t object))) (if leaf (leaf-key leaf) (failure))))

    (define (selected operation test answer object)
      (trie-revise (lambda (leaf) (and (answers? test answer leaf) leaf))
                   (checked-after operation test 2 object)))

    (define (@-filter keep? object) (new-@ (selected '@-filter keep? #t object)))
    (define (@-remove drop? object) (new-@ (selected '@-remove drop? #f object)))
    (define (@-filter! keep? object) (with-trie! object (selected '@-filter! keep? #t object)))
    (define (@-remove! drop? object) (with-trie! object (selected '@-remove! drop? #f object)))

    (define (partitioned operation keep? object)
      (let ((kept (selected operation keep? #t object)))
        (values kept (new-@ (trie-combine (trie-of object) kept #t #f (lambda (leaf other) #f))))))

    (define (@-partition keep? object)
      (let-values (((kept dropped) (partitioned '@-partition keep? object)))
        (values (new-@ kept) dropped)))

    (define (@-partition! keep? object)
      (let-values (((kept dropped) (partitioned '@-partition! keep? object)))
        (values (with-trie! object kept) dropped)))

    ;;; Several collections

    (define (@-disjoint? first second)
      (let* ((first (checked '@-disjoint? 1 first))
             (second (checked-like '@-disjoint? 2 first second))
             (small (if (< (trie-size first) (trie-size second)) first second))
             (large (if (eq? small first) second first)))
        (not (trie-search (lambda (leaf) (trie-match large leaf)) small))))

    (define (within? small large)
      (not (trie-search (lambda (leaf)
                          (let ((match (trie-match large leaf)))
                            (or (not match) (< (leaf-value match) (leaf-value leaf)))))
                        small)))

    ;; Whether, of each two neighbours, one is within the other and their sizes are `related?`.
    (define (nested? operation related? first others)
      (let loop ((left (checked operation 1 first)) (rest others) (position 2))
        (or (null? rest)
            (let* ((right (checked-like operation position left (car rest)))
                   (excess (- (size-of left) (size-of right))))
              (and (related? excess 0)
                   (if (> excess 0) (within? right left) (within? left right))
                   (loop right (cdr rest) (+ position 1)))))))

    (define (@=? first . others) (nested? '@=? = first others))
    (define (@<? first . others) (nested? '@<? < first others))
    (define (@>? first . others) (nested? '@>? > first others))
    (define (@<=? first . others) (nested? '@<=? <= first others))
    (define (@>=? first . others) (nested? '@>=? >= first others))

    ;; Each element gets the count (count-of mine theirs), where an absent one counts as 0.
    (define (combine! operation count-of target others)
      (do ((rest others (cdr rest))
           (position 2 (+ position 1))
           (trie (trie-of target)
                 (trie-combine trie (checked-like operation position trie (car rest))
                               (> (count-of 1 0) 0) (> (count-of 0 1) 0)
                               (lambda (mine theirs)
                                 (counted mine (count-of (leaf-value mine) (leaf-value theirs)))))))
          ((null? rest) (with-trie! target trie))))

    (define-syntax combiner
      (syntax-rules ()
        ((_ operation count-of target-of)
         (lambda (first . others)
           (combine! operation count-of (target-of operation 1 first) others)))))

    (define @-union (combiner '@-union max copied))
    (define @-union! (combiner '@-union! max itself))
    (define @-intersection (combiner '@-intersection min copied))
    (define @-intersection! (combiner '@-intersection! min itself))
    (define @-difference (combiner '@-difference - copied))
    (define @-difference! (combiner '@-difference! - itself))

    (define (distance mine theirs) (abs (- mine theirs)))
    (define (@-xor first second) (combine! '@-xor distance (copied '@-xor 1 first) (list second)))
    (define (@-xor! first second)
      (combine! '@-xor! distance (itself '@-xor! 1 first) (list second)))

    (define @-comparator
      (new-comparator @? @=? #f
                      (lambda (object) (trie-hash values (checked 'comparator-hash 2 object)))))))
