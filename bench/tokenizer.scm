;; A tokenizer for a C-like language, as thirteen states that tail-call one another. It counts the
;; tokens of each kind in a generated text, and allocates nothing per character.
;; arguments: 600
;; interpreted arguments: 60
;; peer: peers/twins/tokenizer.c -O2
(import (scheme base) (scheme write) (scheme process-context))

(define kind-names '#(name integer decimal string operator bracket comment line error))
(define-values (name integer decimal text operator bracket comment line mistake)
  (values 0 1 2 3 4 5 6 7 8))

(define (letter? c) (or (char<=? #\a c #\z) (char<=? #\A c #\Z) (char=? c #\_)))
(define (digit? c) (char<=? #\0 c #\9))
(define (hex-digit? c) (or (digit? c) (char<=? #\a c #\f) (char<=? #\A c #\F)))

;; Each state takes the position of the next character and that of the token's first.
(define (tokenize source counts lengths)
  (define end (string-length source))
  (define (peek i) (if (< i end) (string-ref source i) #\x0))
  (define (emit kind i from)
    (vector-set! counts kind (+ (vector-ref counts kind) 1))
    (vector-set! lengths kind (+ (vector-ref lengths kind) (- i from)))
    (between-tokens i))

  (define (between-tokens i)
    (when (< i end)
      (let ((c (string-ref source i)) (next (+ i 1)))
        (case c
          ((#\space #\tab) (between-tokens next))
          ((#\newline) (emit line next i))
          ((#\( #\) #\[ #\] #\{ #\}) (emit bracket next i))
          ((#\; #\, #\.) (emit operator next i))
          ((#\+ #\- #\* #\< #\> #\= #\! #\& #\|) (in-operator next i))
          ((#\/) (after-slash next i))
          ((#\") (in-string next i))
          ((#\0) (after-zero next i))
          (else (cond ((letter? c) (in-name next i))
                      ((digit? c) (in-integer next i))
                      (else (emit mistake next i))))))))
  (define (in-name i from)
    (let ((c (peek i)))
      (if (or (letter? c) (digit? c)) (in-name (+ i 1) from) (emit name i from))))
  (define (after-zero i from)
    (if (char=? (peek i) #\x) (in-hexadecimal (+ i 1) from) (in-integer i from)))
  (define (in-hexadecimal i from)
    (if (hex-digit? (peek i)) (in-hexadecimal (+ i 1) from) (emit integer i from)))
  (define (in-integer i from)
    (let ((c (peek i)))
      (cond ((digit? c) (in-integer (+ i 1) from))
            ((char=? c #\.) (in-fraction (+ i 1) from))
            (else (emit integer i from)))))
  (define (in-fraction i from)
    (let ((c (peek i)))
      (cond ((digit? c) (in-fraction (+ i 1) from))
            ((not (char=? c #\e)) (emit decimal i from))
            ((memv (peek (+ i 1)) '(#\+ #\-)) (in-exponent (+ i 2) from))
            (else (in-exponent (+ i 1) from)))))
  (define (in-exponent i from)
    (if (digit? (peek i)) (in-exponent (+ i 1) from) (emit decimal i from)))
  (define (in-string i from)
    (case (peek i)
      ((#\") (emit text (+ i 1) from))
      ((#\\) (in-string (+ i 2) from))
      ((#\newline #\x0) (emit mistake i from))
      (else (in-string (+ i 1) from))))
  (define (in-operator i from)
    (let ((c (peek i)))
      (if (or (char=? c #\=) (char=? c (string-ref source from)))
          (emit operator (+ i 1) from)
          (emit operator i from))))
  (define (after-slash i from)
    (case (peek i)
      ((#\/) (in-line-comment (+ i 1) from))
      ((#\*) (in-block-comment (+ i 1) from))
      (else (in-operator i from))))
  (define (in-line-comment i from)
    (case (peek i)
      ((#\newline #\x0) (emit comment i from))
      (else (in-line-comment (+ i 1) from))))
  (define (in-block-comment i from)
    (case (peek i)
      ((#\*) (after-star (+ i 1) from))
      ((#\x0) (emit mistake i from))
      (else (in-block-comment (+ i 1) from))))
  (define (after-star i from)
    (if (char=? (peek i) #\/) (emit comment (+ i 1) from) (in-block-comment i from)))

  (between-tokens 0))

(define lines
  '#("for (int index = 0; index < count; index++) {\n"
     "  total_weight += weights[index] * 1.5e-3;\n"
     "  if (flags & 0x7fA0 && name != NULL) return -1;\n"
     "  printf(\"%d items, \\\"%s\\\" among them\\n\", count, names[17]);\n"
     "  // Skip the entries that were deleted.\n"
     "  /* The ratio is a / b, ** rounded down **\n     as the manual says. */\n"
     "  ratio = (high_water - 273.15) / elapsed2;\n"
     "#include \"tables.h\"\n"
     "\twhile (cursor <= limit || !done) cursor = step(cursor, 4096);\n"
     "}\n"))

(define (generate-text count)
  (let ((port (open-output-string)))
    (do ((i 0 (+ i 1))
         (seed 1 (modulo (* seed 48271) 2147483647)))
        ((= i count) (get-output-string port))
      (write-string (vector-ref lines (modulo seed (vector-length lines))) port))))

(let ((source (generate-text 10000))
      (counts (make-vector (vector-length kind-names) 0))
      (lengths (make-vector (vector-length kind-names) 0)))
  (do ((rounds (string->number (cadr (command-line))) (- rounds 1))) ((= rounds 0))
    (tokenize source counts lengths))
  (vector-for-each (lambda (kind count total) (display (list kind count total)) (newline))
                   kind-names counts lengths))
