;; SRFI 128, comparators, with the additions of SRFI 162.
(define-library (srfi 128)
  (import (scheme base) (scheme case-lambda) (only (smelt primitives) %fail-argument)
          (only (scheme char) char-ci<? char-ci=? string-ci<? string-ci=?) (smelt private checks)
          (rename (smelt private comparators) (checked-comparator checked))
          (smelt private hashes) (smelt private orders))
  (export comparator? comparator-ordered? comparator-hashable? make-comparator
          make-pair-comparator make-list-comparator make-vector-comparator make-eq-comparator
          make-eqv-comparator make-equal-comparator boolean-hash char-hash char-ci-hash string-hash
          string-ci-hash symbol-hash number-hash hash-bound hash-salt make-default-comparator
          default-hash comparator-register-default! comparator-type-test-predicate
          comparator-equality-predicate comparator-ordering-predicate comparator-hash-function
          comparator-test-type comparator-check-type comparator-hash =? <? >? <=? >=?
          comparator-if<=> comparator-max comparator-min comparator-max-in-list
          comparator-min-in-list default-comparator boolean-comparator real-comparator
          char-comparator char-ci-comparator string-comparator string-ci-comparator pair-comparator
          list-comparator vector-comparator eq-comparator eqv-comparator equal-comparator)
  (begin
    (define (make-comparator type-test equality ordering hash)
      (unless (eq? type-test #t) (check-procedure 'make-comparator 1 type-test))
      (unless (and (eq? equality #t) ordering) (check-procedure 'make-comparator 2 equality))
      (when ordering (check-procedure 'make-comparator 3 ordering))
      (when hash (check-procedure 'make-comparator 4 hash))
      (new-comparator (if (eq? type-test #t) anything? type-test)
                      (if (eq? equality #t)
                          (lambda (left right)
                            (not (or (ordering left right) (ordering right left))))
                          equality)
                      ordering hash))

    (define (anything? object) #t)

    (define (comparator-ordered? comparator)
      (and (comparator-ordering (checked 'comparator-ordered? 1 comparator)) #t))
    (define (comparator-hashable? comparator)
      (and (comparator-hash-procedure (checked 'comparator-hashable? 1 comparator)) #t))

    (define (comparator-ordering-predicate comparator)
      (ordering-of 'comparator-ordering-predicate comparator))
    (define (comparator-hash-function comparator) (hash-of 'comparator-hash-function comparator))
    (define (comparator-hash comparator object) ((hash-of 'comparator-hash comparator) object))

    (define (comparator-test-type comparator object)
      ((comparator-type-test-predicate (checked 'comparator-test-type 1 comparator)) object))

    (define (comparator-check-type comparator object)
      (or (and (comparator-test-type (checked 'comparator-check-type 1 comparator) object) #t)
          (%fail-argument 'comparator-check-type 2 "of the comparator's type" object)))

    ;;; Comparing

    (define (same? operation comparator left right)
      ((comparator-equality-predicate (checked operation 1 comparator)) left right))
    (define (less? operation comparator left right) ((ordering-of operation comparator) left right))
    (define (greater? operation comparator left right) (less? operation comparator right left))
    (define (at-most? operation comparator left right)
      (or (same? operation comparator left right) (less? operation comparator left right)))
    (define (at-least? operation comparator left right) (at-most? operation comparator right left))

    (define-syntax chained
      (syntax-rules ()
        ((_ operation related?)
         (case-lambda
           ((comparator left right) (related? operation comparator left right))
           ((comparator left right . rest)
            (let loop ((left left) (right right) (rest rest))
              (and (related? operation comparator left right)
                   (or (null? rest) (loop right (car rest) (cdr rest))))))))))

    (define =? (chained '=? same?))
    (define <? (chained '<? less?))
    (define >? (chained '>? greater?))
    (define <=? (chained '<=? at-most?))
    (define >=? (chained '>=? at-least?))

    (define-syntax comparator-if<=>
      (syntax-rules ()
        ((_ left right less same greater)
         (comparator-if<=> default-comparator left right less same greater))
        ((_ comparator left right less same greater)
         (let ((by comparator) (first left) (second right))
           (cond ((same? 'comparator-if<=> by first second) same)
                 ((less? 'comparator-if<=> by first second) less)
                 (else greater))))))

    ;; The first of the objects that no other is `beyond?`.
    (define (extreme operation beyond? comparator objects)
      (checked operation 1 comparator)
      (unless (and (pair? objects) (list? objects))
        (%fail-argument operation 2 "a list that is not empty" objects))
      (do ((rest (cdr objects) (cdr rest))
           (best (car objects) (if (beyond? operation comparator (car rest) best) (car rest) best)))
          ((null? rest) best)))

    (define (comparator-max comparator first . others)
      (extreme 'comparator-max greater? comparator (cons first others)))
    (define (comparator-min comparator first . others)
      (extreme 'comparator-min less? comparator (cons first others)))
    (define (comparator-max-in-list comparator objects)
      (extreme 'comparator-max-in-list greater? comparator objects))
    (define (comparator-min-in-list comparator objects)
      (extreme 'comparator-min-in-list less? comparator objects))

    ;;; Hashing

    (define-syntax hash-bound (syntax-rules () ((_) hashes-end)))
    (define-syntax hash-salt (syntax-rules () ((_) 16064047)))

    (define-syntax hash-for
      (syntax-rules ()
        ((_ operation valid? description canonical)
         (lambda (object)
           (check-argument operation 1 valid? description object)
           (hash (canonical object))))))

    (define boolean-hash (hash-for 'boolean-hash boolean? "a boolean" values))
    (define char-hash (hash-for 'char-hash char? "a character" values))
    (define symbol-hash (hash-for 'symbol-hash symbol? "a symbol" values))

    ;;; Comparators of containers

    ;; The result is ordered, or hashable, if all of `parts` are.
    (define (composite parts type-test equality ordering hash)
      (new-comparator type-test equality
                      (and (not (memq #f (map comparator-ordering parts))) ordering)
                      (and (not (memq #f (map comparator-hash-procedure parts))) hash)))

    (define (make-pair-comparator heads tails)
      (composite (list (checked 'make-pair-comparator 1 heads)
                       (checked 'make-pair-comparator 2 tails))
                 (lambda (object)
                   (and (pair? object)
                        (comparator-test-type heads (car object))
                        (comparator-test-type tails (cdr object))))
                 (lambda (left right)
                   (and (=? heads (car left) (car right)) (=? tails (cdr left) (cdr right))))
                 (lambda (left right)
                   (if (=? heads (car left) (car right))
                       (<? tails (cdr left) (cdr right))
                       (<? heads (car left) (car right))))
                 (lambda (pair)
                   (mix-hashes (comparator-hash heads (car pair))
                               (comparator-hash tails (cdr pair))))))

    (define (check-procedures operation . procedures)
      (do ((rest procedures (cdr rest)) (position 2 (+ position 1))) ((null? rest))
        (check-procedure operation position (car rest))))

    (define (make-list-comparator elements type? empty? head tail)
      ;; Calls `finish` on what is left of both after the elements that they have in common.
      (define (after-common left right finish)
        (if (and (not (empty? left)) (not (empty? right)) (=? elements (head left) (head right)))
            (after-common (tail left) (tail right) finish)
            (finish left right)))
      (check-procedures 'make-list-comparator type? empty? head tail)
      (composite (list (checked 'make-list-comparator 1 elements))
                 (lambda (object)
                   (and (type? object)
                        (let loop ((rest object))
                          (or (empty? rest)
                              (and (comparator-test-type elements (head rest))
                                   (loop (tail rest)))))))
                 (lambda (left right)
                   (after-common left right
                                 (lambda (left right) (and (empty? left) (empty? right)))))
                 (lambda (left right)
                   (after-common left right
                                 (lambda (left right)
                                   (and (not (empty? right))
                                        (or (empty? left)
                                            (<? elements (head left) (head right)))))))
                 (lambda (sequence)
                   (do ((rest sequence (tail rest))
                        (code 0 (mix-hashes code (comparator-hash elements (head rest)))))
                       ((empty? rest) code)))))

    ;; The first index at which two sequences of one length differ, or #f.
    (define (mismatch same? length ref left right)
      (let loop ((index 0))
        (cond ((= index (length left)) #f)
              ((same? (ref left index) (ref right index)) (loop (+ index 1)))
              (else index))))

    (define (indexed=? same? length ref left right)
      (and (= (length left) (length right)) (not (mismatch same? length ref left right))))

    (define (indexed<? same? less? length ref left right)
      (if (= (length left) (length right))
          (let ((index (mismatch same? length ref left right)))
            (and index (less? (ref left index) (ref right index))))
          (< (length left) (length right))))

    (define (indexed-hash hash length ref sequence)
      (do ((index 0 (+ index 1)) (code 0 (mix-hashes code (hash (ref sequence index)))))
          ((= index (length sequence)) code)))

    (define (make-vector-comparator elements type? length ref)
      (check-procedures 'make-vector-comparator type? length ref)
      (let ((same? (comparator-equality-predicate (checked 'make-vector-comparator 1 elements))))
        (composite (list elements)
                   (lambda (object)
                     (and (type? object)
                          (let loop ((index 0))
                            (or (= index (length object))
                                (and (comparator-test-type elements (ref object index))
                                     (loop (+ index 1)))))))
                   (lambda (left right) (indexed=? same? length ref left right))
                   (lambda (left right)
                     (indexed<? same? (comparator-ordering elements) length ref left right))
                   (lambda (sequence)
                     (indexed-hash (comparator-hash-procedure elements) length ref sequence)))))

    ;;; The standard comparators

    (define (comparator-register-default! comparator)
      (register-comparator! (checked 'comparator-register-default! 1 comparator)))

    (define (identity-comparator same?)
      (new-comparator anything? same? (lambda (left right) (identity<? same? left right))
                      default-hash))

    (define default-comparator (new-comparator anything? default=? default<? default-hash))
    (define eq-comparator (identity-comparator eq?))
    (define eqv-comparator (identity-comparator eqv?))
    (define equal-comparator (new-comparator anything? equal? equal<? default-hash))

    (define (make-default-comparator) default-comparator)
    (define (make-eq-comparator) eq-comparator)
    (define (make-eqv-comparator) eqv-comparator)
    (define (make-equal-comparator) equal-comparator)

    (define boolean-comparator
      (new-comparator boolean? boolean=? (lambda (left right) (and (not left) right)) boolean-hash))
    (define real-comparator (new-comparator real? = < number-hash))
    (define char-comparator (new-comparator char? char=? char<? char-hash))
    (define char-ci-comparator (new-comparator char? char-ci=? char-ci<? char-ci-hash))
    (define string-comparator (new-comparator string? string=? string<? string-hash))
    (define string-ci-comparator (new-comparator string? string-ci=? string-ci<? string-ci-hash))
    (define pair-comparator (make-pair-comparator default-comparator default-comparator))
    (define list-comparator (make-list-comparator default-comparator list? null? car cdr))
    (define vector-comparator
      (make-vector-comparator default-comparator vector? vector-length vector-ref))))
