;; Immutable search trees, balanced by weight (Adams 1993, with the parameters of Hirai and Yamamoto
;; 2011). A tree is #f or a node. `less?` is the ordering of the keys.
(define-library (smelt private search-trees)
  (import (scheme base) (only (smelt primitives) %fx+ %fx* %fx<))
  (export increasing->tree node-key node-value tree-combine tree-delete tree-filter tree-find
          tree-fold tree-fold-backward tree-greatest tree-join tree-least tree-preceding tree-search
          tree-size tree-split tree-succeeding tree-update)
  (begin
    (define-record-type node
      (new-node key value left right size)
      node?
      (key node-key)
      (value node-value)
      (left node-left)
      (right node-right)
      (size node-size))

    (define (tree-size tree) (if tree (node-size tree) 0))

    (define (make-node key value left right)
      (new-node key value left right (%fx+ (%fx+ (tree-size left) (tree-size right)) 1)))

    ;; A node with the key and the value of `top`.
    (define (between top left right) (make-node (node-key top) (node-value top) left right))

    ;;; Balancing

    (define (weight tree) (%fx+ (tree-size tree) 1))
    (define (outweighs? heavy light) (%fx< (%fx* 3 (weight light)) (weight heavy)))

    ;; Moves part of `heavy` across to `light`. `inner` and `outer` select the subtrees that face
    ;; toward `light` and away from it, and `build` is like `between` with the light side first.
    (define-syntax rotate
      (syntax-rules ()
        ((_ top light heavy inner outer build)
         (let ((near (inner heavy)) (far (outer heavy)))
           (if (%fx< (weight near) (%fx* 2 (weight far)))
               (build heavy (build top light near) far)
               (build near (build top light (inner near)) (build heavy (outer near) far)))))))

    (define (mirrored top right left) (between top left right))
    (define (rotate-left top left right) (rotate top left right node-left node-right between))
    (define (rotate-right top left right) (rotate top right left node-right node-left mirrored))

    ;; Like `between`, for sides that are at most one step out of balance.
    (define (balance top left right)
      (cond ((outweighs? right left) (rotate-left top left right))
            ((outweighs? left right) (rotate-right top left right))
            (else (between top left right))))

    ;; Like `between`, for sides of any sizes.
    (define (link top left right)
      (cond ((outweighs? right left)
             (balance right (link top left (node-left right)) (node-right right)))
            ((outweighs? left right)
             (balance left (node-left left) (link top (node-right left) right)))
            (else (between top left right))))

    (define (tree-join left key value right) (link (new-node key value #f #f 1) left right))

    (define (without-least tree)
      (if (node-left tree)
          (balance tree (without-least (node-left tree)) (node-right tree))
          (node-right tree)))

    (define (concatenate left right)
      (if (and left right) (link (tree-least right) left (without-least right)) (or left right)))

    ;;; Searching. Each of these gives a node, or #f.

    (define-syntax outermost
      (syntax-rules ()
        ((_ tree side) (and tree (do ((node tree (side node))) ((not (side node)) node))))))

    (define (tree-least tree) (outermost tree node-left))
    (define (tree-greatest tree) (outermost tree node-right))

    ;; The last node at which the way down turns toward `inward`, as it does where `beyond?` holds.
    (define-syntax nearest
      (syntax-rules ()
        ((_ tree (node beyond?) inward outward)
         (let loop ((node tree) (best #f))
           (cond ((not node) best)
                 (beyond? (loop (inward node) node))
                 (else (loop (outward node) best)))))))

    (define (tree-preceding less? tree key)
      (nearest tree (node (less? (node-key node) key)) node-right node-left))
    (define (tree-succeeding less? tree key)
      (nearest tree (node (less? key (node-key node))) node-left node-right))

    ;; This makes one comparison at each level, and tests for equality only at the end.
    (define (tree-find less? tree key)
      (let ((found (nearest tree (node (not (less? key (node-key node)))) node-right node-left)))
        (and found (not (less? (node-key found) key)) found)))

    (define (tree-search wanted? tree)
      (let walk ((tree tree))
        (and tree (or (walk (node-left tree)) (and (wanted? tree) tree) (walk (node-right tree))))))

    (define-syntax folder
      (syntax-rules ()
        ((_ earlier later)
         (lambda (step seed tree)
           (let walk ((tree tree) (result seed))
             (if tree (walk (later tree) (step tree (walk (earlier tree) result))) result))))))

    (define tree-fold (folder node-left node-right))
    (define tree-fold-backward (folder node-right node-left))

    ;;; Making trees

    ;; The key gets the value (value-for node), where the node is #f if the key is new.
    (define (tree-update less? tree key value-for)
      (let walk ((tree tree))
        (cond ((not tree) (new-node key (value-for #f) #f #f 1))
              ((less? key (node-key tree)) (balance tree (walk (node-left tree)) (node-right tree)))
              ((less? (node-key tree) key) (balance tree (node-left tree) (walk (node-right tree))))
              (else (new-node key (value-for tree) (node-left tree) (node-right tree)
                              (node-size tree))))))

    (define (tree-delete less? tree key)
      (let walk ((tree tree))
        (cond ((not tree) #f)
              ((less? key (node-key tree)) (balance tree (walk (node-left tree)) (node-right tree)))
              ((less? (node-key tree) key) (balance tree (node-left tree) (walk (node-right tree))))
              (else (concatenate (node-left tree) (node-right tree))))))

    ;; The argument is an association list with increasing keys.
    (define (increasing->tree entries)
      (let ((entries (list->vector entries)))
        (let build ((start 0) (end (vector-length entries)))
          (and (< start end)
               (let* ((middle (quotient (+ start end) 2)) (entry (vector-ref entries middle)))
                 (make-node (car entry) (cdr entry)
                            (build start middle) (build (+ middle 1) end)))))))

    ;; `tree` with new sides, and without its own key unless `kept?`.
    (define (revised tree kept? left right)
      (cond ((not kept?) (concatenate left right))
            ((and (eq? left (node-left tree)) (eq? right (node-right tree))) tree)
            (else (link tree left right))))

    (define (tree-filter keep? tree)
      (let walk ((tree tree))
        (and tree
             (let* ((left (walk (node-left tree))) (kept? (keep? tree)))
               (revised tree kept? left (walk (node-right tree)))))))

    ;; The tree of the lesser keys, the node of this key or #f, and the tree of the greater keys.
    (define (tree-split less? tree key)
      (cond ((not tree) (values #f #f #f))
            ((less? key (node-key tree))
             (let-values (((below found above) (tree-split less? (node-left tree) key)))
               (values below found (revised tree #t above (node-right tree)))))
            ((less? (node-key tree) key)
             (let-values (((below found above) (tree-split less? (node-right tree) key)))
               (values (revised tree #t (node-left tree) below) found above)))
            (else (values (node-left tree) tree (node-right tree)))))

    ;; The flags say which keys to keep: those only in the first tree, those in both, and those only
    ;; in the second. A key that is in both has its value from the first.
    (define (tree-combine less? first second first-only? both? second-only?)
      (let walk ((first first) (second second))
        (cond ((not first) (and second-only? second))
              ((not second) (and first-only? first))
              ((eq? first second) (and both? first))
              (else (let-values (((below found above) (tree-split less? second (node-key first))))
                      (revised first (if found both? first-only?)
                               (walk (node-left first) below)
                               (walk (node-right first) above)))))))))
