;; The list procedures that are not primitives. The common numbers of arguments have clauses of
;; their own, each a plain loop, so that the optimizer can specialize them where they are used.
(define-library (smelt private lists)
  (import (smelt primitives) (smelt private syntax) (smelt private numbers) (smelt private text)
          (smelt private checks) (only (smelt private core) %features))
  (export append assoc assq assv boolean=? caar cadr cdar cddr features for-each list-ref list-set!
          list-tail make-list map member memq memv
          all-continue? firsts pair-at rests skip)
  (begin
    (define (caar pair) (car (car pair)))
    (define (cadr pair) (car (cdr pair)))
    (define (cdar pair) (cdr (car pair)))
    (define (cddr pair) (cdr (cdr pair)))

    (define (features) (list-copy (%features)))

    (define (check-boolean position object)
      (if (boolean? object) object (%fail-argument 'boolean=? position "a boolean" object)))

    (define boolean=?
      (case-lambda
        ((first second) (eq? (check-boolean 1 first) (check-boolean 2 second)))
        ((first second . others)
         (let loop ((same? (boolean=? first second)) (others others) (position 3))
           (if (null? others)
               same?
               (loop (and (eq? first (check-boolean position (car others))) same?)
                     (cdr others)
                     (+ position 1)))))))

    (define make-list
      (case-lambda
        ((count) (make-list count #f))
        ((count fill)
         (check-count 'make-list 1 count)
         (do ((count count (- count 1))
              (list '() (cons fill list)))
             ((eq? count 0) list)))))

    (define append
      (case-lambda
        ((first second) (%append first second))
        ((first second third) (%append first (%append second third)))
        (() '())
        (lists (let join ((lists lists))
                 (if (null? (cdr lists))
                     (car lists)
                     (%append (car lists) (join (cdr lists))))))))

    (define (fail-index operation index)
      (%fail-argument operation 2 "an index within the list" index))

    (define (skip operation list index)
      (check-count operation 2 index)
      (let loop ((list list) (count index))
        (cond ((eq? count 0) list)
              ((pair? list) (loop (cdr list) (- count 1)))
              (else (fail-index operation index)))))

    (define (pair-at operation list index)
      (let ((pair (skip operation list index)))
        (if (pair? pair) pair (fail-index operation index))))

    (define (list-tail list index) (skip 'list-tail list index))
    (define (list-ref list index) (car (pair-at 'list-ref list index)))
    (define (list-set! list index object) (set-car! (pair-at 'list-set! list index) object))

    (define-syntax search-list
      (syntax-rules ()
        ((_ operation same? object list)
         (let loop ((rest list))
           (cond ((not (pair? rest)) (check-end operation 2 rest) #f)
                 ((same? object (car rest)) rest)
                 (else (loop (cdr rest))))))))

    (define (memq object list) (search-list 'memq eq? object list))
    (define (memv object list) (search-list 'memv eqv? object list))
    (define member
      (case-lambda
        ((object list) (search-list 'member equal? object list))
        ((object list same?) (search-list 'member same? object list))))

    (define-syntax search-entries
      (syntax-rules ()
        ((_ operation same? key entries)
         (let loop ((rest entries))
           (if (pair? rest)
               (let ((entry (car rest)))
                 (cond ((not (pair? entry)) (%fail-argument operation 2 "a list of pairs" rest))
                       ((same? key (car entry)) entry)
                       (else (loop (cdr rest)))))
               (begin (check-end operation 2 rest) #f))))))

    (define (assq key entries) (search-entries 'assq eq? key entries))
    (define (assv key entries) (search-entries 'assv eqv? key entries))
    (define assoc
      (case-lambda
        ((key entries) (search-entries 'assoc equal? key entries))
        ((key entries same?) (search-entries 'assoc same? key entries))))

    ;; Whether every one of the lists, which are the arguments from `position` on, has an element.
    (define (all-continue? operation position lists)
      (let loop ((lists lists) (position position) (continue? #t))
        (if (null? lists)
            continue?
            (let ((rest (car lists)))
              (check-end operation position rest)
              (loop (cdr lists) (+ position 1) (and continue? (pair? rest)))))))

    (define (firsts lists)
      (if (null? lists) '() (cons (caar lists) (firsts (cdr lists)))))

    (define (rests lists)
      (if (null? lists) '() (cons (cdar lists) (rests (cdr lists)))))

    ;; Recursion is as deep as memory allows, and unlike a list that is extended in place it lets
    ;; the procedure return twice. Both here and in `for-each`, the cdrs are taken before the call,
    ;; since a pair that waited for it would keep its element alive.
    (define map
      (case-lambda
        ((procedure list)
         (let loop ((rest list))
           (if (pair? rest)
               (let ((next (cdr rest))) (cons (procedure (car rest)) (loop next)))
               (begin (check-end 'map 2 rest) '()))))
        ((procedure first second)
         (let loop ((first first) (second second))
           (if (and (pair? first) (pair? second))
               (let ((next-first (cdr first)) (next-second (cdr second)))
                 (cons (procedure (car first) (car second)) (loop next-first next-second)))
               (begin (check-end 'map 2 first) (check-end 'map 3 second) '()))))
        ((procedure first second third)
         (let loop ((first first) (second second) (third third))
           (if (and (pair? first) (pair? second) (pair? third))
               (let ((next-first (cdr first)) (next-second (cdr second)) (next-third (cdr third)))
                 (cons (procedure (car first) (car second) (car third))
                       (loop next-first next-second next-third)))
               (begin (all-continue? 'map 2 (list first second third)) '()))))
        ((procedure first . others)
         (let loop ((lists (cons first others)))
           (if (all-continue? 'map 2 lists)
               (let ((next (rests lists))) (cons (%apply procedure (firsts lists)) (loop next)))
               '())))))

    (define for-each
      (case-lambda
        ((procedure list)
         (let loop ((rest list))
           (if (pair? rest)
               (let ((next (cdr rest))) (procedure (car rest)) (loop next))
               (check-end 'for-each 2 rest))))
        ((procedure first second)
         (let loop ((first first) (second second))
           (if (and (pair? first) (pair? second))
               (let ((next-first (cdr first)) (next-second (cdr second)))
                 (procedure (car first) (car second))
                 (loop next-first next-second))
               (begin (check-end 'for-each 2 first) (check-end 'for-each 3 second)))))
        ((procedure first . others)
         (let loop ((lists (cons first others)))
           (when (all-continue? 'for-each 2 lists)
             (let ((next (rests lists)))
               (%apply procedure (firsts lists))
               (loop next)))))))))
