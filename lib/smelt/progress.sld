;; A progress bar on the current error port.
(define-library (smelt progress)
  (import (scheme base) (scheme case-lambda) (scheme process-context) (scheme time)
          (only (srfi 13) string-pad) (only (srfi 170) terminal?) (smelt private checks)
          (smelt private keywords))
  (export call-with-progress)
  (begin
    (define bar-width 20)
    (define drawings-per-second 10)

    (define (clock-text seconds)
      (define (sixtieths count) (string-append ":" (string-pad (number->string count) 2 #\0)))
      (let ((minutes (quotient seconds 60)))
        (string-append (if (< minutes 60)
                           (number->string minutes)
                           (string-append (number->string (quotient minutes 60))
                                          (sixtieths (remainder minutes 60))))
                       (sixtieths (remainder seconds 60)))))

    (define (progress-text done total jiffies last?)
      (let ((elapsed (clock-text (quotient jiffies (jiffies-per-second)))))
        (if total
            (let* ((part (if (< done total) (/ done total) 1)) (filled (floor (* part bar-width))))
              (string-append
               (string-pad (number->string (floor (* part 100))) 3) "% ["
               (make-string filled #\#) (make-string (- bar-width filled) #\space) "] "
               (number->string done) "/" (number->string total) " " elapsed
               ;; The first second says too little about the pace.
               (if (and (not last?) (< 0 part 1) (>= jiffies (jiffies-per-second)))
                   (string-append ", "
                                  (clock-text (ceiling (/ (* jiffies (- 1 part))
                                                          (* part (jiffies-per-second)))))
                                  " left")
                   "")))
            (string-append (number->string done) " " elapsed))))

    ;; The terminal's wrapping is off while the line is written, so that one which is too long for
    ;; it is cut short, and the next drawing still covers it.
    (define (draw text port)
      (write-string (string-append "\r\x1B;[?7l" text "\x1B;[K\x1B;[?7h") port)
      (flush-output-port port))

    (define (printable text)
      (string-map (lambda (char)
                    (if (or (char<? char #\space) (char<=? #\delete char #\x9F)) #\space char))
                  text))

    (define (can-draw-on? port)
      (and (terminal? port) (not (equal? (get-environment-variable "TERM") "dumb"))))

    (define (call-with-progress total procedure . options)
      (when total (check-count 'call-with-progress 1 total))
      (check-procedure 'call-with-progress 2 procedure)
      (check-options 'call-with-progress '(label show) options)
      (let* ((port (current-error-port))
             (label (checked-option 'call-with-progress options 'label #f string?))
             (prefix (if label (string-append (printable label) " ") ""))
             (show? (boolean-option 'call-with-progress options 'show (can-draw-on? port)))
             (start (current-jiffy))
             (next-drawing #f) ; a jiffy, while the bar is on the screen
             (done 0))
        (define (update! last?)
          (let ((now (current-jiffy)))
            (set! next-drawing
                  (and (not last?) (+ now (quotient (jiffies-per-second) drawings-per-second))))
            (draw (string-append prefix (progress-text done total (- now start) last?)) port)))
        (define (advance! count)
          (check-count 'call-with-progress 1 count)
          (set! done (+ done count))
          (when (and next-drawing (>= (current-jiffy) next-drawing)) (update! #f)))
        (dynamic-wind
         (lambda () (when show? (update! #f)))
         (lambda () (procedure (case-lambda (() (advance! 1)) ((count) (advance! count)))))
         (lambda () (when show? (update! #t) (newline port))))))))
