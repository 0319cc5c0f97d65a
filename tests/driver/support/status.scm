;; A figure from /proc/self/status, such as "VmHWM:" for the peak of resident memory.
(define (status-kilobytes label)
  (let ((status (open-input-file "/proc/self/status")) (width (string-length label)))
    (let next ((line (read-line status)))
      (if (string=? (substring line 0 (min width (string-length line))) label)
          (read (open-input-string (substring line width (string-length line))))
          (next (read-line status))))))
