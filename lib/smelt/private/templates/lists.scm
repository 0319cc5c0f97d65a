;; What the lists of SRFI 1 and the immutable lists of SRFI 116 have in common. The word is empty or
;; `i`. A procedure that walks one list or two has a clause for each that is a plain loop from left
;; to right, so that the optimizer can specialize and join them.
;;
;; The library supplies the counterparts of R7RS's procedures on lists, of `check-end` and
;; `check-list`, and of `all-continue?`, `rests` and `skip` in (smelt private lists). It defines the
;; `pair-description` for errors, and `start-list`, `extend-list` and `finish-list`
;; for `@partition`.
(library-template
  (import (scheme base) (smelt primitives) (only (smelt private syntax) case-lambda)
          (smelt private checks))
  (export @list-tabulate @iota dotted-@list? not-@pair? null-@list? @list= @first @second @third
          @fourth @fifth @sixth @seventh @eighth @ninth @tenth @car+@cdr @take @drop @take-right
          @drop-right @split-at @last last-@pair @concatenate @append-reverse @zip @unzip1 @unzip2
          @unzip3 @unzip4 @unzip5 @count @fold @unfold @pair-fold @reduce @fold-right @unfold-right
          @pair-fold-right @reduce-right @append-map @pair-for-each @filter-map @filter @partition
          @remove @find @find-tail @any @every @list-index @take-while @drop-while @span @break
          @delete @delete-duplicates @alist-cons @alist-delete)
  (begin
    ;; Whether a walk down the argument at `position` goes on. An improper end is an error.
    (define-syntax more?
      (syntax-rules ()
        ((_ operation position rest)
         (if (@pair? rest) #t (begin (check-@list-end operation position rest) #f)))))

    ;;; Constructors

    (define (x@cons tail head) (@cons head tail))

    (define @cons*
      (case-lambda
        ((tail) tail)
        ((first tail) (@cons first tail))
        ((first second tail) (@cons first (@cons second tail)))
        ((first . others)
         (let loop ((first first) (others others))
           (if (null? others) first (@cons first (loop (car others) (cdr others))))))))

    (define-syntax tabulate
      (syntax-rules ()
        ((_ operation count index element)
         (begin
           (check-count operation 1 count)
           (let loop ((index 0))
             (if (< index count) (@cons element (loop (+ index 1))) '()))))))

    (define (@list-tabulate count procedure)
      (check-procedure '@list-tabulate 2 procedure)
      (tabulate '@list-tabulate count index (procedure index)))

    ;; A count often comes from `floor` or `sqrt`, so it may be an inexact integer.
    (define (exact-count count) (if (and (%flonum? count) (integer? count)) (exact count) count))

    (define @iota
      (case-lambda
        ((count) (let ((count (exact-count count))) (tabulate '@iota count index index)))
        ((count start) (@iota count start 1))
        ((count start step)
         (check-argument '@iota 2 number? "a number" start)
         (check-argument '@iota 3 number? "a number" step)
         (let ((count (exact-count count)))
           (tabulate '@iota count index (+ start (* index step)))))))

    ;;; Predicates

    ;; The number of pairs and what follows the last of them, or #f and a pair if there is no last.
    (define (measure object)
      (let loop ((fast object) (slow object) (count 0))
        (cond ((not (@pair? fast)) (values count fast))
              ((not (@pair? (@cdr fast))) (values (+ count 1) (@cdr fast)))
              ((eq? (@cddr fast) (@cdr slow)) (values #f fast))
              (else (loop (@cddr fast) (@cdr slow) (+ count 2))))))

    (define (dotted-@list? object)
      (let-values (((count end) (measure object))) (and count (not (null? end)))))

    (define (not-@pair? object) (not (@pair? object)))
    (define (null-@list? list) (not (more? 'null-@list? 1 list)))

    (define (check-sets operation same? sets)
      (check-procedure operation 1 same?)
      (do ((rest sets (cdr rest))
           (position 2 (+ position 1)))
          ((null? rest))
        (check-@list operation position (car rest))))

    ;; Whether each list is related to the next. They are the arguments from the second on.
    (define (each-adjacent? operation same? related? lists)
      (check-sets operation same? lists)
      (or (null? lists)
          (let loop ((rest lists))
            (or (null? (cdr rest)) (and (related? (car rest) (cadr rest)) (loop (cdr rest)))))))

    (define (@list= same? . lists)
      (each-adjacent? '@list= same?
                      (lambda (left right)
                        (or (eq? left right)
                            (and (= (@length left) (@length right)) (@every same? left right) #t)))
                      lists))

    ;;; Selectors

    (define (element-at operation list index)
      (let loop ((rest list) (index index))
        (cond ((not (@pair? rest)) (%fail-argument operation 1 "a list that is long enough" list))
              ((eq? index 0) (@car rest))
              (else (loop (@cdr rest) (- index 1))))))

    (define (@first list)
      (if (@pair? list) (@car list) (%fail-argument '@first 1 pair-description list)))
    (define (@second list) (element-at '@second list 1))
    (define (@third list) (element-at '@third list 2))
    (define (@fourth list) (element-at '@fourth list 3))
    (define (@fifth list) (element-at '@fifth list 4))
    (define (@sixth list) (element-at '@sixth list 5))
    (define (@seventh list) (element-at '@seventh list 6))
    (define (@eighth list) (element-at '@eighth list 7))
    (define (@ninth list) (element-at '@ninth list 8))
    (define (@tenth list) (element-at '@tenth list 9))

    (define (@car+@cdr pair)
      (check-argument '@car+@cdr 1 @pair? pair-description pair)
      (values (@car pair) (@cdr pair)))

    (define (prefix operation list count)
      (check-count operation 2 count)
      (let loop ((rest list) (wanted count))
        (cond ((eq? wanted 0) '())
              ((@pair? rest) (@cons (@car rest) (loop (@cdr rest) (- wanted 1))))
              (else (%fail-argument operation 2 "an index within the @list" count)))))

    (define (@take list count) (prefix '@take list count))
    (define (@drop list count) (skip '@drop list count))
    (define (@split-at list count)
      (values (prefix '@split-at list count) (skip '@split-at list count)))

    (define (pair-count operation list)
      (let-values (((count end) (measure list)))
        (or count (%fail-argument operation 1 "a finite @list" list))))

    (define (count-before-last operation list count)
      (pair-count operation (skip operation list count)))

    (define (@take-right list count) (@drop list (count-before-last '@take-right list count)))
    (define (@drop-right list count) (@take list (count-before-last '@drop-right list count)))

    (define (final-pair operation list)
      (check-argument operation 1 @pair? pair-description list)
      (let loop ((rest list))
        (if (@pair? (@cdr rest)) (loop (@cdr rest)) rest)))

    (define (last-@pair list) (final-pair 'last-@pair list))
    (define (@last list) (@car (final-pair '@last list)))

    ;;; Joining and reversing

    (define (@concatenate lists)
      (check-@list '@concatenate 1 lists)
      (@reduce-right @append '() lists))

    (define (@append-reverse head tail)
      (let loop ((rest head) (result tail))
        (if (more? '@append-reverse 1 rest) (loop (@cdr rest) (@cons (@car rest) result)) result)))

    (define @zip
      (case-lambda
        ((left right) (@map @list left right))
        ((one . others) (apply @map @list one others))))

    (define (column operation rows index)
      (check-@list operation 1 rows)
      (@map (lambda (row) (element-at operation row index)) rows))

    (define-syntax columns
      (syntax-rules ()
        ((_ operation rows index ...) (values (column operation rows index) ...))))

    (define (@unzip1 rows) (columns '@unzip1 rows 0))
    (define (@unzip2 rows) (columns '@unzip2 rows 0 1))
    (define (@unzip3 rows) (columns '@unzip3 rows 0 1 2))
    (define (@unzip4 rows) (columns '@unzip4 rows 0 1 2 3))
    (define (@unzip5 rows) (columns '@unzip5 rows 0 1 2 3 4))

    ;;; Walking any number of lists

    ;; A procedure of (procedure parameter ... list ...), with a clause for one list, for two and
    ;; for more. The lists start at `position`. Each clause is a loop over the lists and the
    ;; variables, which does `body` while every list has an element and then `ending`. In the body,
    ;;
    ;;   (call selector extra ...)  calls the procedure on (selector list) of each, then the extras;
    ;;   (next argument ...)        goes round again, with the arguments for the variables;
    ;;   (last?)                    tells whether this is the last time round.
    ;;
    ;; The cdrs are taken before the body, so that no pair keeps its element alive during a call.
    (define-syntax walker
      (syntax-rules ()
        ((_ operation position (parameter ...) . details)
         (case-lambda
           ((procedure parameter ... list)
            (walk-some operation procedure ((list rest position)) . details))
           ((procedure parameter ... left right)
            (walk-some operation procedure
                       ((left left-rest position) (right right-rest (+ position 1))) . details))
           ((procedure parameter ... list . others)
            (walk-many operation procedure (cons list others) position . details))))))

    (define-syntax walk-some
      (syntax-rules ()
        ((_ operation procedure ((list rest position) ...) (call next last?) (variable ...) body
            ending)
         (begin
           (check-procedure operation 1 procedure)
           (let loop ((list list) ... variable ...)
             (if (and (@pair? list) ...)
                 (let ((rest (@cdr list)) ...)
                   (let-syntax ((call (syntax-rules ()
                                        ((_ selector . extras)
                                         (procedure (selector list) ... . extras))))
                                (next (syntax-rules ()
                                        ((_ . arguments) (loop rest ... . arguments))))
                                (last? (syntax-rules () ((_) (or (null? rest) ...)))))
                     body))
                 (begin (check-@list-end operation position list) ... ending)))))))

    (define-syntax walk-many
      (syntax-rules ()
        ((_ operation procedure all position (call next last?) (variable ...) body ending)
         (begin
           (check-procedure operation 1 procedure)
           (let loop ((lists all) variable ...)
             (if (all-continue? operation position lists)
                 (let ((later (rests lists)))
                   (let-syntax ((call (syntax-rules ()
                                        ((_ selector . extras)
                                         (apply procedure
                                                (append (map selector lists) (list . extras))))))
                                (next (syntax-rules () ((_ . arguments) (loop later . arguments))))
                                (last? (syntax-rules () ((_) (memq '() later)))))
                     body))
                 ending))))))

    (define (itself pair) pair)

    (define @count
      (walker '@count 2 () (call next last?) ((total 0))
              (next (if (call @car) (+ total 1) total))
              total))

    (define @fold
      (walker '@fold 3 (seed) (call next last?) ((result seed))
              (next (call @car result))
              result))

    (define @fold-right
      (walker '@fold-right 3 (seed) (call next last?) () (call @car (next)) seed))

    (define @pair-fold-right
      (walker '@pair-fold-right 3 (seed) (call next last?) () (call itself (next)) seed))

    ;; The procedure may change a pair's cdr, but that has been read before it is called.
    (define @pair-fold
      (walker '@pair-fold 3 (seed) (call next last?) ((result seed))
              (next (call itself result))
              result))

    (define @pair-for-each
      (walker '@pair-for-each 2 () (call next last?) ((ignored #f))
              (next (begin (call itself) #f))
              (if #f #f)))

    (define append-map-lists
      (walker '@append-map 2 () (call next last?) ()
              (let ((part (call @car))) (if (last?) part (@append part (next))))
              '()))

    ;; One recursion that looks at each pair of the list once, so that it fuses on both sides. A
    ;; part is copied when the next element is in hand, since the last part is shared.
    (define @append-map
      (case-lambda
        ((procedure list)
         (check-procedure '@append-map 1 procedure)
         (let loop ((part '()) (holding? #f) (held 0) (rest list))
           (cond ((not holding?)
                  (if (more? '@append-map 2 rest) (loop part #t (@car rest) (@cdr rest)) part))
                 ((@pair? part) (@cons (@car part) (loop (@cdr part) #t held rest)))
                 (else (check-@list-end '@append 1 part)
                       (loop (procedure held) #f 0 rest)))))
        ((procedure . lists) (%apply append-map-lists (cons procedure lists)))))

    (define @filter-map
      (walker '@filter-map 2 () (call next last?) ()
              (let ((result (call @car))) (if result (@cons result (next)) (next)))
              '()))

    ;; In these two the call on the last elements must be a tail call.
    (define @any
      (walker '@any 2 () (call next last?) () (if (last?) (call @car) (or (call @car) (next))) #f))

    (define @every
      (walker '@every 2 () (call next last?) ()
              (if (last?) (call @car) (and (call @car) (next)))
              #t))

    (define @list-index
      (walker '@list-index 2 () (call next last?) ((index 0))
              (if (call @car) index (next (+ index 1)))
              #f))

    ;;; Reducing and unfolding

    (define (@reduce combine identity list)
      (check-procedure '@reduce 1 combine)
      (if (more? '@reduce 3 list)
          (let loop ((rest (@cdr list)) (result (@car list)))
            (if (more? '@reduce 3 rest) (loop (@cdr rest) (combine (@car rest) result)) result))
          identity))

    (define (@reduce-right combine identity list)
      (check-procedure '@reduce-right 1 combine)
      (if (more? '@reduce-right 3 list)
          (let loop ((head (@car list)) (rest (@cdr list)))
            (if (more? '@reduce-right 3 rest) (combine head (loop (@car rest) (@cdr rest))) head))
          identity))

    (define @unfold
      (case-lambda
        ((stop? element successor seed) (@unfold stop? element successor seed (lambda (seed) '())))
        ((stop? element successor seed make-tail)
         (check-unfolders '@unfold 1 stop? element successor)
         (check-procedure '@unfold 5 make-tail)
         (let loop ((seed seed))
           (if (stop? seed) (make-tail seed) (@cons (element seed) (loop (successor seed))))))))

    (define @unfold-right
      (case-lambda
        ((stop? element successor seed) (@unfold-right stop? element successor seed '()))
        ((stop? element successor seed tail)
         (check-unfolders '@unfold-right 1 stop? element successor)
         (let loop ((result tail) (seed seed))
           (if (stop? seed) result (loop (@cons (element seed) result) (successor seed)))))))

    ;;; Filtering

    (define-syntax select
      (syntax-rules ()
        ((_ operation list element wanted?)
         (let loop ((rest list))
           (if (more? operation 2 rest)
               (let ((element (@car rest)))
                 (if wanted? (@cons element (loop (@cdr rest))) (loop (@cdr rest))))
               '())))))

    (define (@filter keep? list)
      (check-procedure '@filter 1 keep?)
      (select '@filter list element (keep? element)))

    (define (@remove drop? list)
      (check-procedure '@remove 1 drop?)
      (select '@remove list element (not (drop? element))))

    (define (@partition keep? list)
      (check-procedure '@partition 1 keep?)
      (let ((kept-start (start-list)) (dropped-start (start-list)))
        (let loop ((rest list) (kept kept-start) (dropped dropped-start))
          (if (more? '@partition 2 rest)
              (let ((element (@car rest)))
                (if (keep? element)
                    (loop (@cdr rest) (extend-list kept element) dropped)
                    (loop (@cdr rest) kept (extend-list dropped element))))
              (values (finish-list kept-start kept) (finish-list dropped-start dropped))))))

    (define @delete
      (case-lambda
        ((object list) (@delete object list equal?))
        ((object list same?)
         (check-procedure '@delete 3 same?)
         (select '@delete list element (not (same? object element))))))

    ;; The element that was there first is the first argument of `same?`.
    (define (adjoin same? object set)
      (if (@find-tail (lambda (element) (same? element object)) set) set (@cons object set)))

    (define @delete-duplicates
      (case-lambda
        ((list) (@delete-duplicates list equal?))
        ((list same?)
         (check-@list '@delete-duplicates 1 list)
         (check-procedure '@delete-duplicates 2 same?)
         (@reverse (@fold (lambda (element kept) (adjoin same? element kept)) '() list)))))

    ;;; Searching

    ;; The rest of the list from the first element of which `stop?` holds, or with an `answer` of
    ;; #f, does not hold.
    (define (seek operation stop? answer list)
      (check-procedure operation 1 stop?)
      (let loop ((rest list))
        (if (and (more? operation 2 rest) (eq? answer (not (stop? (@car rest)))))
            (loop (@cdr rest))
            rest)))

    (define (@find-tail found? list)
      (let ((rest (seek '@find-tail found? #t list))) (and (@pair? rest) rest)))

    (define (@find found? list)
      (let ((rest (seek '@find found? #t list))) (and (@pair? rest) (@car rest))))

    (define (@drop-while drop? list) (seek '@drop-while drop? #f list))

    (define (@take-while keep? list)
      (check-procedure '@take-while 1 keep?)
      (let loop ((rest list))
        (if (and (more? '@take-while 2 rest) (keep? (@car rest)))
            (@cons (@car rest) (loop (@cdr rest)))
            '())))

    (define (split-where operation stop? answer list)
      (check-procedure operation 1 stop?)
      (let loop ((rest list) (head '()))
        (if (and (more? operation 2 rest) (eq? answer (not (stop? (@car rest)))))
            (loop (@cdr rest) (@cons (@car rest) head))
            (values (@reverse head) rest))))

    (define (@span keep? list) (split-where '@span keep? #f list))
    (define (@break stop? list) (split-where '@break stop? #t list))

    ;;; Association lists

    (define (@alist-cons key datum entries) (@cons (@cons key datum) entries))

    (define (other-key? operation same? key entry)
      (check-argument operation 2 @pair? "a list of @pairs" entry)
      (not (same? key (@car entry))))

    (define @alist-delete
      (case-lambda
        ((key entries) (@alist-delete key entries equal?))
        ((key entries same?)
         (check-procedure '@alist-delete 3 same?)
         (select '@alist-delete entries entry (other-key? '@alist-delete same? key entry)))))))
