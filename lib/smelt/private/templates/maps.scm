;; What the two libraries of SRFI 146 have in common. The word is `mapping` or `hashmap`. The
;; library defines the type's predicate, `entry-key`, `entry-value`, and these:
;;
;;   (empty-map operation position comparator)   (comparator-of map)   (size-of map)
;;   (entry-at operation map key)                the entry, or #f
;;   (search-entries wanted? map)                the first such entry, or #f
;;   (fold-entries step seed map)                with (step entry result)
;;   (list-entries element map)                  the list of (element entry), which has no effects
;;   (updated operation map key value-for)       with (value-for entry), given #f for a new key
;;   (without operation map key)
;;   (with-entries operation map entries)        with those pairs of the list whose keys are new
;;   (filtered keep? map)
;;   (combined first second first-only? both? second-only?)
(library-template
  (import (scheme base) (scheme case-lambda) (only (smelt primitives) %fail-argument)
          (smelt private checks) (smelt private comparators) (only (srfi 128) default-comparator))
  (export @ @-unfold @? @-contains? @-empty? @-disjoint? @-ref @-ref/default @-key-comparator
          @-adjoin @-set @-replace @-delete @-delete-all @-intern @-update @-update/default @-pop
          @-search @-size @-find @-count @-any? @-every? @-keys @-values @-entries @-map
          @-map->list @-for-each @-fold @-filter @-remove @-partition @-copy @->alist alist->@
          alist->@! @=? @<? @>? @<=? @>=? @-union @-intersection @-difference @-xor
          comparator? @-comparator make-@-comparator
          (rename @-adjoin @-adjoin!) (rename @-set @-set!) (rename @-replace @-replace!)
          (rename @-delete @-delete!) (rename @-delete-all @-delete-all!)
          (rename @-intern @-intern!) (rename @-update @-update!)
          (rename @-update/default @-update!/default) (rename @-pop @-pop!)
          (rename @-search @-search!) (rename @-filter @-filter!) (rename @-remove @-remove!)
          (rename @-partition @-partition!) (rename @-union @-union!)
          (rename @-intersection @-intersection!) (rename @-difference @-difference!)
          (rename @-xor @-xor!))
  (begin
    (define (checked operation position object)
      (if (@? object) object (%fail-argument operation position "a @" object)))

    (define (checked-after operation procedure position object)
      (check-procedure operation 1 procedure)
      (checked operation position object))

    (define (checked-like operation position first object)
      (check-same-comparator operation position (comparator-of first)
                             (comparator-of (checked operation position object)) object)
      object)

    (define (on-entry procedure) (lambda (entry) (procedure (entry-key entry) (entry-value entry))))
    (define (with-value operation map key value) (updated operation map key (lambda (old) value)))

    ;;; Constructors

    (define (paired operation arguments)
      (cond ((null? arguments) '())
            ((null? (cdr arguments))
             (error (string-append (symbol->string operation) ": this key has no value:")
                    (car arguments)))
            (else (cons (cons (car arguments) (cadr arguments))
                        (paired operation (cddr arguments))))))

    (define (from-arguments operation comparator arguments)
      (with-entries operation (empty-map operation 1 comparator) (paired operation arguments)))

    (define (unfolded operation stop? entry-of next seed comparator)
      (check-unfolders operation 1 stop? entry-of next)
      (with-entries operation (empty-map operation 5 comparator)
                    (let loop ((seed seed))
                      (if (stop? seed)
                          '()
                          (let-values (((key value) (entry-of seed)))
                            (cons (cons key value) (loop (next seed))))))))

    (define (with-list operation map entries)
      (check-entries operation 2 entries)
      (with-entries operation map entries))

    (define (@ comparator . arguments) (from-arguments '@ comparator arguments))
    (define (@-unfold stop? entry-of next seed comparator)
      (unfolded '@-unfold stop? entry-of next seed comparator))
    (define (alist->@ comparator entries)
      (with-list 'alist->@ (empty-map 'alist->@ 1 comparator) entries))
    (define (alist->@! map entries) (with-list 'alist->@! (checked 'alist->@! 1 map) entries))
    (define (@-copy map) (checked '@-copy 1 map))

    ;;; Single keys

    (define (look-up operation map key) (entry-at operation (checked operation 1 map) key))
    (define (@-contains? map key) (and (look-up '@-contains? map key) #t))

    (define (fail-key operation key) (%fail-argument operation 2 "a key of the @" key))

    ;; A procedure of the parameters and the optional `failure` and `success`. In the body,
    ;; (value-of entry) calls whichever of those applies.
    (define-syntax with-outcomes
      (syntax-rules ()
        ((_ operation position key (parameter ...) value-of body)
         (case-lambda
           ((parameter ...) (with-outcome value-of (fail-key operation key) values body))
           ((parameter ... failure)
            (check-procedure operation position failure)
            (with-outcome value-of (failure) values body))
           ((parameter ... failure success)
            (check-procedure operation position failure)
            (check-procedure operation (+ position 1) success)
            (with-outcome value-of (failure) success body))))))

    (define-syntax with-outcome
      (syntax-rules ()
        ((_ value-of absent success body)
         (let ((value-of (lambda (entry) (if entry (success (entry-value entry)) absent)))) body))))

    (define @-ref
      (with-outcomes '@-ref 3 key (map key) value-of (value-of (look-up '@-ref map key))))

    (define (@-ref/default map key default)
      (let ((entry (look-up '@-ref/default map key))) (if entry (entry-value entry) default)))

    (define @-update
      (with-outcomes '@-update 4 key (map key update) value-of
        (begin (check-procedure '@-update 3 update)
               (updated '@-update (checked '@-update 1 map) key
                        (lambda (entry) (update (value-of entry)))))))

    (define (@-update/default map key update default)
      (check-procedure '@-update/default 3 update)
      (updated '@-update/default (checked '@-update/default 1 map) key
               (lambda (entry) (update (if entry (entry-value entry) default)))))

    (define (@-adjoin map . arguments)
      (with-entries '@-adjoin (checked '@-adjoin 1 map) (paired '@-adjoin arguments)))

    (define @-set
      (case-lambda
        ((map key value) (with-value '@-set (checked '@-set 1 map) key value))
        ((map . arguments)
         (do ((rest (paired '@-set arguments) (cdr rest))
              (map (checked '@-set 1 map) (with-value '@-set map (caar rest) (cdar rest))))
             ((null? rest) map)))))

    (define (@-replace map key value)
      (if (look-up '@-replace map key) (with-value '@-replace map key value) map))

    (define (without-all operation map keys)
      (do ((rest keys (cdr rest))
           (map (checked operation 1 map) (without operation map (car rest))))
          ((null? rest) map)))

    (define @-delete
      (case-lambda ((map key) (without '@-delete (checked '@-delete 1 map) key))
                   ((map . keys) (without-all '@-delete map keys))))

    (define (@-delete-all map keys)
      (check-list '@-delete-all 2 keys)
      (without-all '@-delete-all map keys))

    (define (@-intern map key failure)
      (check-procedure '@-intern 3 failure)
      (let ((entry (look-up '@-intern map key)))
        (if entry
            (values map (entry-value entry))
            (let ((value (failure))) (values (with-value '@-intern map key value) value)))))

    (define (fail-empty operation map) (%fail-argument operation 1 "a @ that is not empty" map))

    (define @-pop
      (case-lambda
        ((map) (@-pop map (lambda () (fail-empty '@-pop map))))
        ((map failure)
         (check-procedure '@-pop 2 failure)
         (let ((entry (search-entries (lambda (entry) #t) (checked '@-pop 1 map))))
           (if entry
               (values (without '@-pop map (entry-key entry)) (entry-key entry) (entry-value entry))
               (failure))))))

    (define (@-search map key failure success)
      (check-procedure '@-search 3 failure)
      (check-procedure '@-search 4 success)
      (let ((entry (look-up '@-search map key)))
        (if entry
            (success (entry-key entry) (entry-value entry)
                     (lambda (new-key value result)
                       (values (with-value '@-search
                                           (if (eq? new-key key) map (without '@-search map key))
                                           new-key value)
                               result))
                     (lambda (result) (values (without '@-search map key) result)))
            (failure (lambda (value result) (values (with-value '@-search map key value) result))
                     (lambda (result) (values map result))))))

    ;;; Whole maps

    (define (@-key-comparator map) (comparator-of (checked '@-key-comparator 1 map)))
    (define (@-size map) (size-of (checked '@-size 1 map)))
    (define (@-empty? map) (= (size-of (checked '@-empty? 1 map)) 0))

    (define (@-find wanted? map failure)
      (check-procedure '@-find 3 failure)
      (let ((entry (search-entries (on-entry wanted?) (checked-after '@-find wanted? 2 map))))
        (if entry (values (entry-key entry) (entry-value entry)) (failure))))

    (define (on-entry-not test) (lambda (entry) (not ((on-entry test) entry))))

    (define (@-any? test map)
      (and (search-entries (on-entry test) (checked-after '@-any? test 2 map)) #t))
    (define (@-every? test map)
      (not (search-entries (on-entry-not test) (checked-after '@-every? test 2 map))))

    (define (@-count test map)
      (fold-entries (lambda (entry count) (if ((on-entry test) entry) (+ count 1) count))
                    0
                    (checked-after '@-count test 2 map)))

    (define (on-entry-and-result step)
      (lambda (entry result) (step (entry-key entry) (entry-value entry) result)))

    (define (@-fold step seed map)
      (fold-entries (on-entry-and-result step) seed (checked-after '@-fold step 3 map)))

    (define (@-for-each visit map)
      (fold-entries (lambda (entry nothing) ((on-entry visit) entry) nothing)
                    (if #f #f)
                    (checked-after '@-for-each visit 2 map)))

    (define (@-keys map) (list-entries entry-key (checked '@-keys 1 map)))
    (define (@-values map) (list-entries entry-value (checked '@-values 1 map)))
    (define (@-entries map) (values (@-keys (checked '@-entries 1 map)) (@-values map)))
    (define (@->alist map) (list-entries (on-entry cons) (checked '@->alist 1 map)))

    (define (map-in-order element map)
      (reverse (fold-entries (lambda (entry result) (cons (element entry) result)) '() map)))

    (define (@-map->list element map)
      (map-in-order (on-entry element) (checked-after '@-map->list element 2 map)))

    (define (mapped operation change comparator map)
      (with-entries operation (empty-map operation 2 comparator)
                    (map-in-order (lambda (entry)
                                    (let-values (((key value) ((on-entry change) entry)))
                                      (cons key value)))
                                  (checked-after operation change 3 map))))

    (define (@-map change comparator map) (mapped '@-map change comparator map))

    (define (@-filter keep? map) (filtered (on-entry keep?) (checked-after '@-filter keep? 2 map)))
    (define (@-remove drop? map)
      (filtered (on-entry-not drop?) (checked-after '@-remove drop? 2 map)))

    (define (@-partition keep? map)
      (let ((kept (filtered (on-entry keep?) (checked-after '@-partition keep? 2 map))))
        (values kept (combined map kept #t #f #f))))

    ;;; Several maps

    (define (@-disjoint? first second)
      (checked-like '@-disjoint? 2 (checked '@-disjoint? 1 first) second)
      (let ((small (if (< (size-of first) (size-of second)) first second))
            (large (if (< (size-of first) (size-of second)) second first)))
        (not (search-entries (lambda (entry) (entry-at '@-disjoint? large (entry-key entry)))
                             small))))

    (define (combine-all operation first others first-only? both? second-only?)
      (do ((rest others (cdr rest))
           (position 2 (+ position 1))
           (result (checked operation 1 first)
                   (combined result (checked-like operation position first (car rest))
                             first-only? both? second-only?)))
          ((null? rest) result)))

    (define (@-union first . others) (combine-all '@-union first others #t #t #t))
    (define (@-intersection first . others) (combine-all '@-intersection first others #f #t #f))
    (define (@-difference first . others) (combine-all '@-difference first others #t #f #f))
    (define (@-xor first second) (combine-all '@-xor first (list second) #t #f #t))

    (define (within? operation by-value small large)
      (not (search-entries (lambda (entry)
                             (let ((match (entry-at operation large (entry-key entry))))
                               (not (and match
                                         ((comparator-equality-predicate by-value)
                                          (entry-value entry) (entry-value match))))))
                           small)))

    ;; Whether, of each two neighbours, one is within the other and their sizes are `related?`.
    (define (nested? operation related? by-value first others)
      (checked-comparator operation 1 by-value)
      (let loop ((left (checked operation 2 first)) (rest others) (position 3))
        (or (null? rest)
            (let ((right (checked-like operation position left (car rest))))
              (and (related? (size-of left) (size-of right))
                   (if (<= (size-of left) (size-of right))
                       (within? operation by-value left right)
                       (within? operation by-value right left))
                   (loop right (cdr rest) (+ position 1)))))))

    (define (@=? by-value first . others)
      (checked '@=? 2 first)
      (and (let loop ((rest others) (position 3))
             (or (null? rest)
                 (and (eq? (comparator-of (checked '@=? position (car rest))) (comparator-of first))
                      (loop (cdr rest) (+ position 1)))))
           (nested? '@=? = by-value first others)))

    (define (@<? by-value first . others) (nested? '@<? < by-value first others))
    (define (@>? by-value first . others) (nested? '@>? > by-value first others))
    (define (@<=? by-value first . others) (nested? '@<=? <= by-value first others))
    (define (@>=? by-value first . others) (nested? '@>=? >= by-value first others))

    ;; (hash map hash-value) hashes a map, given a hash function for its values.
    (define (comparator-with operation by-value ordering hash)
      (let ((hash-value (or (comparator-hash-procedure (checked-comparator operation 1 by-value))
                            (lambda (value) 0))))
        (new-comparator @? (lambda (left right) (@=? by-value left right)) ordering
                        (lambda (map) (hash (checked 'comparator-hash 2 map) hash-value)))))

    (define @-comparator (make-@-comparator default-comparator))))
