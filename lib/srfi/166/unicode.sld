;; The part of SRFI 166 that knows how wide a text is on a terminal, and its case.
(define-library (srfi 166 unicode)
  (import (scheme base) (scheme case-lambda) (only (scheme char) string-downcase string-upcase)
          (only (smelt primitives) %char-double-width? %char-in-categories?)
          (smelt private checks) (smelt private ranges) (smelt private show ambiguous)
          (smelt private show state) (only (srfi 13) string-concatenate string-filter string-index)
          (only (srfi 166 base) each-in-list fn with))
  (export terminal-aware string-terminal-width string-terminal-width/wide substring-terminal-width
          substring-terminal-width/wide substring-terminal-preserve upcased downcased)
  (begin
    (define (final-byte? char) (char<=? #\@ char #\~))

    ;; The index after the control sequence that starts at `index`, or #f if none does.
    (define (after-sequence text index end)
      (and (char=? (string-ref text index) #\escape)
           (< (+ index 1) end)
           (char=? (string-ref text (+ index 1)) #\[)
           (let ((last (string-index text final-byte? (+ index 2) end))) (if last (+ last 1) end))))

    ;; A mask of the general categories Mn, Me and Cf.
    (define takes-no-room #x40000A0)

    (define (char-width char wide?)
      (cond ((char<? char #\xA1) (if (char=? char #\escape) 0 1))
            ((%char-in-categories? char takes-no-room) 0)
            ((or (%char-double-width? char) (and wide? (ambiguous-width? char))) 2)
            (else 1)))

    ;; Returns the first index at which the width so far exceeds `limit`, or else `end`, and the
    ;; width before it. The limit may be #f.
    (define (scan text start end limit wide?)
      (let loop ((index start) (total 0))
        (if (= index end)
            (values end total)
            (let* ((after (after-sequence text index end))
                   (next (if after total (+ total (char-width (string-ref text index) wide?)))))
              (if (and limit (> next limit))
                  (values index total)
                  (loop (or after (+ index 1)) next))))))

    (define (total-width text start end wide?)
      (let-values (((index total) (scan text start end #f wide?))) total))

    (define string-terminal-width
      (ranged-string string-terminal-width () text () (start end) (total-width text start end #f)))
    (define string-terminal-width/wide
      (ranged-string string-terminal-width/wide () text () (start end)
        (total-width text start end #t)))

    (define (part-by-width operation text from to wide?)
      (define (index-past position limit)
        (check-argument operation position exact-integer? "an exact integer" limit)
        (let-values (((index total) (scan text 0 (string-size operation 1 text) limit wide?)))
          index))
      (let ((start (index-past 2 from))) (substring text start (max start (index-past 3 to)))))

    (define (substring-terminal-width text from to)
      (part-by-width 'substring-terminal-width text from to #f))
    (define (substring-terminal-width/wide text from to)
      (part-by-width 'substring-terminal-width/wide text from to #t))

    ;; Applies `change` to each stretch between the control sequences.
    (define (map-visible change text)
      (let ((end (string-length text)))
        (string-concatenate
         (let loop ((start 0) (from 0))
           (let* ((escape (string-index text #\escape from))
                  (after (and escape (after-sequence text escape end))))
             (cond (after (cons (change (substring text start escape))
                                (cons (substring text escape after) (loop after after))))
                   (escape (loop start (+ escape 1)))
                   (else (list (change (substring text start end))))))))))

    (define (directional? char)
      (or (memv char '(#\x61C #\x200E #\x200F))
          (char<=? #\x202A char #\x202E)
          (char<=? #\x2066 char #\x2069)))

    (define (substring-terminal-preserve text)
      (string-size 'substring-terminal-preserve 1 text)
      (map-visible (lambda (part) (string-filter directional? part)) text))

    (define (terminal-aware . objects)
      (fn ((wide? ambiguous-is-wide?))
        (with ((string-width (if wide? string-terminal-width/wide string-terminal-width))
               (substring/width (if wide? substring-terminal-width/wide substring-terminal-width))
               (substring/preserve substring-terminal-preserve))
          (each-in-list objects))))

    (define (with-case change objects)
      (fn ((outer output))
        (with ((output (lambda (text) (outer (map-visible change text))))) (each-in-list objects))))

    (define (upcased . objects) (with-case string-upcase objects))
    (define (downcased . objects) (with-case string-downcase objects))))
