;; Classes: the parts of a pattern that match one character, and their text in PCRE2's syntax.
;;
;; A class is a SRFI 14 set wherever it can be, since the algebra of those is exact and their text
;; is quick to match. A pattern for Latin-1 strings needs nothing else. Beyond Latin-1, listing the
;; letters or their other cases would mean scanning all of Unicode, so PCRE2's own tables are used,
;; through a `bracket`. What one bracket cannot say is a string, which is the finished text.
(define-library (smelt private regex classes)
  (import (scheme base) (scheme char) (srfi 14)
          (only (smelt private char-sets) char-set-tree)
          (only (smelt private code-trees) first-code-from)
          (only (srfi 13) string-concatenate))
  (export caseless-class char-set-ranges class->pattern class-complement class-intersection
          class-union escaped-char latin-1 property-class with-other-cases)
  (begin
    (define-record-type bracket (make-bracket set properties caseless? negated?) bracket?
      (set bracket-set)
      (properties bracket-properties)
      (caseless? bracket-caseless?)
      (negated? bracket-negated?))

    (define latin-1 (ucs-range->char-set 0 #x100))

    ;; `properties` is text such as "\\p{Nd}".
    (define (property-class properties) (make-bracket char-set:empty properties #f #f))
    (define (caseless-class set) (make-bracket set "" #t #f))

    ;; The set with the other cases, within `universe`, of its members in `sources`. The universe is
    ;; at most Latin-1, where only the micro sign is neither a folded case nor the upper case of
    ;; one.
    (define (with-other-cases set sources universe)
      (char-set-fold
       (lambda (char set)
         (let loop ((others (list (char-foldcase char) (char-upcase (char-foldcase char)) #\xB5))
                    (set set))
           (cond ((null? others) set)
                 ((and (char-ci=? char (car others)) (char-set-contains? universe (car others)))
                  (loop (cdr others) (char-set-adjoin set (car others))))
                 (else (loop (cdr others) set)))))
       set
       (char-set-intersection set sources)))

    ;;; Text

    ;; A list with a pair of the first and last character of each run in the set.
    (define (char-set-ranges set)
      (let ((inside (char-set-tree set)) (outside (char-set-tree (char-set-complement set))))
        (let loop ((first (first-code-from inside 0)))
          (if first
              (let* ((after (or (first-code-from outside first) #x110000))
                     (last (if (= after #xE000) #xD7FF (- after 1))))
                (cons (cons (integer->char first) (integer->char last))
                      (loop (first-code-from inside after))))
              '()))))

    ;; Only letters and digits are written as they are, so no character is ever taken for syntax.
    (define (escaped-char char)
      (if (or (char<=? #\a char #\z) (char<=? #\A char #\Z) (char<=? #\0 char #\9))
          (string char)
          (string-append "\\x{" (number->string (char->integer char) 16) "}")))

    (define (range->pattern range)
      (if (char=? (car range) (cdr range))
          (escaped-char (car range))
          (string-append (escaped-char (car range)) "-" (escaped-char (cdr range)))))

    (define (set->items set) (string-concatenate (map range->pattern (char-set-ranges set))))

    ;; PCRE2 is quickest on a class that leaves out one character if it is written so.
    (define (set->pattern set universe)
      (let* ((set (char-set-intersection set universe))
             (others (char-set-difference universe set)))
        (cond ((= (char-set-size set) 0) "[^\\s\\S]")
              ((= (char-set-size set) 1) (set->items set))
              ((= (char-set-size others) 0) ".")
              ((< (char-set-size others) (char-set-size set))
               (string-append "[^" (set->items others) "]"))
              (else (string-append "[" (set->items set) "]")))))

    ;; `universe` has the characters that a subject can hold.
    (define (class->pattern class universe)
      (cond ((string? class) class)
            ((char-set? class) (set->pattern class universe))
            (else (let ((text (string-append (if (bracket-negated? class) "[^" "[")
                                             (set->items (bracket-set class))
                                             (bracket-properties class) "]")))
                    (if (bracket-caseless? class) (string-append "(?i:" text ")") text)))))

    ;;; Algebra

    (define (text-of class) (class->pattern class char-set:full))

    (define (as-bracket class) (if (char-set? class) (make-bracket class "" #f #f) class))
    (define (open-bracket? class) (and (bracket? class) (not (bracket-negated? class))))

    ;; The alternatives are atomic, lest a character that is in both be tried twice.
    (define (class-union left right)
      (let ((one (as-bracket left)) (other (as-bracket right)))
        (cond ((eq? left char-set:empty) right)
              ((and (char-set? left) (char-set? right)) (char-set-union left right))
              ((and (open-bracket? one) (open-bracket? other)
                    (eq? (bracket-caseless? one) (bracket-caseless? other)))
               (make-bracket (char-set-union (bracket-set one) (bracket-set other))
                             (string-append (bracket-properties one) (bracket-properties other))
                             (bracket-caseless? one) #f))
              (else (string-append "(?>" (text-of left) "|" (text-of right) ")")))))

    (define (class-intersection left right)
      (cond ((eq? left char-set:full) right)
            ((eq? right char-set:full) left)
            ((and (char-set? left) (char-set? right)) (char-set-intersection left right))
            (else (string-append "(?:(?=" (text-of left) ")" (text-of right) ")"))))

    (define (class-complement class)
      (cond ((char-set? class) (char-set-complement class))
            ((string? class) (string-append "(?:(?!" class ").)"))
            (else (make-bracket (bracket-set class) (bracket-properties class)
                                (bracket-caseless? class) (not (bracket-negated? class))))))))
