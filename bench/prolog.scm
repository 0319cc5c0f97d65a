;; A Prolog solver with success continuations and a trail, on list and puzzle programs.
;; arguments: 45
;; interpreted arguments: 7
;; peer: peers/twins/prolog.c -O2
(import (scheme base) (scheme write) (scheme process-context))

(define-record-type variable (make-variable binding) variable? (binding binding set-binding!))
;; In a stored clause, a variable is the number of a place in the clause's frame.
(define-record-type place (make-place number) place? (number place-number))
(define-record-type clause (make-clause size head body) clause?
  (size clause-size) (head clause-head) (body clause-body))

(define unbound (list 'unbound))
(define trail '())

(define (dereference term)
  (if (and (variable? term) (not (eq? (binding term) unbound))) (dereference (binding term)) term))

(define (bind! variable term)
  (set-binding! variable term)
  (set! trail (cons variable trail))
  #t)

(define (undo! mark)
  (unless (eq? trail mark)
    (set-binding! (car trail) unbound)
    (set! trail (cdr trail))
    (undo! mark)))

(define (unify a b)
  (let ((a (dereference a)) (b (dereference b)))
    (cond ((eqv? a b))
          ((variable? a) (bind! a b))
          ((variable? b) (bind! b a))
          (else (and (pair? a) (pair? b) (unify (car a) (car b)) (unify (cdr a) (cdr b)))))))

(define (instantiate term frame)
  (cond ((pair? term) (cons (instantiate (car term) frame) (instantiate (cdr term) frame)))
        ((not (place? term)) term)
        ((vector-ref frame (place-number term)))
        (else (let ((variable (make-variable unbound)))
                (vector-set! frame (place-number term) variable)
                variable))))

;; Names that start with ? are variables, and ? alone is a new one each time.
(define (compile-clause form)
  (define places '())
  (define (convert term)
    (cond ((pair? term) (let ((first (convert (car term)))) (cons first (convert (cdr term)))))
          ((not (and (symbol? term) (char=? (string-ref (symbol->string term) 0) #\?))) term)
          ((and (not (eq? term '?)) (assq term places)) => cdr)
          (else (set! places (cons (cons term (make-place (length places))) places))
                (cdar places))))
  (let ((converted (convert form)))
    (make-clause (length places) (cdar converted) (cdr converted))))

(define database '())

(define (assert! form)
  (let ((entry (assq (caar form) database)) (clauses (list (compile-clause form))))
    (if entry
        (set-cdr! entry (append (cdr entry) clauses))
        (set! database (cons (cons (caar form) clauses) database)))))

(define (calculate term)
  (let ((term (dereference term)))
    (if (pair? term)
        (apply (cdr (assq (car term) `((+ . ,+) (- . ,-) (< . ,<) (= . ,=) (not . ,not))))
               (map calculate (cdr term)))
        term)))

;; Calls `succeed` for each way to prove the goals, and returns when there are no more.
(define (prove goals frame succeed)
  (if (null? goals)
      (succeed)
      (let ((name (caar goals))
            (arguments (instantiate (cdar goals) frame))
            (continue (lambda () (prove (cdr goals) frame succeed)))
            (mark trail))
        (case name
          ((test) (when (calculate (car arguments)) (continue)))
          ((is) (when (unify (car arguments) (calculate (cadr arguments))) (continue))
                (undo! mark))
          (else
           (for-each (lambda (clause)
                       (let ((frame (make-vector (clause-size clause) #f)))
                         (when (unify arguments (instantiate (clause-head clause) frame))
                           (prove (clause-body clause) frame continue))
                         (undo! mark)))
                     (cdr (assq name database))))))))

(define (resolve term)
  (let ((term (dereference term)))
    (if (pair? term) (cons (resolve (car term)) (resolve (cdr term))) term)))

;; The number of solutions, and the last value of the goal's last argument.
(define (query goal)
  (let* ((clause (compile-clause (list goal goal)))
         (frame (make-vector (clause-size clause) #f))
         (answer (instantiate (car (reverse (clause-head clause))) frame))
         (count 0)
         (last #f))
    (prove (clause-body clause) frame
           (lambda () (set! count (+ count 1)) (set! last (resolve answer))))
    (list count last)))

(for-each
 assert!
 '(((append () ?ys ?ys))
   ((append (?x . ?xs) ?ys (?x . ?zs)) (append ?xs ?ys ?zs))
   ((reverse () ()))
   ((reverse (?x . ?xs) ?zs) (reverse ?xs ?ys) (append ?ys (?x) ?zs))
   ((select ?x (?x . ?xs) ?xs))
   ((select ?x (?y . ?xs) (?y . ?ys)) (select ?x ?xs ?ys))
   ((member ?x (?x . ?)))
   ((member ?x (? . ?xs)) (member ?x ?xs))
   ((countdown 0 ()))
   ((countdown ?n (?n . ?rest)) (test (< 0 ?n)) (is ?m (- ?n 1)) (countdown ?m ?rest))
   ((ends ?n (?first ?last))
    (countdown ?n ?xs) (reverse ?xs ?ys) (append (?first . ?) (?last) ?ys))

   ((safe ? ? ()))
   ((safe ?q ?d (?r . ?rs))
    (test (not (= ?q (+ ?r ?d)))) (test (not (= ?q (- ?r ?d)))) (is ?e (+ ?d 1)) (safe ?q ?e ?rs))
   ((arrange () ?qs ?qs))
   ((arrange ?free ?placed ?qs)
    (select ?q ?free ?rest) (safe ?q 1 ?placed) (arrange ?rest (?q . ?placed) ?qs))
   ((queens ?n ?qs) (countdown ?n ?rows) (arrange ?rows () ?qs))

   ((same ?x ?x))
   ((left-of ?a ?b (?a ?b . ?)))
   ((left-of ?a ?b (? . ?rest)) (left-of ?a ?b ?rest))
   ((beside ?a ?b ?row) (left-of ?a ?b ?row))
   ((beside ?a ?b ?row) (left-of ?b ?a ?row))
   ((zebra ?owner)
    (same ?row ((norwegian ? ? ? ?) ? (? ? ? milk ?) ? ?))
    (member (english ? ? ? red) ?row)
    (member (spanish dog ? ? ?) ?row)
    (member (? ? ? coffee green) ?row)
    (member (ukrainian ? ? tea ?) ?row)
    (left-of (? ? ? ? ivory) (? ? ? ? green) ?row)
    (member (? snails chess ? ?) ?row)
    (member (? ? tennis ? yellow) ?row)
    (beside (? ? golf ? ?) (? fox ? ? ?) ?row)
    (beside (? ? tennis ? ?) (? horse ? ? ?) ?row)
    (member (? ? rugby juice ?) ?row)
    (member (japanese ? judo ? ?) ?row)
    (beside (norwegian ? ? ? ?) (? ? ? ? blue) ?row)
    (member (?owner zebra ? ? ?) ?row))))

(define goals '((ends 150 ?answer) (queens 7 ?answer) (zebra ?answer)))

(do ((rounds (string->number (cadr (command-line))) (- rounds 1))
     (answers '() (map query goals)))
    ((= rounds 0) (for-each (lambda (answer) (display answer) (newline)) answers)))
