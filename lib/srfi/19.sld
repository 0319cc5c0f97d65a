;; SRFI 19, times and dates. This file has the arithmetic of times, and the conversions.
(define-library (srfi 19)
  (import (scheme base) (scheme case-lambda) (smelt private checks) (smelt private times)
          (smelt private zones) (smelt private dates) (smelt private date-input)
          (smelt private date-output))
  (export time-duration time-monotonic time-process time-tai time-thread time-utc
          current-date current-julian-day current-modified-julian-day current-time time-resolution
          make-time time? time-type time-nanosecond time-second
          set-time-type! set-time-nanosecond! set-time-second! copy-time
          time<=? time<? time=? time>=? time>?
          time-difference time-difference! add-duration add-duration!
          subtract-duration subtract-duration!
          make-date date? date-nanosecond date-second date-minute date-hour date-day date-month
          date-year date-zone-offset date-year-day date-week-day date-week-number
          date->julian-day date->modified-julian-day
          date->time-monotonic date->time-tai date->time-utc
          julian-day->date julian-day->time-monotonic julian-day->time-tai julian-day->time-utc
          modified-julian-day->date modified-julian-day->time-monotonic
          modified-julian-day->time-tai modified-julian-day->time-utc
          time-monotonic->date time-monotonic->julian-day time-monotonic->modified-julian-day
          time-monotonic->time-tai time-monotonic->time-tai!
          time-monotonic->time-utc time-monotonic->time-utc!
          time-tai->date time-tai->julian-day time-tai->modified-julian-day
          time-tai->time-monotonic time-tai->time-monotonic! time-tai->time-utc time-tai->time-utc!
          time-utc->date time-utc->julian-day time-utc->modified-julian-day
          time-utc->time-monotonic time-utc->time-monotonic! time-utc->time-tai time-utc->time-tai!
          date->string string->date)
  (begin
    (define (copy-time time) (new-time (time-type time) (time-nanosecond time) (time-second time)))

    (define (overwrite! time result)
      (set-time-type! time (time-type result))
      (set-time-nanosecond! time (time-nanosecond result))
      (set-time-second! time (time-second result))
      time)

    ;;; Comparisons and arithmetic

    (define (check-alike operation first second)
      (check-argument operation 1 time? "a time" first)
      (check-time operation 2 (time-type first) second))

    ;; A number with the sign of the difference.
    (define (order operation first second)
      (check-alike operation first second)
      (if (= (time-second first) (time-second second))
          (- (time-nanosecond first) (time-nanosecond second))
          (- (time-second first) (time-second second))))

    (define (time<=? first second) (<= (order 'time<=? first second) 0))
    (define (time<? first second) (< (order 'time<? first second) 0))
    (define (time=? first second) (= (order 'time=? first second) 0))
    (define (time>=? first second) (>= (order 'time>=? first second) 0))
    (define (time>? first second) (> (order 'time>? first second) 0))

    (define (combine type sign first second)
      (let ((nanoseconds (+ (time-nanosecond first) (* sign (time-nanosecond second)))))
        (new-time type
                  (floor-remainder nanoseconds billion)
                  (+ (time-second first) (* sign (time-second second))
                     (floor-quotient nanoseconds billion)))))

    (define (time-difference first second)
      (check-alike 'time-difference first second)
      (combine time-duration -1 first second))

    (define (move operation sign time duration)
      (check-argument operation 1 time? "a time" time)
      (check-time operation 2 time-duration duration)
      (combine (time-type time) sign time duration))

    (define (add-duration time duration) (move 'add-duration 1 time duration))
    (define (subtract-duration time duration) (move 'subtract-duration -1 time duration))

    (define (time-difference! first second) (overwrite! first (time-difference first second)))
    (define (add-duration! time duration) (overwrite! time (add-duration time duration)))
    (define (subtract-duration! time duration) (overwrite! time (subtract-duration time duration)))

    ;;; Between scales. Monotonic time counts as TAI does.

    (define (rescale time type)
      (let ((second (time-second time)))
        (new-time type (time-nanosecond time)
                  (cond ((eq? (eq? type time-utc) (eq? (time-type time) time-utc)) second)
                        ((eq? type time-utc) (tai->utc second))
                        (else (utc->tai second))))))

    (define (checked operation type time)
      (check-time operation 1 type time)
      time)

    (define-syntax define-rescaling
      (syntax-rules ()
        ((_ name name! from to)
         (begin (define (name time) (rescale (checked 'name from time) to))
                (define (name! time) (overwrite! time (rescale (checked 'name! from time) to)))))))

    (define-rescaling time-monotonic->time-tai time-monotonic->time-tai! time-monotonic time-tai)
    (define-rescaling time-monotonic->time-utc time-monotonic->time-utc! time-monotonic time-utc)
    (define-rescaling time-tai->time-monotonic time-tai->time-monotonic! time-tai time-monotonic)
    (define-rescaling time-tai->time-utc time-tai->time-utc! time-tai time-utc)
    (define-rescaling time-utc->time-monotonic time-utc->time-monotonic! time-utc time-monotonic)
    (define-rescaling time-utc->time-tai time-utc->time-tai! time-utc time-tai)

    ;;; Dates

    (define (date->time operation date type)
      (check-argument operation 1 date? "a date" date)
      (let ((second (date->second date)))
        (new-time type (date-nanosecond date)
                  (cond ((eq? type time-utc) second)
                        ((= (date-second date) 60) (+ (utc->tai (- second 1)) 1))
                        (else (utc->tai second))))))

    (define (date->time-monotonic date) (date->time 'date->time-monotonic date time-monotonic))
    (define (date->time-tai date) (date->time 'date->time-tai date time-tai))
    (define (date->time-utc date) (date->time 'date->time-utc date time-utc))

    (define (time->date time zone)
      (let ((second (time-second time)) (nanosecond (time-nanosecond time)))
        (cond ((eq? (time-type time) time-utc) (second->date second nanosecond zone #f))
              ((leap-second? second) (second->date (- (tai->utc second) 1) nanosecond zone #t))
              (else (second->date (tai->utc second) nanosecond zone #f)))))

    (define-syntax with-optional-zone
      (syntax-rules ()
        ((_ name position (argument ...) time)
         (case-lambda
           ((argument ...) (time->date time 'local))
           ((argument ... zone) (check-zone 'name position zone) (time->date time zone))))))

    (define-syntax making-date
      (syntax-rules ()
        ((_ name type) (with-optional-zone name 2 (time) (checked 'name type time)))))

    (define current-date (with-optional-zone current-date 1 () (current-time)))
    (define time-monotonic->date (making-date time-monotonic->date time-monotonic))
    (define time-tai->date (making-date time-tai->date time-tai))
    (define time-utc->date (making-date time-utc->date time-utc))

    ;;; Julian days. Each count is known by its value at the start of 1970.

    (define julian 4881175/2)
    (define modified 40587)

    (define (time->day origin time)
      (+ origin (/ (time->nanoseconds (rescale time time-utc)) (* seconds-per-day billion))))

    (define (day->time operation origin day type)
      (check-argument operation 1 rational? "a finite real number" day)
      (rescale (nanoseconds->time time-utc
                                  (round (* (- (exact day) origin) seconds-per-day billion)))
               type))

    (define-syntax define-day-conversions
      (syntax-rules ()
        ((_ origin type to-day from-day)
         (begin (define (to-day time) (time->day origin (checked 'to-day type time)))
                (define (from-day day) (day->time 'from-day origin day type))))))

    (define-day-conversions julian time-monotonic
      time-monotonic->julian-day julian-day->time-monotonic)
    (define-day-conversions julian time-tai time-tai->julian-day julian-day->time-tai)
    (define-day-conversions julian time-utc time-utc->julian-day julian-day->time-utc)
    (define-day-conversions modified time-monotonic
      time-monotonic->modified-julian-day modified-julian-day->time-monotonic)
    (define-day-conversions modified time-tai
      time-tai->modified-julian-day modified-julian-day->time-tai)
    (define-day-conversions modified time-utc
      time-utc->modified-julian-day modified-julian-day->time-utc)

    (define (current-julian-day) (time->day julian (current-time)))
    (define (current-modified-julian-day) (time->day modified (current-time)))

    (define (date->julian-day date) (time->day julian (date->time 'date->julian-day date time-utc)))

    (define (date->modified-julian-day date)
      (time->day modified (date->time 'date->modified-julian-day date time-utc)))

    (define julian-day->date
      (with-optional-zone julian-day->date 2 (day)
                          (day->time 'julian-day->date julian day time-utc)))

    (define modified-julian-day->date
      (with-optional-zone modified-julian-day->date 2 (day)
                          (day->time 'modified-julian-day->date modified day time-utc)))))
