;; Counts a web server's requests by day and path, and writes the totals as CSV or JSON.
(import (scheme base) (scheme file) (scheme process-context) (srfi 19) (srfi 69) (srfi 132)
        (srfi 180) (smelt csv) (smelt options) (smelt regex))

(define (time-zone name) (guard (problem (else #f)) (current-date name) name))

(define-options
  (program "Counts the requests in a log, by day and path." 'name "log-analyser")
  (option format "How to write the totals." 'short #\f 'type '(csv json) 'default 'csv)
  (option zone "The time zone of the days." 'short #\z 'type time-zone 'default "UTC")
  (option prefix "Count only the paths that start with this." 'default "")
  (operand file "A log in the Common Log Format."))

;; 192.0.2.7 - - [30/Mar/2024:22:15:01 +0000] "GET /search?for=tea HTTP/1.1" 200 512
(define request
  (rx bos (+ (~ "[")) "[" (-> time (+ (~ "]"))) "] \""
      (+ upper) " " (-> path (+ (~ (" ?")))) (*? any) "\" "
      (-> status (= 3 (/ "09"))) " " (or (-> bytes (+ (/ "09"))) "-") (or space eos)))

;; A string in an expression stands for itself, so the user's text cannot become syntax.
(define wanted (rx bos ,prefix))

(define (day-of text)
  (let ((time (date->time-utc (string->date text "~d/~b/~Y:~H:~M:~S ~z"))))
    (date->string (time-utc->date time zone) "~Y-~m-~d")))

;; From a list of a day and a path to a list of the counts of requests, errors and bytes.
(define totals (make-hash-table))

(define (count-line! line)
  (let ((match (or (regexp-search request line) (error "no match in" line))))
    (define (field name) (regexp-match-submatch match name))
    (define (number name) (string->number (or (field name) "0")))
    (when (regexp-search wanted (field 'path))
      (hash-table-update!/default
       totals (list (day-of (field 'time)) (field 'path))
       (lambda (counts) (map + counts (list 1 (if (>= (number 'status) 400) 1 0) (number 'bytes))))
       '(0 0 0)))))

;; Reports each line that it cannot count, and returns whether it counted them all.
(define (count-lines! port)
  (define (counted? line number)
    (guard (problem ((error-object? problem)
                     (write-string (string-append file ":" (number->string number)
                                                  ": error: this is not a request\n")
                                   (current-error-port))
                     #f))
      (unless (regexp-matches? '(* space) line) (count-line! line))
      #t))
  (do ((line (read-line port) (read-line port))
       (number 1 (+ number 1))
       (all? #t (and (counted? line number) all?)))
      ((eof-object? line) all?)))

(define (earlier? one other)
  (if (string=? (car one) (car other))
      (string<? (cadr one) (cadr other))
      (string<? (car one) (car other))))

;; Both writers take a row as an association list.
(define columns '(day path requests errors bytes))
(define (row-of key) (map cons columns (append key (hash-table-ref totals key))))

(let* ((all-counted? (call-with-input-file file count-lines!))
       (rows (map row-of (list-sort earlier? (hash-table-keys totals)))))
  (case format
    ((csv) (csv-write rows 'header columns 'line-end "\n"))
    ((json) (json-write (list->vector rows)) (newline)))
  (exit all-counted?))
