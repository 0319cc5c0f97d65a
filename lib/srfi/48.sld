;; SRFI 48, intermediate format strings.
(define-library (srfi 48)
  (import (scheme base) (only (scheme char) char-downcase)
          (only (scheme complex) imag-part real-part) (only (scheme inexact) finite?)
          (only (scheme write) display write write-shared)
          (only (smelt primitives) %fail-argument) (smelt private checks)
          (smelt private decimals) (only (smelt private pretty) pretty-print))
  (export format)
  (begin
    ;;; Numbers with a fixed number of decimals

    (define (padding width text char) (make-string (max 0 (- width (string-length text))) char))
    (define (pad-left width text) (string-append (padding width text #\space) text))

    ;; `magnitude` is exact and not negative.
    (define (with-decimals magnitude count)
      (let-values (((whole part) (fixed-digits magnitude count 10)))
        (string-append whole "." part)))

    ;; From 1e21 on, the exponent is kept.
    (define (fixed-real number count)
      (let* ((flonum (inexact number)) (text (number->string flonum)))
        (if (finite? flonum)
            (let ((magnitude (abs (shortest-decimal flonum))))
              (string-append (if (char=? (string-ref text 0) #\-) "-" "")
                             (if (< magnitude (expt 10 21))
                                 (with-decimals magnitude count)
                                 (with-exponent magnitude count))))
            text)))

    (define (with-exponent magnitude count)
      (let* ((exponent (- (string-length (number->string magnitude)) 1))
             (significand (/ magnitude (expt 10 exponent))))
        (if (= (round (* significand (expt 10 count))) (expt 10 (+ count 1)))
            (with-exponent (expt 10 (+ exponent 1)) count)
            (string-append (with-decimals significand count) "e" (number->string exponent)))))

    (define (fixed-text object count)
      (cond ((string? object) object)
            ((not count) (number->string object))
            ((real? object) (fixed-real object count))
            (else (let ((imaginary (fixed-real (imag-part object) count)))
                    (string-append (fixed-real (real-part object) count)
                                   (if (memv (string-ref imaginary 0) '(#\+ #\-)) "" "+")
                                   imaginary "i")))))

    ;;; Directives

    (define help
      "(format [port] template object ...), where port is an output port, #t or #f
Text is Unicode, and the letter of a directive may be in either case.
~a     the next object, as by display
~s     the next object, as by write
~w     the next object, as by write-shared
~y     the next object, laid out over several lines
~c     the next object, a character
~d     the next object, a number, in decimal
~x     the same in hexadecimal
~o     the same in octal
~b     the same in binary
~w,dF  the next object, a number or a string, at least w wide and with d decimals
~?     the next object as a template, for the list that follows it
~k     the same as ~?
~%     a newline
~n     a newline
~&     a newline, unless one has just been written
~t     a tab
~_     a space
~~     a tilde
~h     this text
")

    (define (printed print object)
      (let ((port (open-output-string)))
        (print object port)
        (get-output-string port)))

    (define (ends-line? text otherwise)
      (let ((size (string-length text)))
        (if (= size 0) otherwise (char=? (string-ref text (- size 1)) #\newline))))

    ;; The decimal number that starts at `index`, or #f, and the index after it.
    (define (read-count template index)
      (let loop ((index index) (count #f))
        (let ((digit (and (< index (string-length template))
                          (- (char->integer (string-ref template index)) (char->integer #\0)))))
          (if (and digit (<= 0 digit 9))
              (loop (+ index 1) (+ (* 10 (or count 0)) digit))
              (values count index)))))

    (define (char-at template index)
      (and (< index (string-length template)) (string-ref template index)))

    ;; The letter, the width and the decimals of the directive after a tilde, and its end.
    (define (read-directive template start)
      (let*-values (((width index) (read-count template start))
                    ((decimals index) (if (eqv? (char-at template index) #\,)
                                          (read-count template (+ index 1))
                                          (values #f index)))
                    ((letter) (char-at template index)))
        (values (and letter (char-downcase letter)) (or width 0) decimals (+ index 1))))

    (define (number-or-string? object) (or (number? object) (string? object)))

    ;; `fresh?` says whether the last character that was written is a newline, and the result says
    ;; so afterwards.
    (define (write-formatted port template objects fresh?)
      (define size (string-length template))
      (define (first-of objects)
        (if (pair? objects) (car objects) (error "format: too few arguments for" template)))

      (define (copy-text index objects fresh?)
        (cond ((= index size) fresh?)
              ((char=? (string-ref template index) #\~) (obey index objects fresh?))
              (else (write-char (string-ref template index) port)
                    (copy-text (+ index 1) objects
                               (char=? (string-ref template index) #\newline)))))

      (define (obey start objects fresh?)
        (define-values (letter width decimals end) (read-directive template (+ start 1)))
        (define (directive) (substring template start (min end size)))
        (define (checked valid? description objects)
          (if (valid? (first-of objects))
              (car objects)
              (error (string-append "format: " (directive) " needs " description ", got")
                     (car objects))))
        (define (emit text objects)
          (write-string text port)
          (copy-text end objects (ends-line? text fresh?)))
        (define (consume text) (emit text (cdr objects)))
        (define (print-object print)
          (let ((object (first-of objects)))
            ;; Only text that is displayed can end in a newline.
            (if (or (> width 0) (string? object) (char? object) (symbol? object))
                (let ((text (if (and (string? object) (eq? letter #\a))
                                object
                                (printed print object))))
                  (consume (if (> width 0) (string-append text (padding width text #\space)) text)))
                (begin (print object port) (copy-text end (cdr objects) #f)))))
        (define (print-number radix)
          (consume (pad-left width (number->string (checked number? "a number" objects) radix))))
        (case (and (or (not decimals) (eqv? letter #\f)) letter)
          ((#\a) (print-object display))
          ((#\s) (print-object write))
          ((#\w) (print-object write-shared))
          ((#\y) (consume (printed pretty-print (first-of objects))))
          ((#\c) (consume (string (checked char? "a character" objects))))
          ((#\d) (print-number 10))
          ((#\x) (print-number 16))
          ((#\o) (print-number 8))
          ((#\b) (print-number 2))
          ((#\f) (let ((object (checked number-or-string? "a number or a string" objects)))
                   (consume (pad-left width (fixed-text object decimals)))))
          ((#\? #\k) (let* ((inner (checked string? "a string" objects))
                            (arguments (checked list? "a list after its string" (cdr objects))))
                       (copy-text end (cddr objects)
                                  (write-formatted port inner arguments fresh?))))
          ((#\% #\n) (emit "\n" objects))
          ((#\&) (emit (if fresh? "" "\n") objects))
          ((#\t) (emit "\t" objects))
          ((#\_) (emit " " objects))
          ((#\~) (emit "~" objects))
          ((#\h) (emit help objects))
          (else (error (string-append "format: " (directive) " is not a directive, in") template))))

      (copy-text 0 objects fresh?))

    (define (format-to-string template objects)
      (let ((port (open-output-string)))
        (write-formatted port template objects #f)
        (get-output-string port)))

    (define (format destination . others)
      (cond ((string? destination) (format-to-string destination others))
            ((not (or (boolean? destination) (output-port? destination)))
             (%fail-argument 'format 1 "a string, an output port or a boolean" destination))
            ((null? others) (error "format: there is no template after" destination))
            (else
             (check-argument 'format 2 string? "a string" (car others))
             (if destination
                 (let ((port (if (boolean? destination) (current-output-port) destination)))
                   (write-formatted port (car others) (cdr others) #f)
                   (if #f #f))
                 (format-to-string (car others) (cdr others))))))))
