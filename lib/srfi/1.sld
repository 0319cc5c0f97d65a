;; SRFI 1, the list library. The template has what immutable lists have too. The rest is here:
;; cycles, the procedures that change lists, and lists as sets.
(define-library (srfi 1)
  (import (scheme cxr) (only (smelt private lists) all-continue? firsts pair-at rests skip)
          (rename (only (smelt private checks) check-end) (check-end check-list-end)))
  (include-template "lists" "")
  (export cons list xcons cons* make-list list-copy circular-list pair? null?
          (rename list? proper-list?) circular-list? car cdr caar cadr cdar cddr caaar caadr cadar
          caddr cdaar cdadr cddar cdddr caaaar caaadr caadar caaddr cadaar cadadr caddar cadddr
          cdaaar cdaadr cdadar cdaddr cddaar cddadr cdddar cddddr list-ref take! drop-right!
          split-at! length length+ append reverse append! concatenate! reverse! append-reverse! map
          for-each append-map! map! (rename map map-in-order) filter! partition! remove! member memq
          memv take-while! span! break! delete! delete-duplicates! assoc assq assv alist-copy
          alist-delete! lset<= lset= lset-adjoin lset-union lset-intersection lset-difference
          lset-xor lset-diff+intersection (rename lset-union lset-union!)
          (rename lset-intersection lset-intersection!) (rename lset-difference lset-difference!)
          (rename lset-xor lset-xor!) (rename lset-diff+intersection lset-diff+intersection!)
          set-car! set-cdr!)
  (begin
    (define pair-description "a pair")

    (define (circular-list . elements)
      (unless (null? elements) (set-cdr! (last-pair elements) elements))
      elements)

    (define (circular-list? object)
      (let-values (((count end) (measure object))) (not count)))

    (define (cut! operation list count)
      (let ((tail (skip operation list count)))
        (cond ((eq? count 0) (values '() tail))
              (else (set-cdr! (pair-at operation list (- count 1)) '())
                    (values list tail)))))

    (define (split-at! list count) (cut! 'split-at! list count))
    (define (take! list count)
      (let-values (((head tail) (cut! 'take! list count))) head))

    (define (drop-right! list count) (take! list (count-before-last 'drop-right! list count)))

    (define (length+ list)
      (let-values (((count end) (measure list)))
        (unless (or (not count) (null? end))
          (%fail-argument 'length+ 1 "a proper or circular list" list))
        count))

    (define append!
      (case-lambda
        ((head tail)
         (if (more? 'append! 1 head)
             (let loop ((rest head))
               (cond ((more? 'append! 1 (cdr rest)) (loop (cdr rest)))
                     (else (set-cdr! rest tail) head)))
             tail))
        (lists (concatenate! lists))))

    (define (concatenate! lists)
      (check-list 'concatenate! 1 lists)
      (reduce-right append! '() lists))

    (define (reverse-onto! operation head tail)
      (let loop ((rest head) (result tail))
        (if (more? operation 1 rest)
            (let ((next (cdr rest)))
              (set-cdr! rest result)
              (loop next rest))
            result)))

    (define (append-reverse! head tail) (reverse-onto! 'append-reverse! head tail))
    (define (reverse! list) (reverse-onto! 'reverse! list '()))

    (define append-map!
      (walker 'append-map! 2 () (call next last?) ()
              (let ((part (call car))) (if (last?) part (append! part (next))))
              '()))

    (define map!
      (case-lambda
        ((procedure list)
         (check-procedure 'map! 1 procedure)
         (do ((rest list (cdr rest)))
             ((not (more? 'map! 2 rest)) list)
           (set-car! rest (procedure (car rest)))))
        ((procedure list . others)
         (check-procedure 'map! 1 procedure)
         (do ((lists (cons list others) (rests lists)))
             ((not (all-continue? 'map! 2 lists)) list)
           (set-car! (car lists) (apply procedure (firsts lists)))))))

    (define (select! operation keep? list)
      (let ((start (cons #f list)))
        (let loop ((kept start) (rest list))
          (cond ((not (more? operation 2 rest)) (cdr start))
                ((keep? (car rest)) (loop rest (cdr rest)))
                (else (set-cdr! kept (cdr rest))
                      (loop kept (cdr rest)))))))

    (define (filter! keep? list)
      (check-procedure 'filter! 1 keep?)
      (select! 'filter! keep? list))

    (define (remove! drop? list)
      (check-procedure 'remove! 1 drop?)
      (select! 'remove! (lambda (element) (not (drop? element))) list))

    ;; A list is built from its front unless a continuation could come back to it, in which case it
    ;; is built backwards and reversed.
    (define (start-list) (if (%can-capture?) '() (%open-pair #f)))
    (define (extend-list end element)
      (if (%can-capture?)
          (cons element end)
          (let ((pair (%open-pair element))) (%close-pair! end pair) pair)))
    (define (finish-list start end)
      (if (%can-capture?) (reverse end) (begin (%close-pair! end '()) (cdr start))))

    (define (partition! keep? list)
      (check-procedure 'partition! 1 keep?)
      (let ((kept-start (cons #f '())) (dropped-start (cons #f '())))
        (let loop ((rest list) (kept kept-start) (dropped dropped-start))
          (cond ((not (more? 'partition! 2 rest))
                 (set-cdr! kept '())
                 (set-cdr! dropped '())
                 (values (cdr kept-start) (cdr dropped-start)))
                ((keep? (car rest)) (set-cdr! kept rest) (loop (cdr rest) rest dropped))
                (else (set-cdr! dropped rest) (loop (cdr rest) kept rest))))))

    (define delete!
      (case-lambda
        ((object list) (delete! object list equal?))
        ((object list same?)
         (check-procedure 'delete! 3 same?)
         (select! 'delete! (lambda (element) (not (same? object element))) list))))

    (define delete-duplicates!
      (case-lambda
        ((list) (delete-duplicates! list equal?))
        ((list same?)
         (check-list 'delete-duplicates! 1 list)
         (check-procedure 'delete-duplicates! 2 same?)
         (do ((rest list (cdr rest))) ((null? rest) list)
           (set-cdr! rest (delete! (car rest) (cdr rest) same?))))))

    (define (cut-where! operation stop? answer list)
      (let ((tail (seek operation stop? answer list)))
        (if (eq? tail list)
            (values '() tail)
            (do ((rest list (cdr rest)))
                ((eq? (cdr rest) tail) (set-cdr! rest '()) (values list tail))))))

    (define (span! keep? list) (cut-where! 'span! keep? #f list))
    (define (break! stop? list) (cut-where! 'break! stop? #t list))
    (define (take-while! keep? list)
      (let-values (((head tail) (cut-where! 'take-while! keep? #f list))) head))

    (define (alist-copy entries)
      (check-list 'alist-copy 1 entries)
      (map (lambda (entry) (if (pair? entry) (cons (car entry) (cdr entry)) entry)) entries))

    (define alist-delete!
      (case-lambda
        ((key entries) (alist-delete! key entries equal?))
        ((key entries same?)
         (check-procedure 'alist-delete! 3 same?)
         (select! 'alist-delete! (lambda (entry) (other-key? 'alist-delete! same? key entry))
                  entries))))

    ;;; Lists as sets

    (define (subset? same? small large)
      (or (eq? small large)
          (every (lambda (element) (and (member element large same?) #t)) small)))

    (define (lset<= same? . sets)
      (each-adjacent? 'lset<= same? (lambda (left right) (subset? same? left right)) sets))

    (define (lset= same? . sets)
      (each-adjacent? 'lset= same?
                      (lambda (left right)
                        (and (subset? same? left right)
                             (subset? (lambda (later earlier) (same? earlier later)) right left)))
                      sets))

    (define (adjoin-all same? set elements)
      (fold (lambda (element set) (adjoin same? element set)) set elements))

    (define (lset-adjoin same? set . elements)
      (check-sets 'lset-adjoin same? (list set))
      (adjoin-all same? set elements))

    (define (lset-union same? . sets)
      (check-sets 'lset-union same? sets)
      (reduce (lambda (set union)
                (if (or (null? union) (eq? set union)) set (adjoin-all same? union set)))
              '()
              sets))

    (define (in-any? same? element sets) (any (lambda (set) (member element set same?)) sets))

    (define (lset-intersection same? set . others)
      (check-sets 'lset-intersection same? (cons set others))
      (filter (lambda (element) (every (lambda (other) (member element other same?)) others)) set))

    (define (lset-difference same? set . others)
      (check-sets 'lset-difference same? (cons set others))
      (remove (lambda (element) (in-any? same? element others)) set))

    (define (lset-diff+intersection same? set . others)
      (check-sets 'lset-diff+intersection same? (cons set others))
      (partition (lambda (element) (not (in-any? same? element others))) set))

    (define (lset-xor same? . sets)
      (check-sets 'lset-xor same? sets)
      (reduce (lambda (set result)
                (append (lset-difference same? result set) (lset-difference same? set result)))
              '()
              sets))))
