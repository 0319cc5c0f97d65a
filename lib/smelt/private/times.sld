;; The time objects of SRFIs 19 and 170, their scales, and the clocks.
(define-library (smelt private times)
  (import (scheme base) (scheme case-lambda) (only (srfi 4) make-s64vector s64vector-ref)
          (srfi 111) (smelt private checks) (smelt private system)
          (only (smelt primitives) %fail-argument))
  (export time-duration time-monotonic time-process time-tai time-thread time-utc
          make-time time? time-type time-nanosecond time-second
          set-time-type! set-time-nanosecond! set-time-second! current-time time-resolution
          billion nanoseconds? new-time time->nanoseconds nanoseconds->time check-time
          utc->tai tai->utc leap-second?)
  (begin
    (define time-duration 'time-duration)
    (define time-monotonic 'time-monotonic)
    (define time-process 'time-process)
    (define time-tai 'time-tai)
    (define time-thread 'time-thread)
    (define time-utc 'time-utc)

    (define billion 1000000000)

    (define-record-type time (new-time type nanosecond second) time?
      (type time-type store-type!)
      (nanosecond time-nanosecond store-nanosecond!)
      (second time-second store-second!))

    (define (nanoseconds? object) (and (exact-integer? object) (<= 0 object 999999999)))

    (define (checked-type operation position type)
      (case type
        ((time-duration time-monotonic time-process time-tai time-thread time-utc) type)
        (else (%fail-argument operation position "a type of time, such as time-utc" type))))

    (define (checked-nanosecond operation nanosecond)
      (check-argument operation 2 nanoseconds? "an integer from 0 to 999999999" nanosecond)
      nanosecond)

    (define (checked-second operation position second)
      (check-argument operation position exact-integer? "an exact integer" second)
      second)

    (define (make-time type nanosecond second)
      (new-time (checked-type 'make-time 1 type)
                (checked-nanosecond 'make-time nanosecond)
                (checked-second 'make-time 3 second)))

    (define (set-time-type! time type) (store-type! time (checked-type 'set-time-type! 2 type)))

    (define (set-time-nanosecond! time nanosecond)
      (store-nanosecond! time (checked-nanosecond 'set-time-nanosecond! nanosecond)))

    (define (set-time-second! time second)
      (store-second! time (checked-second 'set-time-second! 2 second)))

    (define (check-time operation position type object)
      (unless (and (time? object) (eq? (time-type object) type))
        (%fail-argument operation position (string-append "a time of type " (symbol->string type))
                        object)))

    (define (time->nanoseconds time) (+ (* (time-second time) billion) (time-nanosecond time)))

    (define (nanoseconds->time type count)
      (new-time type (floor-remainder count billion) (floor-quotient count billion)))

    ;;; Leap seconds

    ;; The UTC seconds at which TAI got further ahead, latest first. It was 10 seconds ahead from
    ;; the earliest, the start of 1972, and one more from each of the others.
    (define leaps
      '(1483228800 1435708800 1341100800 1230768000 1136073600 915148800 867715200 820454400
        773020800 741484800 709948800 662688000 631152000 567993600 489024000 425865600 394329600
        362793600 315532800 283996800 252460800 220924800 189302400 157766400 126230400 94694400
        78796800 63072000))

    ;; How far ahead TAI is after the latest leap for which `(reached? leap lead)` holds.
    (define (lead-of-tai reached?)
      (let loop ((rest leaps) (lead (+ 9 (length leaps))))
        (cond ((null? rest) 0)
              ((reached? (car rest) lead) lead)
              (else (loop (cdr rest) (- lead 1))))))

    (define (utc->tai second) (+ second (lead-of-tai (lambda (leap lead) (>= second leap)))))

    (define (tai->utc second)
      (- second (lead-of-tai (lambda (leap lead) (>= second (+ leap lead))))))

    ;; A leap second has the same number in UTC as the second after it.
    (define (leap-second? tai-second) (= (tai->utc tai-second) (tai->utc (+ tai-second 1))))

    ;;; Clocks. The numbers are Linux's, and a `struct timespec` is two 64-bit integers.

    (define (clock-of operation type)
      (case type
        ((time-utc time-tai) 0)
        ((time-process) 2)
        ((time-thread) 3)
        ((time-monotonic) 7)
        (else (%fail-argument operation 1 "a type of time that has a clock" type))))

    (define (read-clock type)
      (let ((now (make-s64vector 2)))
        (call-system 'current-time "clock_gettime" (int (clock-of 'current-time type))
                     (s64vector now))
        (new-time type (s64vector-ref now 1) (s64vector-ref now 0))))

    ;; What is added to the monotonic clock, so that it agrees with TAI when it is first read.
    (define monotonic-origin (box #f))

    (define current-time
      (case-lambda
        (() (read-clock time-utc))
        ((type)
         (let ((now (read-clock type)))
           (case type
             ((time-tai) (store-second! now (utc->tai (time-second now))) now)
             ((time-monotonic)
              (unless (unbox monotonic-origin)
                (set-box! monotonic-origin
                          (- (time->nanoseconds (current-time time-tai)) (time->nanoseconds now))))
              (nanoseconds->time type (+ (unbox monotonic-origin) (time->nanoseconds now))))
             (else now))))))

    (define time-resolution
      (case-lambda
        (() (time-resolution time-utc))
        ((type)
         (let ((step (make-s64vector 2)))
           (call-system 'time-resolution "clock_getres" (int (clock-of 'time-resolution type))
                        (s64vector step))
           (+ (* (s64vector-ref step 0) billion) (s64vector-ref step 1))))))))
