;; SRFI 115, regular expressions. They are translated and compiled in (smelt private regex ...).
(define-library (srfi 115)
  (import (scheme base) (scheme case-lambda) (only (smelt primitives) %fail-argument %fixnum?)
          (smelt private checks) (smelt private ranges) (smelt private regex compiled)
          (only (smelt private char-sets) char-set?)
          (only (smelt private regex classes) char-set-ranges)
          (only (smelt private regex translate) copy-sre)
          (only (srfi 13) string-concatenate-reverse))
  (export regexp regexp? rx regexp->sre char-set->sre valid-sre? regexp-matches regexp-matches?
          regexp-search regexp-fold regexp-extract regexp-split regexp-partition regexp-replace
          regexp-replace-all regexp-match? regexp-match-count regexp-match-submatch
          regexp-match-submatch-start regexp-match-submatch-end regexp-match->list)
  (begin
    (define (regexp sre) (->regexp 'regexp sre))

    (define-syntax rx
      (syntax-rules () ((_ sre ...) (regexp (quasiquote (: sre ...))))))

    (define (regexp->sre regexp)
      (copy-sre (regexp-source (->regexp 'regexp->sre regexp)) error))

    (define (char-set->sre set)
      (check-argument 'char-set->sre 1 char-set? "a character set" set)
      (cons '/ (map (lambda (range) (string (car range) (cdr range))) (char-set-ranges set))))

    (define (valid-sre? object)
      (or (regexp? object)
          (call/cc (lambda (return) (compile-sre object (lambda (reason part) (return #f))) #t))))

    ;;; Matches

    ;; `indices` has the start and end of each submatch, or #f twice.
    (define-record-type regexp-match (make-match %private-text names indices) regexp-match?
      (%private-text match-text)
      (names match-names)
      (indices indices-of))

    (define (match-start match) (vector-ref (indices-of match) 0))
    (define (match-end match) (vector-ref (indices-of match) 1))

    (define (checked-indices operation match)
      (check-argument operation 1 regexp-match? "a match" match)
      (indices-of match))

    (define (regexp-match-count match)
      (- (quotient (vector-length (checked-indices 'regexp-match-count match)) 2) 1))

    ;; Of several submatches with one name, this finds the first that took part, if any did.
    (define (place-of-name name names indices)
      (let loop ((names names) (place #f))
        (cond ((or (null? names) (and place (vector-ref indices place))) place)
              ((eq? (caar names) name) (loop (cdr names) (* 2 (cdar names))))
              (else (loop (cdr names) place)))))

    ;; Where a submatch's start is among the indices. `position` is that of `field`.
    (define (place-of operation position match field)
      (let ((indices (checked-indices operation match)))
        (or (if (%fixnum? field)
                (and (<= 0 field) (< field (quotient (vector-length indices) 2)) (* 2 field))
                (place-of-name field (match-names match) indices))
            (%fail-argument operation position "the number or name of a submatch" field))))

    (define (submatch-at match place)
      (let ((start (vector-ref (indices-of match) place)))
        (and start
             (substring (match-text match) start (vector-ref (indices-of match) (+ place 1))))))

    (define (regexp-match-submatch match field)
      (submatch-at match (place-of 'regexp-match-submatch 2 match field)))

    (define (regexp-match-submatch-start match field)
      (let ((place (place-of 'regexp-match-submatch-start 2 match field)))
        (vector-ref (indices-of match) place)))

    (define (regexp-match-submatch-end match field)
      (let ((place (place-of 'regexp-match-submatch-end 2 match field)))
        (vector-ref (indices-of match) (+ place 1))))

    (define (regexp-match->list match)
      (do ((place (- (vector-length (checked-indices 'regexp-match->list match)) 2) (- place 2))
           (submatches '() (cons (submatch-at match place) submatches)))
          ((< place 0) submatches)))

    ;;; Searching

    (define (first-match operation whole? sre text start end)
      (let* ((regexp (->regexp operation sre))
             (indices (match-indices operation regexp whole? (subject-for regexp text start end)
                                     start end start #f)))
        (and indices (make-match text (regexp-names regexp) indices))))

    (define regexp-matches
      (ranged-string regexp-matches (sre) text () (start end)
        (first-match 'regexp-matches #t sre text start end)))
    (define regexp-matches?
      (ranged-string regexp-matches? (sre) text () (start end)
        (and (first-match 'regexp-matches? #t sre text start end) #t)))
    (define regexp-search
      (ranged-string regexp-search (sre) text () (start end)
        (first-match 'regexp-search #f sre text start end)))

    ;; A procedure that gives the match after another, or the first match for #f.
    (define (match-finder operation sre text start end)
      (let* ((regexp (->regexp operation sre)) (subject (subject-for regexp text start end)))
        (lambda (previous)
          (let* ((from (if previous (match-end previous) start))
                 (indices (match-indices operation regexp #f subject start end from
                                         (and previous (= from (match-start previous))))))
            (and indices (make-match text (regexp-names regexp) indices))))))

    (define (keep-result from match text result) result)

    (define regexp-fold
      (case-lambda
        ((sre step seed text) (regexp-fold sre step seed text keep-result))
        ((sre step seed text finish . range)
         (check-procedure 'regexp-fold 2 step)
         (check-procedure 'regexp-fold 5 finish)
         (let*-values (((start end) (range-of 'regexp-fold 6 range
                                              (string-size 'regexp-fold 4 text)))
                       ((next) (match-finder 'regexp-fold sre text start end)))
           (let loop ((from start) (match (next #f)) (result seed))
             (if match
                 (let ((result (step from match text result)))
                   (loop (match-end match) (next match) result))
                 (finish from #f text result)))))))

    ;; The parts into which the matches that are not empty divide the range: the gaps, the matches
    ;; or both. A partition has no empty gap after its last match.
    (define (parts operation gaps? matches? sre text start end)
      (let ((next (match-finder operation sre text start end)))
        (let loop ((from start) (match (next #f)))
          (cond ((not match)
                 (if (and gaps? (not (and matches? (= from end) (> from start))))
                     (list (substring text from end))
                     '()))
                ((= (match-start match) (match-end match)) (loop from (next match)))
                ((and gaps? matches?)
                 (cons (substring text from (match-start match))
                       (cons (submatch-at match 0) (loop (match-end match) (next match)))))
                (else (cons (if gaps?
                                (substring text from (match-start match))
                                (submatch-at match 0))
                            (loop (match-end match) (next match))))))))

    (define regexp-extract
      (ranged-string regexp-extract (sre) text () (start end)
        (parts 'regexp-extract #f #t sre text start end)))
    (define regexp-split
      (ranged-string regexp-split (sre) text () (start end)
        (parts 'regexp-split #t #f sre text start end)))
    (define regexp-partition
      (ranged-string regexp-partition (sre) text () (start end)
        (parts 'regexp-partition #t #t sre text start end)))

    ;;; Replacing

    ;; Adds strings to the front of `pieces`, which is in reverse order.
    (define (add-substitute operation substitute match start end pieces)
      (let add ((substitute substitute) (pieces pieces))
        (cond ((string? substitute) (cons substitute pieces))
              ((eq? substitute 'pre)
               (cons (substring (match-text match) start (match-start match)) pieces))
              ((eq? substitute 'post)
               (cons (substring (match-text match) (match-end match) end) pieces))
              ((or (symbol? substitute) (exact-integer? substitute))
               (cons (or (submatch-at match (place-of operation 3 match substitute)) "") pieces))
              ((procedure? substitute)
               (let ((result (substitute match)))
                 (check-argument operation 3 string? "a procedure that returns a string" result)
                 (cons result pieces)))
              ((list? substitute)
               (do ((rest substitute (cdr rest)) (pieces pieces (add (car rest) pieces)))
                   ((null? rest) pieces)))
              (else (%fail-argument operation 3 "a string, a submatch, a procedure or a list"
                                    substitute)))))

    ;; Replaces the match after the first `count`, or every match if that is #f.
    (define (replace operation sre text substitute start end count)
      (let* ((size (string-size operation 2 text)) (end (or end size)))
        (check-range operation 4 start end size)
        (let ((next (match-finder operation sre text start end)))
          (let loop ((from start) (match (next #f)) (count count) (pieces '()))
            (cond ((not match) (string-concatenate-reverse pieces (substring text from end)))
                  ((and count (> count 0)) (loop from (next match) (- count 1) pieces))
                  (else (let ((pieces (add-substitute
                                       operation substitute match start end
                                       (cons (substring text from (match-start match)) pieces))))
                          (loop (match-end match) (and (not count) (next match)) #f pieces))))))))

    (define regexp-replace
      (case-lambda
        ((sre text substitute) (regexp-replace sre text substitute 0 #f 0))
        ((sre text substitute start) (regexp-replace sre text substitute start #f 0))
        ((sre text substitute start end) (regexp-replace sre text substitute start end 0))
        ((sre text substitute start end count)
         (check-count 'regexp-replace 6 count)
         (replace 'regexp-replace sre text substitute start end count))))

    (define regexp-replace-all
      (case-lambda
        ((sre text substitute) (regexp-replace-all sre text substitute 0 #f))
        ((sre text substitute start) (regexp-replace-all sre text substitute start #f))
        ((sre text substitute start end)
         (replace 'regexp-replace-all sre text substitute start end #f))))))
