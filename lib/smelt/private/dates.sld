;; The dates of SRFI 19, in the Gregorian calendar. It runs back without end, and has a year 0.
(define-library (smelt private dates)
  (import (scheme base) (smelt private checks) (smelt private times) (smelt private zones)
          (only (smelt primitives) %fail-argument))
  (export make-date date? date-nanosecond date-second date-minute date-hour date-day date-month
          date-year date-zone-offset date-year-day date-week-day date-week-number
          date-iso-week days-in-month days-in-year day-number call-with-day first-iso-monday
          date->second second->date)
  (begin
    (define-record-type date (new-date nanosecond second minute hour day month year zone-offset)
      date?
      (nanosecond date-nanosecond) (second date-second) (minute date-minute) (hour date-hour)
      (day date-day) (month date-month) (year date-year) (zone-offset date-zone-offset))

    ;;; Days, numbered from 1 January 1970

    (define (leap-year? year)
      (and (zero? (remainder year 4))
           (or (not (zero? (remainder year 100))) (zero? (remainder year 400)))))

    (define (days-in-year year) (if (leap-year? year) 366 365))

    (define (days-in-month year month)
      (case month
        ((2) (if (leap-year? year) 29 28))
        ((4 6 9 11) 30)
        (else 31)))

    ;; A year that starts in March has its leap day last, and 153 days to every five months.
    (define (first-of-march year)
      (+ (* 365 year) (floor-quotient year 4) (- (floor-quotient year 100))
         (floor-quotient year 400) -719468))

    (define (days-before months-since-march) (quotient (+ (* 153 months-since-march) 2) 5))

    (define (day-number year month day)
      (+ (first-of-march (if (< month 3) (- year 1) year))
         (days-before (floor-remainder (- month 3) 12))
         (- day 1)))

    ;; Calls `receiver` with the year, the month and the day.
    (define (call-with-day number receiver)
      ;; 400 years have 146,097 days, so this is the year that starts in March, or the one after.
      (let* ((guess (floor-quotient (* 400 (+ number 719470)) 146097))
             (year (if (< number (first-of-march guess)) (- guess 1) guess))
             (days (- number (first-of-march year)))
             (months (quotient (+ (* 5 days) 2) 153)))
        (receiver (if (< months 10) year (+ year 1))
                  (if (< months 10) (+ months 3) (- months 9))
                  (+ (- days (days-before months)) 1))))

    (define (week-day-of number) (floor-remainder (+ number 4) 7))
    (define (date-day-number date) (day-number (date-year date) (date-month date) (date-day date)))

    (define (date-year-day date) (- (date-day-number date) (day-number (date-year date) 1 0)))
    (define (date-week-day date) (week-day-of (date-day-number date)))

    (define (date-week-number date first-day)
      (check-field 'date-week-number 2 first-day 0 6)
      (let ((days-into-week (floor-remainder (- (date-week-day date) first-day) 7)))
        (quotient (+ (- (date-year-day date) days-into-week) 6) 7)))

    ;; ISO 8601's weeks start on Monday, and the first of a year has the 4th of January.
    (define (monday-of number) (- number (week-day-of (- number 1))))
    (define (first-iso-monday year) (monday-of (day-number year 1 4)))

    (define (date-iso-week date)
      (let ((monday (monday-of (date-day-number date))))
        (call-with-day (+ monday 3)
                       (lambda (year month day)
                         (+ (quotient (- monday (first-iso-monday year)) 7) 1)))))

    ;;; Dates

    (define (check-field operation position field least most)
      (unless (and (exact-integer? field) (<= least field most))
        (%fail-argument operation position
                        (string-append "an integer from " (number->string least) " to "
                                       (number->string most))
                        field)))

    (define (seconds-on-clock year month day hour minute second)
      (+ (* (day-number year month day) seconds-per-day) (* hour 3600) (* minute 60) second))

    (define (make-date nanosecond second minute hour day month year zone)
      (check-field 'make-date 1 nanosecond 0 999999999)
      (check-field 'make-date 2 second 0 60)
      (check-field 'make-date 3 minute 0 59)
      (check-field 'make-date 4 hour 0 23)
      (check-field 'make-date 6 month 1 12)
      (check-argument 'make-date 7 exact-integer? "an exact integer" year)
      (check-field 'make-date 5 day 1 (days-in-month year month))
      (check-zone 'make-date 8 zone)
      (new-date nanosecond second minute hour day month year
                (if (exact-integer? zone)
                    zone
                    (offset-on-clock zone (seconds-on-clock year month day hour minute second)))))

    ;; Seconds are those of UTC since 1970.
    (define (date->second date)
      (- (seconds-on-clock (date-year date) (date-month date) (date-day date)
                           (date-hour date) (date-minute date) (date-second date))
         (date-zone-offset date)))

    ;; With `leap?`, it is the date of a leap second that follows the given one.
    (define (second->date utc-second nanosecond zone leap?)
      (let* ((offset (offset-at zone utc-second))
             (shown (+ utc-second offset))
             (seconds (floor-remainder shown seconds-per-day)))
        (call-with-day (floor-quotient shown seconds-per-day)
                       (lambda (year month day)
                         (new-date nanosecond (+ (remainder seconds 60) (if leap? 1 0))
                                   (remainder (quotient seconds 60) 60) (quotient seconds 3600)
                                   day month year offset)))))))
