;; Parses regular expressions, compiles them to backtracking closures, and searches a log.
;; arguments: 60
;; interpreted arguments: 7
;; peer: peers/twins/regular-expressions.c -O2
(import (scheme base) (scheme char) (scheme cxr) (scheme write) (scheme process-context))

(define (parse pattern)
  (define rest (string->list pattern))
  (define (next!) (let ((c (car rest))) (set! rest (cdr rest)) c))
  (define (skip? c) (and (pair? rest) (char=? (car rest) c) (next!)))
  (define (alternatives)
    (let ((first (sequence)))
      (if (skip? #\|) (list 'or first (alternatives)) first)))
  (define (sequence)
    (if (or (null? rest) (memv (car rest) '(#\| #\))))
        '(empty)
        (let ((first (repetition (atom))))
          (list 'then first (sequence)))))
  (define (repetition tree)
    (cond ((skip? #\*) `(many ,tree))
          ((skip? #\+) `(then ,tree (many ,tree)))
          ((skip? #\?) `(or ,tree (empty)))
          (else tree)))
  (define (ranges)
    (if (skip? #\])
        '()
        (let* ((low (next!)) (high (if (skip? #\-) (next!) low)))
          (cons (cons low high) (ranges)))))
  (define (within? ranges c)
    (and (pair? ranges) (or (char<=? (caar ranges) c (cdar ranges)) (within? (cdr ranges) c))))
  (define (literal c) `(one ,(lambda (other) (char=? other c))))
  (define (atom)
    (let ((c (next!)))
      (case c
        ((#\() (let ((tree (alternatives)))
                 (if (skip? #\)) tree (error "missing parenthesis" pattern))))
        ((#\[) (let* ((negated? (skip? #\^)) (set (ranges)))
                 `(one ,(lambda (c) (if (within? set c) (not negated?) negated?)))))
        ((#\.) `(one ,(lambda (c) #t)))
        ((#\^) '(start))
        ((#\$) '(end))
        ((#\\) (let ((c (next!)))
                 (case c
                   ((#\d) `(one ,char-numeric?))
                   ((#\s) `(one ,char-whitespace?))
                   ((#\w) `(one ,(lambda (c) (or (char-alphabetic? c) (char-numeric? c)))))
                   (else (literal c)))))
        (else (literal c)))))
  (alternatives))

;; A matcher takes a text and a position, and returns where the whole match ends, or #f.
(define (compile tree continue)
  (case (car tree)
    ((empty) continue)
    ((start) (lambda (text i) (and (= i 0) (continue text i))))
    ((end) (lambda (text i) (and (= i (string-length text)) (continue text i))))
    ((one) (let ((accept? (cadr tree)))
             (lambda (text i)
               (and (< i (string-length text))
                    (accept? (string-ref text i))
                    (continue text (+ i 1))))))
    ((then) (compile (cadr tree) (compile (caddr tree) continue)))
    ((or) (let ((first (compile (cadr tree) continue)) (second (compile (caddr tree) continue)))
            (lambda (text i) (or (first text i) (second text i)))))
    ((many) (letrec* ((again (lambda (text i) (or (once text i) (continue text i))))
                      (once (compile (cadr tree) again)))
              again))))

(define (all-matches matcher text)
  (let search ((i 0))
    (cond ((>= i (string-length text)) '())
          ((matcher text i)
           => (lambda (end) (cons (substring text i end) (search (max end (+ i 1))))))
          (else (search (+ i 1))))))

(define (log-line n)
  (define (pick . choices) (list-ref choices (modulo (quotient (* n n) 7) (length choices))))
  (define (field limit) (number->string (modulo (* n 7919) limit)))
  (string-append "10." (field 251) "." (field 241) "." (field 13)
                 " [2019-" (field 12) "-" (field 29)
                 "] \"" (pick "GET" "POST" "GET" "DELETE" "PUT") " /"
                 (pick "index.html" "images/logo.png" "api/v2/users?id=7" "style.css") "\" "
                 (pick "200" "200" "404" "200" "503" "301" "200") " " (field 65521) " "
                 (pick "-" "ann.lee@example.org" "connection timed out" "bob@mail.example.com")))

(define log-lines (do ((n 0 (+ n 1)) (lines '() (cons (log-line n) lines))) ((= n 2000) lines)))

(define (survey pattern rounds)
  (let ((matcher (compile (parse pattern) (lambda (text i) i))) (count 0) (longest ""))
    (do ((round 0 (+ round 1))) ((= round rounds))
      (for-each (lambda (line)
                  (for-each (lambda (match)
                              (set! count (+ count 1))
                              (when (> (string-length match) (string-length longest))
                                (set! longest match)))
                            (all-matches matcher line)))
                log-lines))
    (for-each display (list pattern ": " count " " longest "\n"))))

(for-each (lambda (pattern) (survey pattern (string->number (cadr (command-line)))))
          '("\\d+\\.\\d+\\.\\d+\\.\\d+"
            "[a-z.]+@\\w+(\\.\\w+)+"
            "\"(GET|POST) [^\"]*\\.(png|css)\""
            "^.*\\s[45]\\d\\d\\s.*(timed out|refused)$"
            "(\\w+/)+\\w+\\??"))
