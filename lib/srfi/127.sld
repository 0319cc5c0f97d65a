;; SRFI 127, lazy sequences: lists whose last cdr may be a generator of further elements.
(define-library (srfi 127)
  (import (scheme base) (scheme case-lambda) (only (smelt primitives) %fail-argument)
          (only (srfi 158) gappend gfilter gmap gremove gtake gtake-while) (smelt private checks))
  (export generator->lseq lseq? lseq=? lseq-car lseq-first lseq-cdr lseq-rest lseq-ref lseq-take
          lseq-drop lseq-realize lseq->generator lseq-length lseq-append lseq-zip lseq-map
          lseq-for-each lseq-filter lseq-remove lseq-find lseq-find-tail lseq-any lseq-every
          lseq-index lseq-take-while lseq-drop-while lseq-member lseq-memq lseq-memv)
  (begin
    ;; A list may have an end-of-file object among its elements, but from a generator that would
    ;; mean the end. So the generators made here give something else in its place.
    (define-record-type stand-in (make-stand-in) stand-in?)
    (define (hidden element) (if (eof-object? element) (make-stand-in) element))
    (define (revealed item) (if (stand-in? item) (eof-object) item))

    (define (generator->lseq generator)
      (check-procedure 'generator->lseq 1 generator)
      (let ((item (generator))) (if (eof-object? item) '() (cons (revealed item) generator))))

    ;; The slow pointer is there to notice a cycle.
    (define (lseq? object)
      (or (null? object)
          (and (pair? object)
               (let loop ((fast (cdr object)) (slow object) (moves? #f))
                 (if (pair? fast)
                     (and (not (eq? fast slow))
                          (loop (cdr fast) (if moves? (cdr slow) slow) (not moves?)))
                     (or (null? fast) (procedure? fast)))))))

    (define (advance pair)
      (let ((rest (cdr pair)))
        (if (procedure? rest)
            (let ((realized (generator->lseq rest)))
              (set-cdr! pair realized)
              realized)
            rest)))

    ;; Whether a walk down the argument at `position` goes on.
    (define (more? operation position rest)
      (or (pair? rest)
          (and (not (null? rest)) (%fail-argument operation position "a lazy sequence" rest))))

    (define (first-pair operation lseq)
      (if (pair? lseq) lseq (%fail-argument operation 1 "a lazy sequence that is not empty" lseq)))

    (define (lseq-car lseq) (car (first-pair 'lseq-car lseq)))
    (define (lseq-first lseq) (car (first-pair 'lseq-first lseq)))
    (define (lseq-cdr lseq) (advance (first-pair 'lseq-cdr lseq)))
    (define (lseq-rest lseq) (advance (first-pair 'lseq-rest lseq)))

    (define (fail-index operation index)
      (%fail-argument operation 2 "an index within the sequence" index))

    (define (skip operation lseq index)
      (check-count operation 2 index)
      (do ((rest lseq (advance rest)) (count index (- count 1))) ((eq? count 0) rest)
        (unless (more? operation 1 rest) (fail-index operation index))))

    (define (lseq-drop lseq count) (skip 'lseq-drop lseq count))

    (define (lseq-ref lseq index)
      (let ((rest (skip 'lseq-ref lseq index)))
        (if (more? 'lseq-ref 1 rest) (car rest) (fail-index 'lseq-ref index))))

    (define (length-of operation lseq)
      (do ((rest lseq (advance rest)) (count 0 (+ count 1)))
          ((not (more? operation 1 rest)) count)))

    (define (lseq-length lseq) (length-of 'lseq-length lseq))
    (define (lseq-realize lseq) (length-of 'lseq-realize lseq) lseq)

    (define (lseq=? same? left right)
      (check-procedure 'lseq=? 1 same?)
      (let loop ((left left) (right right))
        (let* ((left? (more? 'lseq=? 2 left)) (right? (more? 'lseq=? 3 right)))
          (if (and left? right?)
              (and (same? (car left) (car right)) (loop (advance left) (advance right)))
              (eq? left? right?)))))

    ;;; Lazy results

    ;; It realizes an element only when it is asked for that element.
    (define (elements-of operation position lseq)
      (more? operation position lseq)
      (let ((previous (cons #f lseq)))
        (lambda ()
          (let ((rest (advance previous)))
            (cond ((more? operation position rest) (set! previous rest) (hidden (car rest)))
                  (else (eof-object)))))))

    (define (elements-of-each operation position lseqs)
      (if (null? lseqs)
          '()
          (cons (elements-of operation position (car lseqs))
                (elements-of-each operation (+ position 1) (cdr lseqs)))))

    (define (lseq->generator lseq) (gmap revealed (elements-of 'lseq->generator 1 lseq)))

    (define (lseq-take lseq count)
      (check-count 'lseq-take 2 count)
      (let ((source (elements-of 'lseq-take 1 lseq)))
        (generator->lseq
         (gtake (lambda ()
                  (let ((element (source)))
                    (if (eof-object? element) (fail-index 'lseq-take count) element)))
                count))))

    (define (lseq-append . lseqs)
      (generator->lseq (apply gappend (elements-of-each 'lseq-append 1 lseqs))))

    (define (zipped operation position lseqs)
      (generator->lseq (apply gmap (lambda items (map revealed items))
                              (elements-of-each operation position lseqs))))

    (define (lseq-zip first . others) (zipped 'lseq-zip 1 (cons first others)))

    (define (through operation stage procedure lseq)
      (check-procedure operation 1 procedure)
      (generator->lseq (stage (lambda (item) (hidden (procedure (revealed item))))
                              (elements-of operation 2 lseq))))

    (define lseq-map
      (case-lambda
        ((change lseq) (through 'lseq-map gmap change lseq))
        ((change first . others)
         (check-procedure 'lseq-map 1 change)
         (lseq-map (lambda (elements) (apply change elements))
                   (zipped 'lseq-map 2 (cons first others))))))

    (define (lseq-filter keep? lseq) (through 'lseq-filter gfilter keep? lseq))
    (define (lseq-remove drop? lseq) (through 'lseq-remove gremove drop? lseq))
    (define (lseq-take-while keep? lseq) (through 'lseq-take-while gtake-while keep? lseq))

    ;;; Searching

    (define (tail-where operation found? lseq)
      (let loop ((rest lseq))
        (and (more? operation 2 rest) (if (found? (car rest)) rest (loop (advance rest))))))

    (define (lseq-find-tail found? lseq)
      (check-procedure 'lseq-find-tail 1 found?)
      (tail-where 'lseq-find-tail found? lseq))

    (define (lseq-find found? lseq)
      (check-procedure 'lseq-find 1 found?)
      (let ((rest (tail-where 'lseq-find found? lseq))) (and rest (car rest))))

    (define (lseq-drop-while drop? lseq)
      (check-procedure 'lseq-drop-while 1 drop?)
      (or (tail-where 'lseq-drop-while (lambda (element) (not (drop? element))) lseq) '()))

    (define (tail-from operation same? object lseq)
      (tail-where operation (lambda (element) (same? object element)) lseq))

    (define (lseq-memq object lseq) (tail-from 'lseq-memq eq? object lseq))
    (define (lseq-memv object lseq) (tail-from 'lseq-memv eqv? object lseq))
    (define lseq-member
      (case-lambda
        ((object lseq) (lseq-member object lseq equal?))
        ((object lseq same?)
         (check-procedure 'lseq-member 3 same?)
         (tail-from 'lseq-member same? object lseq))))

    ;; A procedure of a procedure and some sequences. For the elements at each index it does `body`
    ;; with the `result` of the call, and that goes on by (next state). At the end it gives `ending`.
    (define-syntax walker
      (syntax-rules ()
        ((_ name (state initial) (result next) body ending)
         (case-lambda
           ((procedure lseq)
            (check-procedure 'name 1 procedure)
            (let loop ((rest lseq) (state initial))
              (if (more? 'name 2 rest)
                  (let-values ((result (procedure (car rest))))
                    (let ((next (lambda (state) (loop (advance rest) state)))) body))
                  ending)))
           ((procedure first . others)
            (check-procedure 'name 1 procedure)
            (name (lambda (elements) (apply procedure elements))
                  (zipped 'name 2 (cons first others))))))))

    (define lseq-for-each (walker lseq-for-each (ignored #f) (results next) (next #f) (if #f #f)))
    (define lseq-any (walker lseq-any (ignored #f) ((result) next) (or result (next #f)) #f))
    (define lseq-every
      (walker lseq-every (last #t) ((result) next) (and result (next result)) last))
    (define lseq-index
      (walker lseq-index (index 0) ((result) next) (if result index (next (+ index 1))) #f))))
