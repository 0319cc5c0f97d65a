;; Dates to text: SRFI 19's templates, and ISO 8601.
(define-library (smelt private date-output)
  (import (scheme base) (scheme case-lambda) (smelt private checks) (smelt private dates))
  (export date->string date->iso-8601 week-day-names month-names longer-template)
  (begin
    (define week-day-names
      '#("Sunday" "Monday" "Tuesday" "Wednesday" "Thursday" "Friday" "Saturday"))

    (define month-names
      '#("January" "February" "March" "April" "May" "June" "July" "August" "September" "October"
         "November" "December"))

    ;; What a directive is short for, or #f.
    (define (longer-template directive)
      (case directive
        ((#\c) "~a ~b ~d ~H:~M:~S~z ~Y")
        ((#\D #\x) "~m/~d/~y")
        ((#\h) "~b")
        ((#\n) "\n")
        ((#\r) "~I:~M:~S ~p")
        ((#\t) "\t")
        ((#\T #\X #\3) "~H:~M:~S")
        ((#\2) "~3~z")
        ((#\4) "~1T~2")
        ((#\5) "~1T~3")
        (else #f)))

    (define (put-padded number width padding port)
      (let ((digits (number->string number)))
        (do ((count (string-length digits) (+ count 1))) ((>= count width))
          (write-char padding port))
        (write-string digits port)))

    (define (put-two number port)
      (write-char (integer->char (+ 48 (quotient number 10))) port)
      (write-char (integer->char (+ 48 (remainder number 10))) port))

    (define (put-year year port)
      (when (negative? year) (write-char #\- port))
      (put-padded (abs year) 4 #\0 port))

    ;; The point and the digits, with no zeros at the end but the first.
    (define (put-fraction nanosecond port)
      (write-char #\. port)
      (let loop ((digits nanosecond) (width 9))
        (if (and (> width 1) (zero? (remainder digits 10)))
            (loop (quotient digits 10) (- width 1))
            (put-padded digits width #\0 port))))

    ;; Offsets from before standard time have seconds, without which the instant would be another.
    (define (put-offset offset separator port)
      (let ((size (abs offset)))
        (write-char (if (negative? offset) #\- #\+) port)
        (put-two (quotient size 3600) port)
        (write-string separator port)
        (put-two (remainder (quotient size 60) 60) port)
        (unless (zero? (remainder size 60))
          (write-string separator port)
          (put-two (remainder size 60) port))))

    (define (put-zone date name-of-utc separator port)
      (if (zero? (date-zone-offset date))
          (write-string name-of-utc port)
          (put-offset (date-zone-offset date) separator port)))

    (define (hour-of-twelve date) (+ (floor-remainder (- (date-hour date) 1) 12) 1))

    ;; Returns #f if there is no such directive.
    (define (put-directive directive date port)
      (case directive
        ((#\~) (write-char #\~ port))
        ((#\a) (write-string (vector-ref week-day-names (date-week-day date)) port 0 3))
        ((#\A) (write-string (vector-ref week-day-names (date-week-day date)) port))
        ((#\b) (write-string (vector-ref month-names (- (date-month date) 1)) port 0 3))
        ((#\B) (write-string (vector-ref month-names (- (date-month date) 1)) port))
        ((#\d) (put-two (date-day date) port))
        ((#\e) (put-padded (date-day date) 2 #\space port))
        ((#\f) (put-padded (date-second date) 1 #\0 port)
               (put-fraction (date-nanosecond date) port))
        ((#\H) (put-two (date-hour date) port))
        ((#\I) (put-two (hour-of-twelve date) port))
        ((#\j) (put-padded (date-year-day date) 3 #\0 port))
        ((#\k) (put-padded (date-hour date) 2 #\space port))
        ((#\l) (put-padded (hour-of-twelve date) 2 #\space port))
        ((#\m) (put-two (date-month date) port))
        ((#\M) (put-two (date-minute date) port))
        ((#\N) (put-padded (date-nanosecond date) 9 #\0 port))
        ((#\p) (write-string (if (< (date-hour date) 12) "AM" "PM") port))
        ((#\s) (put-padded (date->second date) 1 #\0 port))
        ((#\S) (put-two (date-second date) port))
        ((#\U) (put-two (date-week-number date 0) port))
        ((#\V) (put-two (date-iso-week date) port))
        ((#\w) (put-padded (date-week-day date) 1 #\0 port))
        ((#\W) (put-two (date-week-number date 1) port))
        ((#\y) (put-two (floor-remainder (date-year date) 100) port))
        ((#\Y) (put-year (date-year date) port))
        ((#\z) (put-zone date "Z" "" port))
        ((#\Z) (put-zone date "UTC" ":" port))
        ((#\1) (when (> (date-year date) 9999) (write-char #\+ port))
               (put-template "~Y-~m-~d" date port))
        (else (cond ((longer-template directive) => (lambda (text) (put-template text date port)))
                    (else #f)))))

    (define (put-template template date port)
      (let loop ((index 0))
        (cond ((= index (string-length template)) #t)
              ((not (char=? (string-ref template index) #\~))
               (write-char (string-ref template index) port)
               (loop (+ index 1)))
              ((and (< (+ index 1) (string-length template))
                    (put-directive (string-ref template (+ index 1)) date port))
               (loop (+ index 2)))
              (else (error (string-append "date->string: "
                                          (string-copy template index
                                                       (min (+ index 2) (string-length template)))
                                          " is not a directive, in")
                           template)))))

    (define date->string
      (case-lambda
        ((date) (date->string date "~c"))
        ((date template)
         (check-argument 'date->string 1 date? "a date" date)
         (check-argument 'date->string 2 string? "a string" template)
         (let ((port (open-output-string)))
           (put-template template date port)
           (get-output-string port)))))

    (define (date->iso-8601 date)
      (check-argument 'date->iso-8601 1 date? "a date" date)
      (let ((port (open-output-string)))
        (put-template "~5" date port)
        (unless (zero? (date-nanosecond date)) (put-fraction (date-nanosecond date) port))
        (put-zone date "Z" ":" port)
        (get-output-string port)))))
