;; SRFI 146, immutable mappings with ordered keys. The template has the procedures that hashmaps
;; have too, and says what it needs from here.
(define-library (srfi 146)
  (import (rename (smelt private search-trees) (node-key entry-key) (node-value entry-value))
          (only (smelt primitives) %fixnum? %order-by-identity)
          (only (smelt private hashes) mix-hashes))
  (include-template "maps" "mapping")
  (export mapping/ordered mapping-unfold/ordered alist->mapping/ordered alist->mapping/ordered!
          mapping-min-key mapping-max-key mapping-min-value mapping-max-value mapping-min-entry
          mapping-max-entry mapping-key-predecessor mapping-key-successor mapping-range=
          mapping-range< mapping-range> mapping-range<= mapping-range>= mapping-split
          mapping-catenate mapping-catenate! mapping-map/monotone mapping-fold/reverse
          (rename mapping-range= mapping-range=!) (rename mapping-range< mapping-range<!)
          (rename mapping-range> mapping-range>!) (rename mapping-range<= mapping-range<=!)
          (rename mapping-range>= mapping-range>=!) (rename mapping-split mapping-split!)
          (rename mapping-map/monotone mapping-map/monotone!))
  (begin
    (define-record-type <mapping>
      (new-mapping %private-comparator numeric? tree)
      mapping?
      (%private-comparator comparator-of)
      ;; Whether its comparator is known to order fixnums by `<`.
      (numeric? numeric?)
      (tree tree-of))

    ;; A program has several comparators, so a call of the ordering is seldom inlined. This spares
    ;; that call for the commonest keys.
    (define (ordering map)
      (let ((less? (comparator-ordering (comparator-of map))) (by-number? (numeric? map)))
        (lambda (left right)
          (if (and by-number? (%fixnum? left) (%fixnum? right))
              (< left right)
              (less? left right)))))

    (define (with-tree map tree) (new-mapping (comparator-of map) (numeric? map) tree))

    ;;; What the template needs

    (define (empty-map operation position comparator)
      (offer-comparator! mapping-comparator)
      (let ((less? (comparator-ordering (checked-comparator operation position comparator))))
        (if less?
            (new-mapping comparator (or (eq? less? <) (eq? comparator default-comparator)) #f)
            (%fail-argument operation position "an ordered comparator" comparator))))

    (define (size-of map) (tree-size (tree-of map)))
    (define (search-entries wanted? map) (tree-search wanted? (tree-of map)))
    (define (fold-entries step seed map) (tree-fold step seed (tree-of map)))
    (define (filtered keep? map) (with-tree map (tree-filter keep? (tree-of map))))

    (define (list-entries element map)
      (tree-fold-backward (lambda (entry result) (cons (element entry) result)) '() (tree-of map)))

    (define (entry-at operation map key)
      (and (valid-key? (comparator-of map) key) (tree-find (ordering map) (tree-of map) key)))

    (define (updated operation map key value-for)
      (check-key operation (comparator-of map) key)
      (with-tree map (tree-update (ordering map) (tree-of map) key value-for)))

    (define (without operation map key)
      (if (valid-key? (comparator-of map) key)
          (with-tree map (tree-delete (ordering map) (tree-of map) key))
          map))

    (define (increasing? less? entries)
      (or (null? entries)
          (null? (cdr entries))
          (and (less? (caar entries) (car (cadr entries))) (increasing? less? (cdr entries)))))

    (define (with-entries operation map entries)
      (for-each (lambda (entry) (check-key operation (comparator-of map) (car entry))) entries)
      (if (and (not (tree-of map)) (increasing? (ordering map) entries))
          (with-tree map (increasing->tree entries))
          (do ((rest entries (cdr rest))
               (map map (if (entry-at operation map (caar rest))
                            map
                            (with-value operation map (caar rest) (cdar rest)))))
              ((null? rest) map))))

    (define (combined first second first-only? both? second-only?)
      (with-tree first (tree-combine (ordering first) (tree-of first) (tree-of second)
                                     first-only? both? second-only?)))

    ;;; Keys that come in order. `with-entries` notices those, whichever procedure is called.

    (define (mapping/ordered comparator . arguments)
      (from-arguments 'mapping/ordered comparator arguments))
    (define (mapping-unfold/ordered stop? entry-of next seed comparator)
      (unfolded 'mapping-unfold/ordered stop? entry-of next seed comparator))
    (define (alist->mapping/ordered comparator entries)
      (with-list 'alist->mapping/ordered (empty-map 'alist->mapping/ordered 1 comparator) entries))
    (define (alist->mapping/ordered! map entries)
      (with-list 'alist->mapping/ordered! (checked 'alist->mapping/ordered! 1 map) entries))
    (define (mapping-map/monotone change comparator map)
      (mapped 'mapping-map/monotone change comparator map))

    ;;; Ends and neighbours

    (define (end operation outermost map)
      (or (outermost (tree-of (checked operation 1 map))) (fail-empty operation map)))

    (define (mapping-min-key map) (entry-key (end 'mapping-min-key tree-least map)))
    (define (mapping-max-key map) (entry-key (end 'mapping-max-key tree-greatest map)))
    (define (mapping-min-value map) (entry-value (end 'mapping-min-value tree-least map)))
    (define (mapping-max-value map) (entry-value (end 'mapping-max-value tree-greatest map)))
    (define (mapping-min-entry map) ((on-entry values) (end 'mapping-min-entry tree-least map)))
    (define (mapping-max-entry map) ((on-entry values) (end 'mapping-max-entry tree-greatest map)))

    (define (neighbour operation nearest map key failure)
      (check-key operation (comparator-of (checked operation 1 map)) key)
      (check-procedure operation 3 failure)
      (let ((entry (nearest (ordering map) (tree-of map) key)))
        (if entry (entry-key entry) (failure))))

    (define (mapping-key-predecessor map key failure)
      (neighbour 'mapping-key-predecessor tree-preceding map key failure))
    (define (mapping-key-successor map key failure)
      (neighbour 'mapping-key-successor tree-succeeding map key failure))

    (define (mapping-fold/reverse step seed map)
      (tree-fold-backward (on-entry-and-result step) seed
                          (tree-of (checked-after 'mapping-fold/reverse step 3 map))))

    ;;; Ranges

    ;; A procedure of a mapping and a key, with a result for each (below? at? above?). Those say
    ;; which keys it keeps, and are never true of both sides.
    (define-syntax ranges
      (syntax-rules ()
        ((_ operation (below? at? above?) ...)
         (lambda (map key)
           (check-key operation (comparator-of (checked operation 1 map)) key)
           (let-values (((below entry above) (tree-split (ordering map) (tree-of map) key)))
             (values (rejoined map (and below? below) (and at? entry) (and above? above)) ...))))))

    (define (rejoined map below entry above)
      (with-tree map (if entry
                         (tree-join below (entry-key entry) (entry-value entry) above)
                         (or below above))))

    (define mapping-range< (ranges 'mapping-range< (#t #f #f)))
    (define mapping-range<= (ranges 'mapping-range<= (#t #t #f)))
    (define mapping-range= (ranges 'mapping-range= (#f #t #f)))
    (define mapping-range>= (ranges 'mapping-range>= (#f #t #t)))
    (define mapping-range> (ranges 'mapping-range> (#f #f #t)))
    (define mapping-split
      (ranges 'mapping-split (#t #f #f) (#t #t #f) (#f #t #f) (#f #t #t) (#f #f #t)))

    ;; `position` is that of `first`.
    (define (catenated operation position empty first key value second)
      (let ((below (tree-of (checked-like operation position empty first)))
            (above (tree-of (checked-like operation (+ position 3) empty second)))
            (less? (ordering empty)))
        (check-key operation (comparator-of empty) key)
        (when (or (and below (not (less? (entry-key (tree-greatest below)) key)))
                  (and above (not (less? key (entry-key (tree-least above))))))
          (%fail-argument operation (+ position 1) "a key between those of the two mappings" key))
        (with-tree empty (tree-join below key value above))))

    (define (mapping-catenate comparator first key value second)
      (catenated 'mapping-catenate 2 (empty-map 'mapping-catenate 1 comparator)
                 first key value second))

    ;; The SRFI shows this without a comparator, but says that it is the same as `mapping-catenate`.
    (define mapping-catenate!
      (case-lambda
        ((first key value second)
         (catenated 'mapping-catenate! 1 (checked 'mapping-catenate! 1 first)
                    first key value second))
        ((comparator first key value second) (mapping-catenate comparator first key value second))))

    ;;; Comparing mappings

    (define (precedes? by-value left right)
      (let ((key<? (ordering left)))
        (let loop ((left (list-entries values left)) (right (list-entries values right)))
          (cond ((or (null? left) (null? right)) (pair? right))
                ((key<? (entry-key (car left)) (entry-key (car right))) #t)
                ((key<? (entry-key (car right)) (entry-key (car left))) #f)
                (((comparator-equality-predicate by-value) (entry-value (car left))
                                                           (entry-value (car right)))
                 (loop (cdr left) (cdr right)))
                (else ((ordering-of '<? by-value) (entry-value (car left))
                                                  (entry-value (car right))))))))

    (define (hash-entries map hash-value)
      (let ((hash-key (or (comparator-hash-procedure (comparator-of map)) (lambda (key) 0))))
        (fold-entries (lambda (entry code)
                        (mix-hashes (mix-hashes code (hash-key (entry-key entry)))
                                    (hash-value (entry-value entry))))
                      0
                      map)))

    ;; Mappings with different comparators are never equal, so the order must tell them apart too.
    (define (make-mapping-comparator by-value)
      (comparator-with 'make-mapping-comparator by-value
                       (lambda (left right)
                         (let ((first (comparator-of (checked '<? 2 left)))
                               (second (comparator-of (checked '<? 3 right))))
                           (if (eq? first second)
                               (precedes? by-value left right)
                               (< (%order-by-identity first second) 0))))
                       hash-entries))))
