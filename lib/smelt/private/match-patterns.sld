;; Turns the patterns of `match` into rows for (smelt private decisions), during expansion.
(define-library (smelt private match-patterns)
  (import (scheme base) (only (scheme cxr) caddr) (smelt syntax) (smelt private decisions)
          (only (smelt private core) %record-field %record-of-type?)
          (only (smelt private patterns) count-pairs))
  (export expand-match pattern-variables)
  (begin
    ;; What a pattern has come to so far. Both lists have the newest first. `variables` pairs each
    ;; pattern variable with the name of its part. `parts` is a one-element vector, common to one
    ;; `match`, of the name given to each expression, so that clauses agree on their steps.
    (define-record-type plan (make-plan parts steps variables outer) #f
      (parts plan-parts)
      (steps plan-steps set-plan-steps!)
      (variables plan-variables set-plan-variables!)
      ;; The variables from outside the nearest repetition, which an element does not have to equal.
      (outer plan-outer))

    (define (new-plan parts) (make-plan parts '() '() '()))
    (define (inner-plan plan)
      (make-plan (plan-parts plan) '() (plan-variables plan) (plan-outer plan)))
    (define (element-plan plan)
      (make-plan (plan-parts plan) '() (plan-variables plan) (plan-variables plan)))
    (define (row-of plan outcome) (reverse (cons outcome (plan-steps plan))))

    (define (add-step! plan step)
      (unless (member step (plan-steps plan)) (set-plan-steps! plan (cons step (plan-steps plan)))))

    (define (require! plan test part kind) (add-step! plan (list 'test test part kind)))

    (define (name-part! plan expression)
      (let ((parts (plan-parts plan)))
        (unless (assoc expression (vector-ref parts 0))
          (vector-set! parts 0 (cons (cons expression (fresh-name)) (vector-ref parts 0))))
        (let ((name (cdr (assoc expression (vector-ref parts 0)))))
          (add-step! plan (list 'bind name expression))
          name)))

    (define (add-variable! plan variable part)
      (let ((earlier (assq variable (plan-variables plan))))
        (if (and earlier (not (memq earlier (plan-outer plan))))
            (require! plan #`(equal? #,(cdr earlier) #,part) part #f)
            (set-plan-variables! plan (cons (cons variable part) (plan-variables plan))))))

    ;; Those that `inner` has beyond the plan that it was made from.
    (define (new-variables plan inner)
      (let loop ((rest (plan-variables inner)) (result '()))
        (if (eq? rest (plan-variables plan)) result (loop (cdr rest) (cons (caar rest) result)))))

    (define (parts-of plan variables)
      (map (lambda (variable) (cdr (assq variable (plan-variables plan)))) variables))

    ;; An expression in a pattern sees the variables to its left.
    (define (in-scope plan expression)
      (let loop ((rest (plan-variables plan)) (result expression))
        (cond ((null? rest) result)
              ((mentions? expression (caar rest))
               (loop (cdr rest) #`(let ((#,(caar rest) #,(cdar rest))) #,result)))
              (else (loop (cdr rest) result)))))

    (define (reject pattern) (syntax-violation 'match "this is not a valid pattern" pattern))

    ;; Keywords are known by their spelling, so that none needs to be imported.
    (define (spelling form) (and (identifier? form) (syntax->datum form)))
    (define (repeater? form) (memq (spelling form) '(... ___ ..1 **1 ..= =.. ..* *..)))

    ;; The rest of a list is a pattern too, and one may well end in a variable named `object`.
    (define (compound? pattern)
      (and (list? pattern)
           (not (and (null? (cdr pattern)) (memq (spelling (car pattern)) '(struct object))))
           (memq (spelling (car pattern))
                 '(quote quasiquote and or not ? = $ struct @ object set! get!))))

    ;;; Patterns

    ;; `setter` is #f unless `part` came from a field. Then (setter new) is code that stores `new`
    ;; there, and (setter #f) the code that reads it again.
    (define (add-pattern! plan pattern part setter)
      (cond ((eq? (spelling pattern) '_))
            ((or (repeater? pattern) (eq? (spelling pattern) '***)) (reject pattern))
            ((identifier? pattern) (add-variable! plan pattern part))
            ((vector? pattern) (add-vector! plan (vector->list pattern) part))
            ((not (pair? pattern)) (add-literal! plan pattern part))
            ((compound? pattern) (add-compound! plan pattern part setter))
            (else (add-list! plan pattern part))))

    (define (add-literal! plan literal part)
      (let ((datum (syntax->datum literal)))
        (require! plan
                  (cond ((null? datum) #`(null? #,part))
                        ((or (symbol? datum) (boolean? datum)) #`(eq? #,part '#,datum))
                        ((or (number? datum) (char? datum)) #`(eqv? #,part #,datum))
                        (else #`(equal? #,part '#,datum)))
                  part
                  (and (not (pair? datum)) (not (vector? datum)) (list datum)))))

    (define (add-compound! plan pattern part setter)
      (define operands (cdr pattern))
      (define (expect fewest most)
        (unless (<= fewest (length operands) (or most (length operands))) (reject pattern)))
      (define (add-all! patterns)
        (for-each (lambda (pattern) (add-pattern! plan pattern part setter)) patterns))
      (define (add-accessor! procedure)
        (unless (and setter (identifier? (car operands))) (reject pattern))
        (add-variable! plan (car operands) (name-part! plan procedure)))
      (case (spelling (car pattern))
        ((quote) (expect 1 1) (add-literal! plan (car operands) part))
        ((quasiquote) (expect 1 1) (add-all! (list (quasi->pattern (car operands)))))
        ((and) (add-all! operands))
        ((or) (add-alternatives! plan operands part setter))
        ((not) (expect 1 #f)
               (require! plan #`(not #,(try-each plan operands part #f (lambda (inner) #t)))
                         part #f))
        ((?) (expect 1 #f)
             (require! plan #`(#,(in-scope plan (car operands)) #,part) part #f)
             (add-all! (cdr operands)))
        ((=) (expect 2 2)
             (add-pattern! plan (cadr operands)
                           (name-part! plan #`(#,(in-scope plan (car operands)) #,part)) #f))
        (($ struct) (expect 1 #f)
                    (add-record! plan (car operands) (numbered (cdr operands)) part))
        ((@ object) (expect 1 #f) (add-record! plan (car operands) (cdr operands) part))
        ((set!) (expect 1 1) (add-accessor! (and setter #`(lambda (new) #,(setter #'new)))))
        ((get!) (expect 1 1) (add-accessor! (and setter #`(lambda () #,(setter #f)))))))

    (define (quasi->pattern form)
      (define (starts-with? keyword form)
        (and (pair? form) (eq? (spelling (car form)) keyword)
             (pair? (cdr form)) (null? (cddr form))))
      ;; A vector has no tail, so a splice repeats even at its end.
      (define (element->patterns element)
        (if (starts-with? 'unquote-splicing element)
            (list (list 'and (cadr element)) '___)
            (list (quasi->pattern element))))
      (cond ((starts-with? 'unquote form) (list 'and (cadr form)))
            ((and (pair? form) (starts-with? 'unquote-splicing (car form)))
             (if (null? (cdr form))
                 (cadr (car form))
                 (cons (list 'and (cadr (car form))) (cons '___ (quasi->pattern (cdr form))))))
            ((pair? form) (cons (quasi->pattern (car form)) (quasi->pattern (cdr form))))
            ((vector? form)
             (list->vector (apply append (map element->patterns (vector->list form)))))
            ((and (identifier? form) (not (repeater? form))) (list 'quote form))
            (else form)))

    (define (numbered patterns)
      (let loop ((rest patterns) (index 0))
        (if (null? rest) '() (cons (list index (car rest)) (loop (cdr rest) (+ index 1))))))

    ;; `read` is the expression for the field, and (write new) the one that changes it.
    (define (add-field! plan pattern read write)
      (unless (eq? (spelling pattern) '_)
        (add-pattern! plan pattern (name-part! plan read)
                      (lambda (new) (if new (write new) read)))))

    (define (add-record! plan type fields part)
      (require! plan #`(%record-of-type? #,type #,part) part 'record)
      (for-each (lambda (field)
                  (unless (and (list? field) (= (length field) 2)) (reject field))
                  (add-field! plan (cadr field) #`(%record-field #,type #,part #,(car field))
                              (lambda (new) #`(%record-field #,type #,part #,(car field) #,new))))
                fields))

    (define (add-vector! plan patterns part)
      (require! plan #`(vector? #,part) part 'vector)
      (if (member #f patterns (lambda (nothing pattern) (repeater? pattern)))
          (add-list! plan patterns (name-part! plan #`(vector->list #,part)))
          (begin
            (add-literal! plan (length patterns) (name-part! plan #`(vector-length #,part)))
            (for-each (lambda (field)
                        (add-field! plan (cadr field) #`(vector-ref #,part #,(car field))
                                    (lambda (new) #`(vector-set! #,part #,(car field) #,new))))
                      (numbered patterns)))))

    (define (add-list! plan pattern part)
      (let ((next (and (pair? (cdr pattern)) (cadr pattern))))
        (cond ((repeater? next) (add-repetition! plan pattern part))
              ((eq? (spelling next) '***)
               (unless (and (list? pattern) (= (length pattern) 3)) (reject pattern))
               (add-search! plan (car pattern) (caddr pattern) part))
              (else
               (require! plan #`(pair? #,part) part 'pair)
               (add-field! plan (car pattern) #`(car #,part)
                           (lambda (new) #`(set-car! #,part #,new)))
               (add-field! plan (cdr pattern) #`(cdr #,part)
                           (lambda (new) #`(set-cdr! #,part #,new)))))))

    ;;; Patterns that run a match of their own, which gives #f or a vector of results

    ;; Code that gives (result inner-plan) for the first pattern that matches, or else #f.
    (define (try-each plan patterns part setter result)
      (decide (map (lambda (pattern)
                     (let ((inner (inner-plan plan)))
                       (add-pattern! inner pattern part setter)
                       (row-of inner (list 'succeed (result inner)))))
                   patterns)
              #f))

    ;; Requires that `code` succeeds. Its vector starts with the values of `variables`.
    (define (add-results! plan code variables)
      (let ((results (name-part! plan code)))
        (require! plan results results #f)
        (for-each (lambda (field)
                    (add-variable! plan (cadr field)
                                   (name-part! plan #`(vector-ref #,results #,(car field)))))
                  (numbered variables))
        results))

    ;; A variable that only some alternatives have is #f after the others.
    (define (add-alternatives! plan patterns part setter)
      (define variables '())
      (define (note-variables! pattern)
        (let ((inner (inner-plan plan)))
          (add-pattern! inner pattern part setter)
          (for-each (lambda (name)
                      (unless (memq name variables) (set! variables (cons name variables))))
                    (new-variables plan inner))))
      (define (results inner)
        (define (part-of name)
          (and (memq name (new-variables plan inner)) (cdr (assq name (plan-variables inner)))))
        (or (null? variables) #`(vector #,@(map part-of variables))))
      (for-each note-variables! patterns)
      (add-results! plan (try-each plan patterns part setter results) variables))

    ;; The fewest and most repetitions, and the pattern of what follows them.
    (define (parse-repetition pattern)
      (define (count-at index)
        (let loop ((rest pattern) (index index))
          (cond ((not (pair? rest)) (reject pattern))
                ((> index 0) (loop (cdr rest) (- index 1)))
                ((exact-integer? (car rest)) (car rest))
                (else (reject pattern)))))
      (case (spelling (cadr pattern))
        ((..1 **1) (values 1 #f (cddr pattern)))
        ((..= =..) (let ((count (count-at 2))) (values count count (list-tail pattern 3))))
        ((..* *..) (let ((most (count-at 3))) (values (count-at 2) most (list-tail pattern 4))))
        (else (values 0 #f (cddr pattern)))))

    ;; The number of pairs that the pattern after a repetition needs.
    (define (tail-length pattern)
      (cond ((not (pair? pattern)) 0)
            ((repeater? (car pattern))
             (syntax-violation 'match "a list can have only one ellipsis" pattern))
            ((compound? pattern) 0)
            (else (+ 1 (tail-length (cdr pattern))))))

    (define (add-repetition! plan pattern part)
      (let-values (((fewest most tail) (parse-repetition pattern)))
        (if (and (identifier? (car pattern)) (null? tail) (= fewest 0) (not most))
            (begin (require! plan #`(list? #,part) part #f)
                   (add-pattern! plan (car pattern) part #f))
            (let ((count (name-part! plan #`(- #,(name-part! plan #`(count-pairs #,part))
                                               #,(tail-length tail)))))
              (require! plan #`(<= #,fewest #,count #,(or most count)) count #f)
              (add-loop! plan (car pattern) count tail part)))))

    ;; Matches `pattern` against each of `count` elements, and `tail` against what is left.
    (define (add-loop! plan pattern count tail part)
      (let ((inner (element-plan plan)))
        (with-syntax (((loop rest left element) (generate-temporaries '(loop rest left element))))
          (add-pattern! inner pattern #'element #f)
          (let* ((variables (new-variables plan inner))
                 (lists (generate-temporaries variables))
                 (again #`(loop (cdr rest) (- left 1) #,@(extended inner variables lists)))
                 (code #`(let loop ((rest #,part) (left #,count) #,@(started lists))
                           (if (= left 0)
                               (vector #,@(finished lists) rest)
                               (let ((element (car rest)))
                                 #,(decide (list (row-of inner (list 'succeed again))) #f)))))
                 (results (add-results! plan code variables)))
            (add-pattern! plan tail (name-part! plan #`(vector-ref #,results #,(length variables)))
                          #f)))))

    ;; Code for lists that collect the values of variables, in reverse until they are finished.
    (define (started lists) (map (lambda (name) #`(#,name '())) lists))
    (define (extended plan variables lists)
      (map (lambda (part name) #`(cons #,part #,name)) (parts-of plan variables) lists))
    (define (finished lists) (map (lambda (name) #`(reverse #,name)) lists))

    ;; Looks, depth first, for `goal` under lists whose heads match `path`.
    (define (add-search! plan path goal part)
      (let ((on-path (element-plan plan)) (at-goal (inner-plan plan)))
        (with-syntax (((search node head) (generate-temporaries '(search node head))))
          (add-pattern! on-path path #'head #f)
          (add-pattern! at-goal goal #'node #f)
          (let* ((path-variables (new-variables plan on-path))
                 (goal-variables (new-variables plan at-goal))
                 (lists (generate-temporaries path-variables))
                 (found #`(vector #,@(finished lists) #,@(parts-of at-goal goal-variables)))
                 (descend #`(let next ((rest (cdr node)))
                              (and (pair? rest)
                                   (or (search (car rest)
                                               #,@(extended on-path path-variables lists))
                                       (next (cdr rest)))))))
            (add-results!
             plan
             #`(let search ((node #,part) #,@(started lists))
                 (or #,(decide (list (row-of at-goal (list 'succeed found))) #f)
                     (and (pair? node)
                          (let ((head (car node)))
                            #,(decide (list (row-of on-path (list 'succeed descend))) #f)))))
             (append path-variables goal-variables))))))

    ;;; Whole forms

    (define (plan-for parts pattern subject)
      (let ((plan (new-plan parts)))
        (add-pattern! plan pattern subject #f)
        plan))

    (define (variables-of plan) (reverse (map car (plan-variables plan))))
    (define (pattern-variables pattern) (variables-of (plan-for (vector '()) pattern (fresh-name))))

    ;; Each body becomes a procedure of its variables, since several branches may lead to it. The
    ;; result is that procedure's binding and the clause's row, as a pair.
    (define (expand-clause parts subject clause)
      (unless (and (list? clause) (>= (length clause) 2))
        (syntax-violation 'match "a clause is a pattern and a body" clause))
      (let* ((plan (plan-for parts (car clause) subject))
             (variables (variables-of plan))
             (name (fresh-name))
             (call (cons name (parts-of plan variables)))
             (first (cadr clause)))
        (if (and (list? first) (= (length first) 2) (eq? (spelling (car first)) '=>))
            (cons #`(#,name (lambda (#,(cadr first) #,@variables) #,@(cddr clause)))
                  (row-of plan (cons 'offer call)))
            (cons #`(#,name (lambda #,variables #,@(cdr clause)))
                  (row-of plan (list 'succeed call))))))

    (define (expand-match expression clauses)
      (let* ((parts (vector '()))
             (subject (fresh-name))
             (expanded (map (lambda (clause) (expand-clause parts subject clause)) clauses)))
        #`(let ((#,subject #,expression) #,@(map car expanded))
            #,(decide (map cdr expanded) #`(error "match: no clause matches" #,subject)))))))
