; environment: TZ=EST5EDT,M3.2.0,M11.1.0
(import (scheme base) (scheme write) (scheme process-context) (srfi 19) (smelt date) (smelt time)
        (only (srfi 170) monotonic-time posix-time) (smelt sleep))
(include "../syntax/support/show.scm" "support/random.scm")

(define (parts time) (list (time-type time) (time-second time) (time-nanosecond time)))
(define (utc second) (make-time time-utc 0 second))
(define (show-dates . dates) (apply show (map date->iso-8601 dates)))

;;; Times

(define half (make-time time-duration 500000000 0))
(show (parts (subtract-duration (utc 0) half)) (parts (time-difference (utc 1) (add-duration (utc 3) half)))
      (time<? (utc 1) (add-duration (utc 1) half)) (time>=? (utc 1) (utc 2)))
; expect: ((time-utc -1 500000000) (time-duration -3 500000000) #t #f)
(let* ((time (utc 1483228800)) (copy (copy-time time)))
  (time-utc->time-tai! time)
  (show (parts time) (parts (time-tai->time-monotonic time)) (parts copy)))
; expect: ((time-tai 1483228837 0) (time-monotonic 1483228837 0) (time-utc 1483228800 0))
(show-error (time<? (utc 1) half))
; expect: time<?: argument 2 must be a time of type time-utc, got #<time type: time-duration nanosecond: 500000000 second: 0>

(let ((before (monotonic-time)))
  (sleep 1/100)
  (show (time>=? (time-difference (current-time time-monotonic) before) (make-time time-duration 10000000 0))
        (time-type (posix-time)) (time-type (current-time time-process)) (positive? (time-resolution))))
; expect: (#t time-utc time-process #t)

;;; Dates

(define leap (make-date 0 60 59 23 31 12 2016 0))
(show (time-second (date->time-tai leap)) (time-second (date->time-utc leap))) ; expect: (1483228836 1483228800)
(show-dates (time-tai->date (date->time-tai leap) 3600) (julian-day->date 0 0) (modified-julian-day->date 0.5 0))
; expect: ("2017-01-01T00:59:60+01:00" "-4713-11-24T12:00:00Z" "1858-11-17T12:00:00Z")
(show (date->julian-day (make-date 0 0 0 0 1 1 2000 0)) (time-utc->modified-julian-day (utc 0)))
; expect: (4903089/2 40587)
(show-error (make-date 0 0 0 0 29 2 1900 0)) ; expect: make-date: argument 5 must be an integer from 1 to 28, got 29

;;; Zones

(show-dates (time-utc->date (utc 0)) (time-utc->date (utc 1720000000))
            (time-utc->date (utc 1720000000) "Asia/Kolkata") (time-utc->date (utc -4000000000) "Europe/Paris"))
; expect: ("1969-12-31T19:00:00-05:00" "2024-07-03T05:46:40-04:00" "2024-07-03T15:16:40+05:30" "1843-03-31T17:02:41+00:09:21")
;; The clocks skip the first of these times, and show the third twice.
(for-each (lambda (zone texts)
            (apply show (map (lambda (text) (date-zone-offset (iso-8601->date text zone))) texts)))
          '(local "Europe/Paris")
          '(("2024-03-10T02:30" "2024-03-10T03:00" "2024-11-03T01:30" "2024-11-03T02:00")
            ("2024-03-31T02:30" "2024-03-31T03:00" "2024-10-27T02:30" "2024-10-27T03:00")))
; expect: (-18000 -14400 -14400 -18000)
; expect: (3600 7200 7200 3600)
(show (get-environment-variable "TZ")) ; expect: ("EST5EDT,M3.2.0,M11.1.0")
(show-error (current-date "Europe"))
; expect: current-date: argument 1 must be the name of a time zone that the system has, such as "Europe/Paris", got "Europe"

;;; Templates

(define sample (make-date 200000000 5 4 15 3 1 2021 -12600))
(show (date->string sample) (date->string sample "~~~a ~A ~b ~B ~d ~D ~e ~f ~H ~I ~j ~k ~l ~m ~M ~N"))
; expect: ("Sun Jan 03 15:04:05-0330 2021" "~Sun Sunday Jan January 03 01/03/21  3 5.2 15 03 003 15  3 01 04 200000000")
(show (date->string sample "~r ~s ~U ~V ~w ~W ~y ~Z ~4~t~n"))
; expect: ("03:04:05 PM 1609698845 01 53 0 00 21 -03:30 2021-01-03T15:04:05-0330\t\n")
(show-dates (string->date "[10/oct/2000:13:55:36 -0700]" "[~d/~b/~Y:~H:~M:~S ~z]")
            (string->date "20240229" "~Y~m~d" 0) (string->date "on 3 May 2024 12:05 am" "~d ~B ~Y ~I:~M ~p")
            (string->date "86400.25" "~s.~N" "UTC"))
; expect: ("2000-10-10T13:55:36-07:00" "2024-02-29T00:00:00Z" "2024-05-03T00:05:00-04:00" "1970-01-02T00:00:00.25Z")
(show-error (date->string sample "~q")) ; expect: date->string: ~q is not a directive, in "~q"
;; The zone that follows a count of seconds does not move the instant, and a year keeps its sign.
(show-dates (string->date "1700000000 +0100" "~s ~z") (string->date "-0044-03-15" "~Y-~m-~d" 0)
            (string->date "May -0044" "~b ~Y" 0) (string->date "May-2024" "~b~Y" 0))
; expect: ("2023-11-14T23:13:20+01:00" "-0044-03-15T00:00:00Z" "-0044-05-01T00:00:00Z" "2024-05-01T00:00:00Z")
(show-error (string->date "2024-13-01" "~Y-~m-~d"))
; expect: string->date: expected a month from 1 to 12 at index 5 of "2024-13-01"
(show-error (string->date "2023-02-29" "~1")) ; expect: string->date: the month has no such day, in "2023-02-29"
(show-error (string->date "12:30" "~H:~M")) ; expect: string->date: the template reads no year from "12:30"
(show-error (string->date "2024 x" "~Y")) ; expect: string->date: expected the end of the text at index 4 of "2024 x"

;;; ISO 8601

(apply show-dates (map (lambda (text) (iso-8601->date text 0))
                       '("20240229T013005,5+0530" "2020-W53-7" "2024-060 10.51Z" "2023-12-31T24:00" "+012345-06")))
; expect: ("2024-02-29T01:30:05.5+05:30" "2021-01-03T00:00:00Z" "2024-02-29T10:30:36Z" "2024-01-01T00:00:00Z" "+12345-06-01T00:00:00Z")
(show-error (iso-8601->date "2021-W53"))
; expect: iso-8601->date: expected a week of that year at index 6 of "2021-W53"
(show-error (iso-8601->date "01/02/2024"))
; expect: iso-8601->date: expected a year of four digits at index 0 of "01/02/2024"

;;; Properties

(check-cases 400
             (lambda ()
               (time-utc->date (make-time time-utc (one-of 0 (* 7 (random 100000000)))
                                          (* (- (random 2000000) 1000000) (one-of 1 4001 864001)))
                               (one-of 0 -3600 19800 561)))
             (lambda (date)
               (let ((time (date->time-utc date)) (copy (iso-8601->date (date->iso-8601 date))))
                 (and (time=? time (date->time-utc copy))
                      (= (date-zone-offset date) (date-zone-offset copy))
                      (time=? time (date->time-utc (string->date (date->string date "~5.~N~z") "~5.~N~z")))
                      (time=? time (julian-day->time-utc (date->julian-day date)))
                      (time=? time (time-tai->time-utc (date->time-tai date)))))))
; expect: (400)

;; Any text is a date that reads back, or gets the parser's own error.
(check-cases 400 (lambda () (string-append (one-of "2024" "2024-02-29" "2024-02-29T10") (random-text 6 "0012-:.TWZ+")))
             (lambda (text)
               (guard (problem (#t (equal? (error-object-irritants problem) (list text))))
                 (let ((written (date->iso-8601 (iso-8601->date text))))
                   (equal? written (date->iso-8601 (iso-8601->date written)))))))
; expect: (400)
