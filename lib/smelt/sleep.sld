;; Waiting for a while.
(define-library (smelt sleep)
  (import (scheme base) (only (srfi 4) s64vector) (smelt private system) (smelt private times)
          (only (smelt primitives) %fail-argument))
  (export sleep)
  (begin
    (define (now) (time->nanoseconds (current-time time-monotonic)))

    (define (nanoseconds-in span)
      (cond ((and (time? span) (eq? (time-type span) time-duration)) (time->nanoseconds span))
            ((rational? span) (ceiling (* (exact span) billion)))
            (else (%fail-argument 'sleep 1 "a finite number of seconds, or a duration" span))))

    ;; A signal ends the system's wait early, and this loop is where the REPL then sees Ctrl-C.
    (define (sleep span)
      (let ((end (+ (now) (nanoseconds-in span))) (port (current-output-port)))
        (when (output-port-open? port) (flush-output-port port))
        (do ((left (- end (now)) (- end (now)))) ((<= left 0))
          (call-c int "nanosleep"
                  (s64vector (s64vector (min (quotient left billion) 86400)
                                        (remainder left billion)))
                  (pointer 0)))))))
