;; The representation of character sets, for SRFIs 13 and 14. A standard set starts with only a
;; predicate, and finds its tree of codes when something other than membership is asked of it.
(define-library (smelt private char-sets)
  (import (scheme base) (only (scheme char) char-lower-case? char-upper-case?)
          (only (smelt primitives) %char-in-categories? %fail-argument)
          (only (smelt private code-trees) property-tree tree-contains?))
  (export char-set-tree char-set? check-criterion in-char-set? property->char-set tree->char-set
          blank? cased? graphic? punctuation? symbolic? title-case?)
  (begin
    (define-record-type char-set (new-char-set %private-property tree) char-set?
      (%private-property char-set-property)
      (tree known-tree set-known-tree!))

    (define (tree->char-set tree) (new-char-set #f tree))
    (define (property->char-set property) (new-char-set property #f))

    (define (char-set-tree set)
      (unless (known-tree set) (set-known-tree! set (property-tree (char-set-property set))))
      (known-tree set))

    (define (in-char-set? set char)
      (let ((property (char-set-property set)))
        (if property (property char) (tree-contains? (known-tree set) (char->integer char)))))

    ;; What the string libraries take in place of a predicate.
    (define (check-criterion operation position criterion)
      (unless (or (char? criterion) (procedure? criterion) (char-set? criterion))
        (%fail-argument operation position "a character, a character set or a predicate"
                        criterion)))

    ;; Masks of Unicode's general categories.
    (define title-case-letters #x4)
    (define letters-marks-and-numbers #x7FF)
    (define punctuation #x3F800)
    (define symbols #x3C0000)
    (define spaces #x400000)

    (define (title-case? char) (%char-in-categories? char title-case-letters))
    (define (cased? char) (or (char-lower-case? char) (char-upper-case? char) (title-case? char)))
    (define (punctuation? char) (%char-in-categories? char punctuation))
    (define (symbolic? char) (%char-in-categories? char symbols))
    (define (blank? char) (or (char=? char #\tab) (%char-in-categories? char spaces)))
    (define (graphic? char)
      (%char-in-categories? char (+ letters-marks-and-numbers punctuation symbols)))))
