;; Compiled regular expressions, and how they are run.
(define-library (smelt private regex compiled)
  (import (scheme base)
          (only (smelt primitives) %hash %pattern-compile %pattern-match %pattern-must-be-wide?
                %pattern-names)
          (smelt private regex translate))
  (export ->regexp compile-sre match-indices regexp-names regexp-source regexp? subject-for)
  (begin
    ;; There are four patterns: for narrow and for wide strings, and for a search and a whole match.
    ;; Each is compiled when it is first needed. `narrow?` is false if PCRE2's 8-bit library cannot
    ;; hold the expression, because it names a character beyond Latin-1 or is very large.
    (define-record-type regexp (make-regexp %private-source names narrow? patterns) regexp?
      (%private-source regexp-source)
      (names regexp-names)
      (narrow? regexp-narrow?)
      (patterns regexp-patterns))

    (define (slot wide? whole?) (+ (if wide? 2 0) (if whole? 1 0)))

    (define (complainer operation)
      (lambda (reason part) (error (string-append (symbol->string operation) ": " reason) part)))

    (define (pcre-form? sre)
      (and (pair? sre) (eq? (car sre) 'pcre) (= (length sre) 2) (string? (cadr sre))))

    ;; Returns what `%pattern-compile` does, and the names of the submatches.
    (define (compile-pattern source wide? whole? reject)
      (if (pcre-form? source)
          (let ((pattern (%pattern-compile (cadr source) wide? whole?)))
            (values pattern
                    (map (lambda (entry) (cons (string->symbol (car entry)) (cdr entry)))
                         (if (pair? pattern) '() (%pattern-names pattern)))))
          (let-values (((text names) (sre->pattern source wide? reject)))
            (values (%pattern-compile text wide? whole?) names))))

    ;; The index of a mistake is of use only in text that the program wrote.
    (define (reject-pattern source mistake reject)
      (if (pcre-form? source)
          (reject (string-append (car mistake) ", at index " (number->string (cdr mistake)) " of")
                  (cadr source))
          (reject (string-append (car mistake) ", in") source)))

    (define (compile-sre sre reject)
      (let ((source (copy-sre sre reject)))
        (let attempt ((wide? #f))
          (let-values (((pattern names) (compile-pattern source wide? #f reject)))
            (cond ((not (pair? pattern))
                   (let ((patterns (make-vector 4 #f)))
                     (vector-set! patterns (slot wide? #f) pattern)
                     (make-regexp source names (not wide?) patterns)))
                  (wide? (reject-pattern source pattern reject))
                  (else (attempt #t)))))))

    ;; Programs often pass an SRE in a loop, so the latest ones are kept, newest first in each
    ;; bucket.
    (define bucket-count 64)
    (define bucket-size 4)
    (define recent (make-vector bucket-count '()))

    (define (recall-or-compile operation sre)
      (let* ((index (modulo (%hash sre) bucket-count)) (bucket (vector-ref recent index)))
        (let search ((rest bucket))
          (cond ((null? rest)
                 (let ((regexp (compile-sre sre (complainer operation))))
                   (vector-set! recent index
                                (cons regexp (if (< (length bucket) bucket-size)
                                                 bucket
                                                 (reverse (cdr (reverse bucket))))))
                   regexp))
                ((equal? sre (regexp-source (car rest))) (car rest))
                (else (search (cdr rest)))))))

    (define (->regexp operation object)
      (if (regexp? object) object (recall-or-compile operation object)))

    (define (add-pattern! operation regexp wide? whole?)
      (let*-values (((source) (regexp-source regexp))
                    ((pattern names) (compile-pattern source wide? whole? (complainer operation))))
        (when (pair? pattern) (reject-pattern source pattern (complainer operation)))
        (vector-set! (regexp-patterns regexp) (slot wide? whole?) pattern)
        pattern))

    ;; A string that the regular expression can run on, and that agrees with `text` in the range.
    (define (subject-for regexp text start end)
      (if (or (regexp-narrow? regexp) (%pattern-must-be-wide? text))
          text
          (let ((copy (make-string (+ end 1) #\x100)))
            (string-copy! copy start text start end)
            copy)))

    ;; The vector that `%pattern-match` gives, or #f. The subject comes from `subject-for`.
    (define (match-indices operation regexp whole? subject start end from must-advance?)
      (let* ((wide? (%pattern-must-be-wide? subject))
             (pattern (or (vector-ref (regexp-patterns regexp) (slot wide? whole?))
                          (add-pattern! operation regexp wide? whole?)))
             (outcome (%pattern-match pattern subject start end from must-advance?)))
        (if (string? outcome)
            ((complainer operation) (string-append "too much backtracking (" outcome ") in")
                                    (regexp-source regexp))
            outcome)))))
