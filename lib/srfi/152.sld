;; SRFI 152, the reduced string library. Most of it is R7RS and SRFIs 13 and 130.
(define-library (srfi 152)
  (import (scheme base) (scheme case-lambda)
          (only (scheme char) string-ci<=? string-ci<? string-ci=? string-ci>=? string-ci>?)
          (only (smelt primitives) %fail-argument) (smelt private ranges)
          (only (smelt private char-sets) check-criterion)
          (only (srfi 13) reverse-list->string string-any string-concatenate
                string-concatenate-reverse string-contains string-count string-drop
                string-drop-right string-every string-filter string-fold string-fold-right
                string-index string-index-right string-join string-null? string-pad
                string-pad-right string-prefix-length string-prefix? string-replace string-skip
                string-skip-right string-suffix-length string-suffix? string-tabulate string-take
                string-take-right string-trim string-trim-both string-trim-right string-unfold
                string-unfold-right)
          (only (srfi 130) string-contains-right string-remove string-replicate string-split))
  (export string? string-null? string-every string-any
          make-string string string-tabulate string-unfold string-unfold-right
          string->vector string->list vector->string list->string reverse-list->string
          string-length string-ref substring string-copy string-take string-drop string-take-right
          string-drop-right string-pad string-pad-right string-trim string-trim-right
          string-trim-both string-replace
          string=? string<? string>? string<=? string>=?
          string-ci=? string-ci<? string-ci>? string-ci<=? string-ci>=?
          string-prefix-length string-suffix-length string-prefix? string-suffix?
          string-index string-index-right string-skip string-skip-right string-contains
          string-contains-right string-take-while string-take-while-right string-drop-while
          string-drop-while-right string-span string-break
          string-append string-concatenate string-concatenate-reverse string-join
          string-fold string-fold-right string-map string-for-each string-count string-filter
          string-remove string-replicate string-segment string-split
          read-string write-string string-set! string-fill! string-copy!)
  (begin
    (define (end-of-prefix operation text criterion start end)
      (check-criterion operation 2 criterion)
      (or (string-skip text criterion start end) end))

    (define (start-of-suffix operation text criterion start end)
      (check-criterion operation 2 criterion)
      (let ((last (string-skip-right text criterion start end))) (if last (+ last 1) start)))

    (define string-take-while
      (ranged-string string-take-while () text (criterion) (start end)
        (substring text start (end-of-prefix 'string-take-while text criterion start end))))
    (define string-drop-while
      (ranged-string string-drop-while () text (criterion) (start end)
        (substring text (end-of-prefix 'string-drop-while text criterion start end) end)))
    (define string-take-while-right
      (ranged-string string-take-while-right () text (criterion) (start end)
        (substring text (start-of-suffix 'string-take-while-right text criterion start end) end)))
    (define string-drop-while-right
      (ranged-string string-drop-while-right () text (criterion) (start end)
        (substring text start (start-of-suffix 'string-drop-while-right text criterion start end))))

    (define (halves text start middle end)
      (values (substring text start middle) (substring text middle end)))

    (define string-span
      (ranged-string string-span () text (criterion) (start end)
        (halves text start (end-of-prefix 'string-span text criterion start end) end)))
    (define string-break
      (ranged-string string-break () text (criterion) (start end)
        (check-criterion 'string-break 2 criterion)
        (halves text start (or (string-index text criterion start end) end) end)))

    (define (string-segment text length)
      (let ((size (string-size 'string-segment 1 text)))
        (unless (and (exact-integer? length) (> length 0))
          (%fail-argument 'string-segment 2 "a positive exact integer" length))
        (let loop ((start 0))
          (if (< start size)
              (cons (substring text start (min size (+ start length))) (loop (+ start length)))
              '()))))))
