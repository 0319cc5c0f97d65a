;; The text of numbers, for SRFI 166.
(define-library (smelt private show numbers)
  (import (scheme base) (only (scheme complex) imag-part real-part) (only (scheme inexact) finite?)
          (smelt private decimals) (only (srfi 13) string-concatenate string-index))
  (export exact-value make-style number-text readable-text style-decimal-separator style-precision)
  (begin
    ;; The separators are strings. The fields after them may be #f.
    (define-record-type style
      (make-style radix comma-separator decimal-separator precision sign-rule comma-rule alignment)
      style?
      (radix style-radix)
      (comma-separator style-comma-separator)
      (decimal-separator style-decimal-separator)
      (precision style-precision)
      (sign-rule style-sign-rule)
      (comma-rule style-comma-rule)
      (alignment style-alignment))

    (define (exact-value number radix)
      (cond ((exact? number) number)
            ((= radix 10) (shortest-decimal number))
            (else (exact number))))

    (define (with-commas digits style)
      (let loop ((end (string-length digits)) (rule (style-comma-rule style)) (parts '()))
        (let ((size (if (pair? rule) (car rule) rule)))
          (cond ((and size (> end size))
                 (loop (- end size) (if (and (pair? rule) (pair? (cdr rule))) (cdr rule) rule)
                       (cons (style-comma-separator style)
                             (cons (substring digits (- end size) end) parts))))
                ((null? parts) digits)
                (else (string-concatenate (cons (substring digits 0 end) parts)))))))

    ;; The fewest digits after the point that tell the flonum from its neighbours.
    (define (digits-needed flonum radix)
      (do ((value (exact flonum)) (count 1 (+ count 1)) (scale radix (* scale radix)))
          ((= flonum (inexact (/ (round (* value scale)) scale))) count)))

    ;; Returns the digits of the whole part, and all that follows them.
    (define (unsigned-parts magnitude style)
      (define radix (style-radix style))
      (define point (style-decimal-separator style))
      (define (fixed count)
        (let-values (((whole part) (fixed-digits (exact-value magnitude radix) count radix)))
          (values whole (if (= count 0) "" (string-append point part)))))
      (cond ((style-precision style) => fixed)
            ((exact-integer? magnitude) (values (number->string magnitude radix) ""))
            ((exact? magnitude)
             (values (number->string (numerator magnitude) radix)
                     (string-append "/" (with-commas (number->string (denominator magnitude) radix)
                                                     style))))
            ((= radix 10)
             (let* ((text (number->string magnitude))
                    (dot (string-index text #\.))
                    (end (or dot (string-index text #\e))))
               (values (substring text 0 end)
                       (if dot
                           (string-append point (string-copy text (+ dot 1)))
                           (string-copy text end)))))
            (else (fixed (digits-needed magnitude radix)))))

    (define (real-text number sign-rule alignment style)
      (if (finite? number)
          (let*-values (((minus?) (or (negative? number) (eqv? number -0.0)))
                        ((whole rest) (unsigned-parts (abs number) style))
                        ((front)
                         (string-append (cond (minus? (if (pair? sign-rule) (car sign-rule) "-"))
                                              ((eq? sign-rule #t) "+")
                                              (else ""))
                                        (with-commas whole style))))
            (string-append
             (if alignment (make-string (max 0 (- alignment 1 (string-length front))) #\space) "")
             front rest (if (and minus? (pair? sign-rule)) (cdr sign-rule) "")))
          (number->string number)))

    (define (number-text number style)
      (let ((real (real-text (real-part number) (style-sign-rule style) (style-alignment style)
                             style)))
        (if (real? number)
            real
            (string-append real (real-text (imag-part number) #t #f style) "i"))))

    ;; As much of the radix and the precision as `read` can take back.
    (define (readable-text number radix precision)
      (let ((prefix (case radix ((2) "#b") ((8) "#o") ((16) "#x") (else #f))))
        (cond ((and prefix (exact? number)) (string-append prefix (number->string number radix)))
              ((and precision (= radix 10))
               (number-text number (make-style 10 "" "." precision #f #f #f)))
              (else (number->string number)))))))
