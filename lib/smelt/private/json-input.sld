;; Where the items of a JSON text come from: a port, or a generator of characters. The parser is
;; src/runtime/formats/json_reader.c, which reads only ports, so a generator's characters are fed to
;; a string port as the parser needs them.
(define-library (smelt private json-input)
  (import (scheme base) (only (srfi 4) s64vector s64vector-ref) (smelt private checks)
          (only (smelt primitives) %fail-argument %feed-port! %read-json-item))
  (export json-nesting-depth-limit json-number-of-character-limit
          open-source start-text read-item
          top-value first-element next-element first-key next-key member-value
          record-start record-end broken-record unframed in-lines in-sequence)
  (begin
    ;; What the parser is to expect, and how the input is divided, as in src/runtime/formats/json.h.
    (define top-value 0)
    (define first-element 1)
    (define next-element 2)
    (define first-key 3)
    (define next-key 4)
    (define member-value 5)
    (define record-start 6)
    (define record-end 7)
    (define broken-record 8)

    (define unframed 0)
    (define in-lines 1)
    (define in-sequence 2)

    ;;; Limits

    (define (limit? object) (and (real? object) (>= object 0)))

    (define (checked-limit name limit)
      (check-argument name 1 limit? "a real number that is not negative" limit)
      limit)

    (define json-nesting-depth-limit
      (make-parameter +inf.0 (lambda (limit) (checked-limit 'json-nesting-depth-limit limit))))

    (define json-number-of-character-limit
      (make-parameter +inf.0
                      (lambda (limit) (checked-limit 'json-number-of-character-limit limit))))

    (define (whole-limit limit none) (if (< limit 1e18) (exact (floor limit)) none))

    ;; The settings for reading one text, with the limits that hold now.
    (define (start-text framing symbols?)
      (s64vector (whole-limit (json-nesting-depth-limit) #xFFFFFFFF)
                 (whole-limit (json-number-of-character-limit) -1)
                 framing
                 (if symbols? 1 0)))

    (define (characters-left settings) (s64vector-ref settings 1))
    (define (framing-of settings) (s64vector-ref settings 2))

    ;;; Sources

    ;; A source is a port, or else this. `ahead` is what the generator gave last, if that has yet to
    ;; be fed to the port, or #f. `delimiter` is the character that ended a number or a word, if it
    ;; has been fed and is the next token.
    (define-record-type feeder (make-feeder generator port ahead delimiter) #f
      (generator feeder-generator)
      (port feeder-port)
      (ahead feeder-ahead set-feeder-ahead!)
      (delimiter feeder-delimiter set-feeder-delimiter!))

    (define (open-source operation position input)
      (cond ((input-port? input) input)
            ((procedure? input) (make-feeder input (open-input-string "") #f #f))
            (else (%fail-argument operation position "an input port or a generator" input))))

    (define (read-item source expectation depth settings)
      (%read-json-item (if (port? source) source (fed-port source expectation settings))
                       expectation depth settings))

    (define (peek feeder)
      (unless (feeder-ahead feeder)
        (let ((next ((feeder-generator feeder))))
          (unless (or (char? next) (eof-object? next))
            (error "json-read: the generator must give characters, got" next))
          (set-feeder-ahead! feeder next)))
      (feeder-ahead feeder))

    (define (space? char) (memv char '(#\space #\newline #\return #\tab #\xFEFF)))
    (define (punctuation? char) (memv char '(#\[ #\] #\{ #\} #\, #\:)))

    ;; Gives the port all that the parser will look at, and takes no more from the generator, which
    ;; a later call may go on with. One character past the limit is enough to be refused.
    (define (fed-port feeder expectation settings)
      (let ((text (open-output-string))
            (room (if (negative? (characters-left settings)) -1 (+ (characters-left settings) 1))))
        ;; Takes the next character and returns it, if there is room and it satisfies the test.
        (define (take-if test)
          (and (not (zero? room))
               (let ((char (peek feeder)))
                 (and (char? char)
                      (test char)
                      (begin (write-char char text)
                             (set-feeder-ahead! feeder #f)
                             (set! room (- room 1))
                             char)))))
        (define (take-while test) (when (take-if test) (take-while test)))
        (define (take-string)
          (case (take-if char?)
            ((#f #\") #f)
            ((#\\) (take-if char?) (take-string))
            (else (take-string))))
        (define (take-new-token)
          (take-while space?)
          (let ((first (take-if char?)))
            (cond ((eqv? first #\") (take-string))
                  ((not (punctuation? first))
                   (take-while (lambda (char) (not (or (space? char) (punctuation? char)))))
                   (let ((next (take-if char?)))
                     (set-feeder-delimiter! feeder (and (punctuation? next) next)))))
            first))
        (define (take-token)
          (let ((delimiter (feeder-delimiter feeder)))
            (set-feeder-delimiter! feeder #f)
            (or delimiter (take-new-token))))
        ;; A whole record is fed at its start, with the white space before it and its line end.
        (define (take-record)
          (define (inside? char)
            (not (memv char (if (= (framing-of settings) in-lines)
                                '(#\newline #\return)
                                '(#\x1E)))))
          (let ((full room))
            (set! room -1)
            (take-while space?)
            (take-if char?)
            (set! room full))
          (take-while inside?)
          (let drop ()
            (when (and (char? (peek feeder)) (inside? (peek feeder)))
              (set-feeder-ahead! feeder #f)
              (drop)))
          (set! room 1)
          (take-if space?))
        (cond ((= expectation record-start) (take-record))
              ((= (framing-of settings) unframed)
               (when (memv (take-token) '(#\, #\:)) (take-token))))
        (%feed-port! (feeder-port feeder) (get-output-string text))
        (feeder-port feeder)))))
