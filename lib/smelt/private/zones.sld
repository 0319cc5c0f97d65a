;; Time zones, from the C library. A zone is an offset in seconds east of UTC, the symbol `local`,
;; or a name in the system's database.
(define-library (smelt private zones)
  (import (scheme base) (scheme file) (scheme process-context) (srfi 111)
          (only (srfi 4) make-s64vector s64vector s64vector-ref) (smelt private system)
          (only (srfi 170) real-path) (only (smelt primitives) %fail-argument))
  (export seconds-per-day check-zone offset-at offset-on-clock)
  (begin
    (define seconds-per-day 86400)

    (define (check-zone operation position zone)
      (unless (cond ((exact-integer? zone) (< (abs zone) seconds-per-day))
                    ((string? zone) (find-named-zone zone))
                    (else (eq? zone 'local)))
        (%fail-argument operation position
                        (if (string? zone)
                            "the name of a time zone that the system has, such as \"Europe/Paris\""
                            "an offset in seconds of less than a day, the name of a zone, or local")
                        zone)))

    ;; C's years end a little beyond these seconds. The offset is the sixth word of a `struct tm`.
    (define (local-offset second)
      (let ((fields (make-s64vector 8)) (limit (expt 2 55)))
        (call-c void "tzset")
        (call-c pointer "localtime_r" (s64vector (s64vector (max (- limit) (min second limit))))
                (s64vector fields))
        (s64vector-ref fields 5)))

    ;;; Named zones

    ;; The C library has one zone at a time, and reads a file at each change. So each zone keeps its
    ;; offsets at the starts of some days, as pairs of a day and an offset.
    (define-record-type named-zone (make-named-zone setting days) #f
      (setting zone-setting)
      (days zone-days))

    (define days-kept 1024)
    (define named-zones (box '()))

    (define (database-folder)
      (let ((folder (get-environment-variable "TZDIR")))
        (if (member folder '(#f "")) "/usr/share/zoneinfo" folder)))

    ;; The C library would take any other name for UTC, and a relative path too.
    (define (zone-file name)
      (let ((path (string-append (database-folder) "/" name)))
        (and (not (memv #\. (string->list name)))
             (guard (problem ((file-error? problem) #f))
               (equal? (call-with-port (open-binary-input-file path)
                                       (lambda (port) (read-bytevector 4 port)))
                       (string->utf8 "TZif")))
             (real-path path))))

    (define (find-named-zone name)
      (cond ((assoc name (unbox named-zones)) => cdr)
            ((if (string=? name "UTC") "UTC0" (zone-file name))
             => (lambda (setting)
                  (let ((zone (make-named-zone setting (make-vector days-kept #f))))
                    (set-box! named-zones (cons (cons (string-copy name) zone) (unbox named-zones)))
                    zone)))
            (else #f)))

    (define (set-zone! setting)
      (if setting
          (call-system 'current-date "setenv" (string "TZ") (string setting) (int 1))
          (call-system 'current-date "unsetenv" (string "TZ"))))

    (define (ask-offset zone second)
      (let ((usual (get-environment-variable "TZ")))
        (dynamic-wind (lambda () (set-zone! (zone-setting zone)))
                      (lambda () (local-offset second))
                      (lambda () (set-zone! usual) (call-c void "tzset")))))

    (define (offset-at-start-of zone day)
      (let* ((index (floor-remainder day days-kept)) (kept (vector-ref (zone-days zone) index)))
        (if (and kept (= (car kept) day))
            (cdr kept)
            (let ((offset (ask-offset zone (* day seconds-per-day))))
              (vector-set! (zone-days zone) index (cons day offset))
              offset))))

    ;; No zone has changed its offset and changed it back within a day.
    (define (named-offset zone second)
      (let* ((day (floor-quotient second seconds-per-day)) (offset (offset-at-start-of zone day)))
        (if (= offset (offset-at-start-of zone (+ day 1))) offset (ask-offset zone second))))

    ;;; Any zone

    (define (offset-at zone utc-second)
      (cond ((exact-integer? zone) zone)
            ((string? zone) (named-offset (find-named-zone zone) utc-second))
            (else (local-offset utc-second))))

    ;; The offset when the zone's clocks show these seconds since 1970. If they show them twice or
    ;; never, it is the offset from before the change.
    (define (offset-on-clock zone shown)
      (let ((before (offset-at zone (- shown seconds-per-day)))
            (after (offset-at zone (+ shown seconds-per-day))))
        (if (or (= before after)
                (= before (offset-at zone (- shown before)))
                (not (= after (offset-at zone (- shown after)))))
            before
            after)))))
