;; Text to dates: SRFI 19's templates, and ISO 8601.
(define-library (smelt private date-input)
  (import (scheme base) (scheme case-lambda) (scheme char) (smelt private checks)
          (smelt private times) (smelt private zones) (smelt private dates)
          (smelt private date-output))
  (export string->date iso-8601->date)
  (begin
    ;; The text, how much of it has been read, and the fields so far. `half` is 0 after AM, 12 after
    ;; PM, and #t if an hour of twelve waits for one of those. `instant` is a count of seconds since
    ;; 1970, whose fields depend on a zone that may come later in the text.
    (define-record-type reading
      (make-reading operation text index year month day hour minute second nanosecond zone half
                    instant)
      #f
      (operation reading-operation)
      (text reading-text)
      (index reading-index set-index!)
      (year year-of set-year!) (month month-of set-month!) (day day-of set-day!)
      (hour hour-of set-hour!) (minute minute-of set-minute!) (second second-of set-second!)
      (nanosecond nanosecond-of set-nanosecond!) (zone zone-of set-zone!) (half half-of set-half!)
      (instant instant-of set-instant!))

    (define (start-reading operation text zone-position zone)
      (check-argument operation 1 string? "a string" text)
      (check-zone operation zone-position zone)
      (make-reading operation text 0 #f #f #f 0 0 0 0 zone #f #f))

    (define (fail reading . parts)
      (error (apply string-append (symbol->string (reading-operation reading)) ": " parts)
             (reading-text reading)))

    (define (fail-expecting reading expected)
      (fail reading "expected " expected " at index " (number->string (reading-index reading))
            " of"))

    (define (finish reading)
      (when (peek reading) (fail-expecting reading "the end of the text"))
      (if (instant-of reading)
          (second->date (instant-of reading) (nanosecond-of reading) (zone-of reading) #f)
          (date-from-fields reading)))

    (define (date-from-fields reading)
      (let ((year (year-of reading))
            (month (or (month-of reading) (and (not (day-of reading)) 1)))
            (day (or (day-of reading) 1))
            (half (half-of reading)))
        (unless year (fail reading "the template reads no year from"))
        (unless month (fail reading "the template reads a day but no month from"))
        (when (eq? half #t) (fail reading "the template reads no AM or PM for its hour from"))
        (when (and half (> (hour-of reading) 12) (not (= half 12)))
          (fail reading "the hour is not in the morning, in"))
        (when (> day (days-in-month year month)) (fail reading "the month has no such day, in"))
        (make-date (nanosecond-of reading) (second-of reading) (minute-of reading)
                   (if half (+ (remainder (hour-of reading) 12) half) (hour-of reading))
                   day month year (zone-of reading))))

    ;;; Characters and numbers

    (define (peek-at reading index)
      (and (< index (string-length (reading-text reading)))
           (string-ref (reading-text reading) index)))

    (define (peek reading) (peek-at reading (reading-index reading)))
    (define (advance! reading count) (set-index! reading (+ (reading-index reading) count)))

    (define (take? reading char)
      (and (eqv? (peek reading) char) (begin (advance! reading 1) #t)))

    (define (expect reading char)
      (unless (take? reading char) (fail-expecting reading (string #\" char #\"))))

    (define (digit? char) (and char (char<=? #\0 char #\9)))

    (define (skip-to reading wanted?)
      (when (and (peek reading) (not (wanted? (peek reading))))
        (advance! reading 1)
        (skip-to reading wanted?)))

    (define (digits-ahead reading)
      (do ((index (reading-index reading) (+ index 1)))
          ((not (digit? (peek-at reading index))) (- index (reading-index reading)))))

    ;; A number of `fewest` to `most` digits, from `least` to `greatest` if those are given.
    (define (take-number reading description fewest most least greatest)
      (let loop ((index (reading-index reading)) (count 0) (number 0))
        (let ((char (peek-at reading index)))
          (cond ((and (< count most) (digit? char))
                 (loop (+ index 1) (+ count 1) (+ (* number 10) (- (char->integer char) 48))))
                ((and (>= count fewest) (or (not least) (<= least number greatest)))
                 (set-index! reading index)
                 number)
                (else (fail-expecting reading description))))))

    (define (take-month! reading fewest)
      (set-month! reading (take-number reading "a month from 1 to 12" fewest 2 1 12)))
    (define (take-day! reading fewest)
      (set-day! reading (take-number reading "a day from 1 to 31" fewest 2 1 31)))
    (define (take-minute! reading fewest)
      (set-minute! reading (take-number reading "a minute from 0 to 59" fewest 2 0 59)))
    (define (take-second! reading fewest)
      (set-second! reading (take-number reading "a second from 0 to 60" fewest 2 0 60)))

    ;; The digits after a point, as billionths of `unit`. Those past 15 are too small to count.
    (define (take-fraction reading unit)
      (let* ((count (digits-ahead reading))
             (used (min count 15))
             (digits (take-number reading "a digit" 1 used #f #f)))
        (advance! reading (- count used))
        (if (<= used 9)
            (* digits unit (expt 10 (- 9 used)))
            (quotient (* digits unit) (expt 10 (- used 9))))))

    (define (take-point? reading)
      (and (digit? (peek-at reading (+ (reading-index reading) 1)))
           (or (take? reading #\.) (take? reading #\,))))

    (define (take-sign reading)
      (cond ((take? reading #\+) 1)
            ((or (take? reading #\-) (take? reading #\x2212)) -1)
            (else #f)))

    (define (take-word? reading word length)
      (let loop ((count 0))
        (if (= count length)
            (begin (advance! reading length) #t)
            (let ((char (peek-at reading (+ (reading-index reading) count))))
              (and char (char-ci=? char (string-ref word count)) (loop (+ count 1)))))))

    (define (take-offset reading)
      (define (take-sixtieths colon?)
        (if (if colon? (take? reading #\:) (digit? (peek reading)))
            (take-number reading "two digits from 00 to 59" 2 2 0 59)
            0))
      (cond ((or (take-word? reading "Z" 1) (take-word? reading "UTC" 3)
                 (take-word? reading "GMT" 3))
             0)
            ((take-sign reading)
             => (lambda (sign)
                  (let* ((hours (take-number reading "hours from 00 to 23" 2 2 0 23))
                         (colon? (eqv? (peek reading) #\:))
                         (minutes (take-sixtieths colon?)))
                    (* sign (+ (* hours 3600) (* minutes 60) (take-sixtieths colon?))))))
            (else (fail-expecting reading "a time zone, such as Z or +0100,"))))

    (define (set-day-number! reading number)
      (call-with-day number
                     (lambda (year month day)
                       (set-year! reading year)
                       (set-month! reading month)
                       (set-day! reading day))))

    ;; A year of more than four digits must have a sign.
    (define (take-iso-year! reading)
      (let* ((sign (take-sign reading))
             (year (take-number reading "a year of four digits" 4 (if sign 18 4) #f #f)))
        ;; Without a hyphen, the digits may have been those of a month and a day too.
        (when (and sign (not (eqv? (peek reading) #\-))) (expect reading #\-))
        (set-year! reading (* (or sign 1) year))))

    ;;; Templates

    ;; Returns the name's index.
    (define (take-name reading description names short?)
      (skip-to reading char-alphabetic?)
      (let loop ((index 0))
        (cond ((= index (vector-length names)) (fail-expecting reading description))
              ((let ((name (vector-ref names index)))
                 (take-word? reading name (if short? 3 (string-length name))))
               index)
              (else (loop (+ index 1))))))

    (define (nearest-year last-digits)
      (let ((earliest (- (date-year (second->date (time-second (current-time)) 0 0 #f)) 49)))
        (+ earliest (floor-remainder (- last-digits earliest) 100))))

    (define (take-seconds-since-1970! reading)
      (let ((sign (or (take-sign reading) 1)))
        (set-instant! reading (* sign (take-number reading "a number of seconds" 1 18 #f #f)))))

    ;; A hyphen just after a word or a number only sets the year apart, as in May-2024.
    (define (take-year! reading crowded?)
      (let* ((index (reading-index reading))
             (before (and (> index 0) (peek-at reading (- index 1))))
             (sign (and (digit? (peek-at reading (+ index 1)))
                        (not (and before (or (digit? before) (char-alphabetic? before))))
                        (take-sign reading))))
        (skip-to reading digit?)
        (set-year! reading
                   (* (or sign 1) (take-number reading "a year" 1 (if crowded? 4 18) #f #f)))))

    ;; Returns #f if there is no such directive. With `crowded?`, another follows at once.
    (define (take-directive reading directive crowded?)
      (case directive
        ((#\d #\H #\I #\m #\M #\S #\f) (skip-to reading digit?))
        ((#\e #\k #\l) (take? reading #\space))
        (else #f))
      (case directive
        ((#\~) (expect reading #\~) #t)
        ((#\a #\A) (take-name reading "a day of the week" week-day-names (char=? directive #\a)))
        ((#\b #\B)
         (set-month! reading
                     (+ (take-name reading "a month's name" month-names (char=? directive #\b)) 1)))
        ((#\d #\e) (take-day! reading 1))
        ((#\f)
         (take-second! reading 1)
         (when (take-point? reading) (set-nanosecond! reading (take-fraction reading 1)))
         #t)
        ((#\H #\k) (set-hour! reading (take-number reading "an hour from 0 to 23" 1 2 0 23)))
        ((#\I #\l)
         (set-hour! reading (take-number reading "an hour from 1 to 12" 1 2 1 12))
         (set-half! reading (or (half-of reading) #t)))
        ((#\m) (take-month! reading 1))
        ((#\M) (take-minute! reading 1))
        ((#\N) (set-nanosecond! reading (take-fraction reading 1)))
        ((#\p) (set-half! reading (* 12 (take-name reading "AM or PM" '#("AM" "PM") #f))))
        ((#\s) (take-seconds-since-1970! reading))
        ((#\S) (take-second! reading 1))
        ((#\y) (set-year! reading (nearest-year (take-number reading "two digits" 2 2 #f #f))))
        ((#\Y) (take-year! reading crowded?))
        ((#\z #\Z) (set-zone! reading (take-offset reading)))
        ((#\1) (take-iso-year! reading) (take-template reading "-~m-~d"))
        (else (cond ((longer-template directive) => (lambda (text) (take-template reading text)))
                    (else #f)))))

    (define (take-template reading template)
      (define (at index) (and (< index (string-length template)) (string-ref template index)))
      (let loop ((index 0))
        (cond ((not (at index)) #t)
              ((not (eqv? (at index) #\~)) (expect reading (at index)) (loop (+ index 1)))
              ((take-directive reading (at (+ index 1)) (eqv? (at (+ index 2)) #\~))
               (loop (+ index 2)))
              (else (error (string-append "string->date: ~"
                                          (if (at (+ index 1)) (string (at (+ index 1))) "")
                                          " is not a directive, in")
                           template)))))

    (define string->date
      (case-lambda
        ((text template) (string->date text template 'local))
        ((text template zone)
         (check-argument 'string->date 2 string? "a string" template)
         (let ((reading (start-reading 'string->date text 3 zone)))
           (take-template reading template)
           (finish reading)))))

    ;;; ISO 8601

    ;; Returns whether the text names a day, and not only a year, a month or a week.
    (define (take-iso-day! reading)
      (take-iso-year! reading)
      (let* ((year (year-of reading)) (hyphens? (take? reading #\-)))
        (define (more?) (if hyphens? (take? reading #\-) (digit? (peek reading))))
        (cond ((take? reading #\W)
               (let* ((monday (first-iso-monday year))
                      (weeks (quotient (- (first-iso-monday (+ year 1)) monday) 7))
                      (week (take-number reading "a week of that year" 2 2 1 weeks))
                      (day (and (more?) (take-number reading "a day from 1 to 7" 1 1 1 7))))
                 (set-day-number! reading (+ monday (* 7 (- week 1)) (- (or day 1) 1)))
                 day))
              ((= (digits-ahead reading) 3)
               (let ((day (take-number reading "a day of that year" 3 3 1 (days-in-year year))))
                 (set-day-number! reading (day-number year 1 day))
                 #t))
              ((or hyphens? (peek reading))
               (take-month! reading 2)
               ;; Six digits could be a year of two, a month and a day.
               (and (or (not hyphens?) (more?)) (begin (take-day! reading 2) #t)))
              (else #f))))

    ;; The last of the hour, the minute and the second may have a fraction.
    (define (take-iso-time! reading)
      (set-hour! reading (take-number reading "an hour from 00 to 24" 2 2 0 24))
      (let* ((colons? (eqv? (peek reading) #\:))
             (more? (lambda () (if colons? (take? reading #\:) (digit? (peek reading)))))
             (unit (cond ((not (more?)) 3600)
                         ((begin (take-minute! reading 2) (not (more?))) 60)
                         (else (take-second! reading 2) 1))))
        (when (take-point? reading)
          (let* ((fraction (take-fraction reading unit)) (seconds (quotient fraction billion)))
            (set-minute! reading (+ (minute-of reading) (quotient seconds 60)))
            (set-second! reading (+ (second-of reading) (remainder seconds 60)))
            (set-nanosecond! reading (remainder fraction billion)))))
      (when (= (hour-of reading) 24) (move-to-next-day! reading)))

    (define (move-to-next-day! reading)
      (unless (and (= 0 (minute-of reading) (second-of reading) (nanosecond-of reading))
                   (<= (day-of reading) (days-in-month (year-of reading) (month-of reading))))
        (fail reading "there is no such time as"))
      (set-hour! reading 0)
      (set-day-number! reading
                       (day-number (year-of reading) (month-of reading) (+ (day-of reading) 1))))

    (define iso-8601->date
      (case-lambda
        ((text) (iso-8601->date text 'local))
        ((text zone)
         (let ((reading (start-reading 'iso-8601->date text 2 zone)))
           (when (and (take-iso-day! reading)
                      (or (take? reading #\T) (take? reading #\t) (take? reading #\space)))
             (take-iso-time! reading)
             (when (peek reading)
               (take? reading #\space)
               (set-zone! reading (take-offset reading))))
           (finish reading)))))))
