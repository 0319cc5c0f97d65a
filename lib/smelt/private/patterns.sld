;; What `syntax-case` and `syntax` do when they run. src/expand/syntax_case.c turns a pattern or a
;; template into a datum of its own shape, in which these stand out:
;;
;;   a fixnum                          a pattern variable, by its index in a vector
;;   #t                                the pattern _
;;   #(name symbol key)                a literal, or a name to insert
;;   #(constant datum)
;;   #(vector list)
;;   #(repeat first rest start end after)   in a pattern, the tail (first ... . rest), where `first`
;;                                     has the variables from start to end and `rest` so many pairs
;;   #(repeat element slots)           in a template, an element and its ellipsis, which steps
;;                                     through these variables
(define-library (smelt private patterns)
  (import (scheme base) (only (smelt primitives) %rename free-identifier=?))
  (export build-syntax count-pairs match-syntax reject-syntax)
  (begin
    (define (kind-of node) (vector-ref node 0))
    (define (identifier-of node) (%rename (vector-ref node 1) (vector-ref node 2)))

    ;; The result is -1 for a circular list.
    (define (count-pairs object)
      (let loop ((fast object) (slow object) (count 0))
        (cond ((not (pair? fast)) count)
              ((not (pair? (cdr fast))) (+ count 1))
              ((eq? (cddr fast) (cdr slow)) -1)
              (else (loop (cddr fast) (cdr slow) (+ count 2))))))

    (define (match-repeat pattern input matches)
      (let ((start (vector-ref pattern 3))
            (end (vector-ref pattern 4))
            (pairs (count-pairs input)))
        (and (>= pairs (vector-ref pattern 5))
             (let loop ((input input)
                        (count (- pairs (vector-ref pattern 5)))
                        (columns (make-list (- end start) '())))
               (cond ((= count 0)
                      (vector-copy! matches start (list->vector (map reverse columns)))
                      (match (vector-ref pattern 2) input matches))
                     ((match (vector-ref pattern 1) (car input) matches)
                      (loop (cdr input)
                            (- count 1)
                            (map cons (vector->list matches start end) columns)))
                     (else #f))))))

    (define (match pattern input matches)
      (cond ((pair? pattern)
             (and (pair? input)
                  (match (car pattern) (car input) matches)
                  (match (cdr pattern) (cdr input) matches)))
            ((exact-integer? pattern) (vector-set! matches pattern input) #t)
            ((null? pattern) (null? input))
            ((eq? pattern #t))
            (else
             (case (kind-of pattern)
               ((name) (and (symbol? input) (free-identifier=? input (identifier-of pattern))))
               ((constant) (equal? input (vector-ref pattern 1)))
               ((vector)
                (and (vector? input) (match (vector-ref pattern 1) (vector->list input) matches)))
               (else (match-repeat pattern input matches))))))

    ;; A vector of what the variables match, or #f.
    (define (match-syntax pattern count input)
      (let ((matches (make-vector count #f)))
        (and (match pattern input matches) matches)))

    (define (reject-syntax input) (error "no clause of syntax-case matches" input))

    (define (fill-slots! slots indices contents)
      (for-each (lambda (index content) (vector-set! slots index content)) indices contents))

    (define (count-ended lists)
      (cond ((null? lists) 0)
            ((pair? (car lists)) (count-ended (cdr lists)))
            ((null? (car lists)) (+ 1 (count-ended (cdr lists))))
            (else (error "unsyntax-splicing: expected a list, but it ends in" (car lists)))))

    ;; Puts the elements that a piece of a list stands for in front of `done`, last first.
    (define (build-elements piece slots done)
      (if (and (vector? piece) (eq? (kind-of piece) 'repeat))
          (let* ((indices (vector-ref piece 2))
                 (wholes (map (lambda (index) (vector-ref slots index)) indices)))
            (let loop ((rests wholes) (done done))
              (let ((ended (count-ended rests)))
                (cond ((= ended 0)
                       (fill-slots! slots indices (map car rests))
                       (loop (map cdr rests) (build-elements (vector-ref piece 1) slots done)))
                      ((= ended (length rests)) (fill-slots! slots indices wholes) done)
                      (else (error "a template repeats lists of different lengths together"))))))
          (cons (build-syntax piece slots) done)))

    (define (build-syntax template slots)
      (cond ((exact-integer? template) (vector-ref slots template))
            ((pair? template)
             (let loop ((rest template) (done '()))
               (if (pair? rest)
                   (loop (cdr rest) (build-elements (car rest) slots done))
                   (append (reverse done) (build-syntax rest slots)))))
            (else
             (case (kind-of template)
               ((name) (identifier-of template))
               ((constant) (vector-ref template 1))
               (else (list->vector (build-syntax (vector-ref template 1) slots)))))))))
