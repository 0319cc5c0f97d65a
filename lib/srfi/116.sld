;; SRFI 116, immutable lists. The templates have the procedures that SRFI 1 has too, and the
;; compositions of `icar` and `icdr`. An ipair is a structure, so that `equal?` looks into it.
(define-library (srfi 116)
  (import (only (smelt private comparators) checked-comparator new-comparator)
          (only (srfi 1) circular-list?)
          (only (srfi 128) <? =? comparator-hash comparator-test-type default-comparator
                make-list-comparator make-pair-comparator comparator-hashable? comparator-ordered?))
  (include-template "lists" "i")
  (include-template "compositions" "i")
  (export ipair ilist (rename xicons xipair) (rename icons* ipair*) make-ilist ilist-copy iq ipair?
          ilist? (rename ilist? proper-ilist?) icar icdr ilist-ref ilist-tail ilength iappend
          ireverse imap ifor-each (rename imap imap-in-order) imember imemq imemv iassoc iassq
          iassv replace-icar replace-icdr pair->ipair ipair->pair list->ilist ilist->list
          tree->itree itree->tree gtree->itree gtree->tree iapply ipair-comparator
          ilist-comparator make-ilist-comparator make-improper-ilist-comparator
          make-ipair-comparator make-icar-comparator make-icdr-comparator)
  (begin
    (define (ipair head tail) (%structure-of-two 'ipair head tail))
    (define (ipair? object) (eq? (%structure-type object) 'ipair))
    (define pair-description "an ipair")

    (define (checked operation object)
      (if (ipair? object) object (%fail-argument operation 1 pair-description object)))

    (define (icar pair) (%structure-ref (checked 'icar pair) 1))
    (define (icdr pair) (%structure-ref (checked 'icdr pair) 2))
    (define (replace-icar pair object) (ipair object (icdr (checked 'replace-icar pair))))
    (define (replace-icdr pair object) (ipair (icar (checked 'replace-icdr pair)) object))

    (define (ilist? object) (if (ipair? object) (ilist? (icdr object)) (null? object)))

    ;;; What the template needs

    (define (icons head tail) (ipair head tail))

    (define (check-ilist operation position object)
      (check-argument operation position ilist? "a proper ilist" object))

    (define (check-ilist-end operation position rest)
      (unless (ipair? rest) (check-ilist operation position rest)))

    (define (all-continue? operation position lists)
      (or (null? lists)
          (let ((others? (all-continue? operation (+ position 1) (cdr lists))))
            (and (more? operation position (car lists)) others?))))

    (define (rests lists) (map icdr lists))

    (define (fail-index operation index)
      (%fail-argument operation 2 "an index within the ilist" index))

    (define (skip operation list index)
      (check-count operation 2 index)
      (do ((rest list (icdr rest)) (count index (- count 1))) ((eq? count 0) rest)
        (unless (ipair? rest) (fail-index operation index))))

    (define (start-list) '())
    (define (extend-list end element) (ipair element end))
    (define (finish-list start end) (ireverse end))

    ;;; Conversion

    ;; Copies a chain of one kind of pair into another kind, with (element car) for each car.
    (define-syntax converter
      (syntax-rules ()
        ((_ link? head tail link element)
         (lambda (object)
           (let copy ((rest object))
             (if (link? rest) (link (element (head rest)) (copy (tail rest))) rest))))))

    (define from-pairs (converter pair? car cdr ipair values))

    (define (check-acyclic operation object)
      (when (%circular? object) (%fail-argument operation 1 "free of cycles" object)))

    (define (list->ilist elements)
      (when (circular-list? elements) (%fail-argument 'list->ilist 1 "a finite list" elements))
      (from-pairs elements))

    (define ilist->list (converter ipair? icar icdr cons values))
    (define ilist-copy (converter ipair? icar icdr ipair values))
    (define itree->tree (converter ipair? icar icdr cons itree->tree))

    (define (either-pair? object) (or (pair? object) (ipair? object)))
    (define (either-car pair) (if (pair? pair) (car pair) (icar pair)))
    (define (either-cdr pair) (if (pair? pair) (cdr pair) (icdr pair)))

    (define freeze (converter pair? car cdr ipair freeze))
    (define freeze-mixed (converter either-pair? either-car either-cdr ipair freeze-mixed))
    (define thaw-mixed (converter either-pair? either-car either-cdr cons thaw-mixed))

    (define (tree->itree tree) (check-acyclic 'tree->itree tree) (freeze tree))
    (define (gtree->itree tree) (check-acyclic 'gtree->itree tree) (freeze-mixed tree))
    (define (gtree->tree tree) (check-acyclic 'gtree->tree tree) (thaw-mixed tree))

    (define (pair->ipair pair)
      (check-argument 'pair->ipair 1 pair? "a pair" pair)
      (ipair (car pair) (cdr pair)))

    (define (ipair->pair pair) (cons (icar (checked 'ipair->pair pair)) (icdr pair)))

    (define-syntax iq (syntax-rules () ((_ . data) (tree->itree 'data))))
    (define (ilist . elements) (from-pairs elements))

    (define (iapply procedure first . others)
      (check-procedure 'iapply 1 procedure)
      (apply procedure
             (let loop ((first first) (others others) (position 2))
               (cond ((pair? others) (cons first (loop (car others) (cdr others) (+ position 1))))
                     (else (check-ilist 'iapply position first)
                           (ilist->list first))))))

    ;;; The counterparts of R7RS's procedures

    (define make-ilist
      (case-lambda ((count) (make-ilist count #f))
                   ((count fill) (tabulate 'make-ilist count index fill))))

    (define (ilist-tail list index) (skip 'ilist-tail list index))

    (define (ilist-ref list index)
      (let ((rest (skip 'ilist-ref list index)))
        (if (ipair? rest) (icar rest) (fail-index 'ilist-ref index))))

    (define (ilength list)
      (do ((rest list (icdr rest)) (count 0 (+ count 1))) ((not (more? 'ilength 1 rest)) count)))

    (define (ireverse list)
      (check-ilist 'ireverse 1 list)
      (iappend-reverse list '()))

    (define (iappend . lists)
      (let join ((lists lists) (position 1))
        (cond ((null? lists) '())
              ((null? (cdr lists)) (car lists))
              (else (let copy ((rest (car lists)))
                      (if (more? 'iappend position rest)
                          (ipair (icar rest) (copy (icdr rest)))
                          (join (cdr lists) (+ position 1))))))))

    (define imap (walker 'imap 2 () (call next last?) () (ipair (call icar) (next)) '()))
    (define ifor-each
      (walker 'ifor-each 2 () (call next last?) () (begin (call icar) (next)) (if #f #f)))

    (define (tail-from operation same? object list)
      (let ((rest (seek operation (lambda (element) (same? object element)) #t list)))
        (and (ipair? rest) rest)))

    (define (entry-for operation same? key entries)
      (let ((rest (seek operation (lambda (entry) (other-key? operation same? key entry)) #f
                        entries)))
        (and (ipair? rest) (icar rest))))

    (define-syntax with-equality
      (syntax-rules ()
        ((_ operation search)
         (case-lambda ((object list) (search operation equal? object list))
                      ((object list same?)
                       (check-procedure operation 3 same?)
                       (search operation same? object list))))))

    (define imember (with-equality 'imember tail-from))
    (define (imemq object list) (tail-from 'imemq eq? object list))
    (define (imemv object list) (tail-from 'imemv eqv? object list))
    (define iassoc (with-equality 'iassoc entry-for))
    (define (iassq key entries) (entry-for 'iassq eq? key entries))
    (define (iassv key entries) (entry-for 'iassv eqv? key entries))

    ;;; Comparators

    ;; A comparator of the objects that satisfy `type?`, which compares (view object) by `inner`.
    (define (comparator-through type? view inner)
      (new-comparator (lambda (object)
                        (and (type? object) (comparator-test-type inner (view object))))
                      (lambda (left right) (=? inner (view left) (view right)))
                      (and (comparator-ordered? inner)
                           (lambda (left right) (<? inner (view left) (view right))))
                      (and (comparator-hashable? inner)
                           (lambda (object) (comparator-hash inner (view object))))))

    (define (make-icar-comparator inner)
      (comparator-through ipair? icar (checked-comparator 'make-icar-comparator 1 inner)))
    (define (make-icdr-comparator inner)
      (comparator-through ipair? icdr (checked-comparator 'make-icdr-comparator 1 inner)))

    (define (make-ipair-comparator heads tails)
      (comparator-through ipair? ipair->pair
                          (make-pair-comparator
                           (checked-comparator 'make-ipair-comparator 1 heads)
                           (checked-comparator 'make-ipair-comparator 2 tails))))

    (define (make-ilist-comparator elements)
      (make-list-comparator (checked-comparator 'make-ilist-comparator 1 elements)
                            ilist? null? icar icdr))

    ;; An object is seen as a list of pairs, each of a rank and perhaps something to compare: one of
    ;; rank 1 for each element, and then one of rank 0 for the empty list or 2 for any other end.
    (define (make-improper-ilist-comparator inner)
      (define (ranked object)
        (cond ((ipair? object) (cons (list 1 (icar object)) (ranked (icdr object))))
              ((null? object) (list (list 0)))
              (else (list (list 2 object)))))
      (define (list-of elements) (make-list-comparator elements list? null? car cdr))
      (checked-comparator 'make-improper-ilist-comparator 1 inner)
      (comparator-through (lambda (object) #t) ranked
                          (list-of (make-pair-comparator default-comparator (list-of inner)))))

    (define ipair-comparator (make-ipair-comparator default-comparator default-comparator))
    (define ilist-comparator (make-ilist-comparator default-comparator))))
