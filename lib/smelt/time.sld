;; The part of SRFI 19 that makes and takes apart the time objects of SRFI 170.
(define-library (smelt time)
  (import (smelt private times))
  (export make-time time? time-type time-nanosecond time-second time-utc time-monotonic))
