; Characters, strings, symbols, bytevectors and the equivalence predicates.
(define-library (smelt private text)
  (export
   eqv? equal?
   char? char->integer integer->char char=? char<? char>? char<=? char>=?
   char-ci=? char-ci<? char-ci>? char-ci<=? char-ci>=?
   char-alphabetic? char-numeric? char-whitespace? char-upper-case? char-lower-case?
   digit-value char-upcase char-downcase char-foldcase
   string? string make-string string-length string-ref string-set!
   substring string-copy string-copy! string-fill! string-append
   list->string string->list vector->string string->vector
   string=? string<? string>? string<=? string>=?
   string-ci=? string-ci<? string-ci>? string-ci<=? string-ci>=?
   string-upcase string-downcase string-foldcase
   symbol? symbol=? string->symbol symbol->string
   bytevector? bytevector make-bytevector bytevector-length bytevector-u8-ref bytevector-u8-set!
   bytevector-copy bytevector-copy! bytevector-append utf8->string string->utf8
   decoded-text replace-mode?)
  (import (smelt primitives) (smelt private syntax) (only (smelt private folding) chain)
          (only (smelt private ranges) check-range part-of))
  (begin
    (define-syntax comparison
      (syntax-rules ()
        ((_ compare check)
         (case-lambda
           ((left right) (compare left right))
           ((left right . rest) (chain compare check left right rest))))))

    ; A procedure whose last arguments are an optional start and end within `sequence`. It may have
    ; further clauses.
    (define-syntax ranged
      (syntax-rules ()
        ((_ (primitive argument ...) (length sequence) clause ...)
         (case-lambda
           ((argument ...) (primitive argument ... 0 (length sequence)))
           ((argument ... start) (primitive argument ... start (length sequence)))
           ((argument ... start end) (primitive argument ... start end))
           clause ...))))

    ; The range is SRFI 13's.
    (define-syntax case-mapping
      (syntax-rules ()
        ((_ operation convert)
         (case-lambda
           ((text) (convert text))
           ((text start) (convert (part-of operation 1 text 2 (list start))))
           ((text start end) (convert (part-of operation 1 text 2 (list start end))))))))

    (define char=? (comparison %char=? (char=? char? "a character")))
    (define char<? (comparison %char<? (char<? char? "a character")))
    (define char>? (comparison %char>? (char>? char? "a character")))
    (define char<=? (comparison %char<=? (char<=? char? "a character")))
    (define char>=? (comparison %char>=? (char>=? char? "a character")))
    (define char-ci=? (comparison %char-ci=? (char-ci=? char? "a character")))
    (define char-ci<? (comparison %char-ci<? (char-ci<? char? "a character")))
    (define char-ci>? (comparison %char-ci>? (char-ci>? char? "a character")))
    (define char-ci<=? (comparison %char-ci<=? (char-ci<=? char? "a character")))
    (define char-ci>=? (comparison %char-ci>=? (char-ci>=? char? "a character")))
    (define string=? (comparison %string=? (string=? string? "a string")))
    (define string<? (comparison %string<? (string<? string? "a string")))
    (define string>? (comparison %string>? (string>? string? "a string")))
    (define string<=? (comparison %string<=? (string<=? string? "a string")))
    (define string>=? (comparison %string>=? (string>=? string? "a string")))
    (define string-ci=? (comparison %string-ci=? (string-ci=? string? "a string")))
    (define string-ci<? (comparison %string-ci<? (string-ci<? string? "a string")))
    (define string-ci>? (comparison %string-ci>? (string-ci>? string? "a string")))
    (define string-ci<=? (comparison %string-ci<=? (string-ci<=? string? "a string")))
    (define string-ci>=? (comparison %string-ci>=? (string-ci>=? string? "a string")))
    (define symbol=? (comparison %symbol=? (symbol=? symbol? "a symbol")))

    (define make-string
      (case-lambda
        ((length) (%make-string length #\space))
        ((length fill) (%make-string length fill))))
    (define substring
      (case-lambda
        ((text start) (%substring text start (string-length text)))
        ((text start end) (%substring text start end))))

    (define string-copy (ranged (%string-copy text) (string-length text)))
    (define string-copy! (ranged (%string-copy! to at from) (string-length from)))
    (define string-fill! (ranged (%string-fill! text fill) (string-length text)))
    (define string->list (ranged (%string->list text) (string-length text)))
    (define string->vector (ranged (%string->vector text) (string-length text)))
    (define vector->string (ranged (%vector->string chars) (vector-length chars)))
    (define string-upcase (case-mapping 'string-upcase %string-upcase))
    (define string-downcase (case-mapping 'string-downcase %string-downcase))
    (define string->utf8 (ranged (%string->utf8 text) (string-length text)))

    (define make-bytevector
      (case-lambda
        ((length) (%make-bytevector length 0))
        ((length fill) (%make-bytevector length fill))))
    (define bytevector-copy (ranged (%bytevector-copy bytes) (bytevector-length bytes)))
    (define bytevector-copy! (ranged (%bytevector-copy! to at from) (bytevector-length from)))

    ; The mode says what becomes of text that an encoding cannot convert.
    (define (replace-mode? operation position mode)
      (cond ((eq? mode 'replace) #t)
            ((eq? mode 'raise) #f)
            (else (%fail-argument operation position "raise or replace" mode))))

    ; Some encodings give more characters than they have bytes, so one read may not take them all.
    (define (decoded-text operation bytes encoding replace?)
      (let ((port (open-input-bytevector bytes)))
        (%set-port-encoding! port encoding replace? operation)
        (let loop ((text (string)))
          (let ((piece (%read-string (%+ (bytevector-length bytes) 1) port)))
            (if (eof-object? piece) text (loop (string-append text piece)))))))

    (define (utf8->string-in-mode bytes start end mode)
      (unless (bytevector? bytes) (%fail-argument 'utf8->string 1 "a bytevector" bytes))
      (check-range 'utf8->string 2 start end (bytevector-length bytes))
      (if (replace-mode? 'utf8->string 4 mode)
          (decoded-text 'utf8->string (%bytevector-copy bytes start end) "UTF-8" #t)
          (%utf8->string bytes start end)))

    (define utf8->string
      (ranged (%utf8->string bytes) (bytevector-length bytes)
              ((bytes start end mode) (utf8->string-in-mode bytes start end mode))))))
