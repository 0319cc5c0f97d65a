;; The pretty printers of SRFI 166.
(define-library (srfi 166 pretty)
  (import (scheme base) (only (smelt private pretty) put-object with-labels)
          (smelt private show state) (only (srfi 166 color) as-cyan as-green as-magenta))
  (export pretty pretty-shared pretty-simply pretty-with-color)
  (begin
    ;; (decorate atom text) gives the formatter for an atom.
    (define (emit-pretty tree decorate state)
      (put-object tree (value-of state col) 0
                  (state-layout state (value-of state width)
                                (lambda (atom text) (run (decorate atom text) state))))
      (emit "\n" state))

    (define (plain atom text) text)

    (define (colored atom text)
      (cond ((or (string? atom) (char? atom)) (as-green text))
            ((number? atom) (as-cyan text))
            ((boolean? atom) (as-magenta text))
            (else text)))

    (define (pretty object) (formatter (state) (emit-pretty (with-labels object #f) plain state)))
    (define (pretty-simply object) (formatter (state) (emit-pretty object plain state)))
    (define (pretty-shared object)
      (formatter (state) (emit-pretty (with-labels object #t) plain state)))
    (define (pretty-with-color object)
      (formatter (state) (emit-pretty (with-labels object #f) colored state)))))
