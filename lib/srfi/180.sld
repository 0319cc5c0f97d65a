;; SRFI 180, JSON. The text itself is read and written by src/runtime/formats/.
(define-library (srfi 180)
  (import (scheme base) (scheme case-lambda) (smelt private checks) (smelt private json-input)
          (only (smelt primitives) json-error? %fail-argument %fail-in-json %json-write))
  (export json-error? json-error-reason json-null?
          json-nesting-depth-limit json-number-of-character-limit
          json-generator json-fold json-read json-lines-read json-sequence-read
          json-accumulator json-write)
  (begin
    (define (json-null? object) (eq? object 'null))

    (define (json-error-reason object)
      (check-argument 'json-error-reason 1 json-error? "a JSON error" object)
      (let ((message (error-object-message object)) (ending ", got"))
        ;; A message that leads up to an irritant must make sense without it.
        (if (null? (error-object-irritants object))
            message
            (string-copy message 0 (- (string-length message) (string-length ending))))))

    ;;; Reading

    (define-syntax with-source
      (syntax-rules ()
        ((_ operation position (argument ...) source body ...)
         (case-lambda
           ((argument ...) (operation argument ... (current-input-port)))
           ((argument ... input)
            (let ((source (open-source 'operation position input))) body ...))))))

    (define (read-value source settings)
      ;; The value that starts with the item.
      (define (finish item depth)
        (cond ((not (char? item)) item)
              ((eqv? item #\[) (list->vector (elements first-element (+ depth 1))))
              (else (members first-key (+ depth 1)))))
      (define (elements expectation depth)
        (let loop ((expectation expectation) (reversed '()))
          (let ((item (read-item source expectation depth settings)))
            (if (eof-object? item)
                (reverse reversed)
                (loop next-element (cons (finish item depth) reversed))))))
      (define (members expectation depth)
        (let ((key (read-item source expectation depth settings)))
          (if (eof-object? key)
              '()
              (let* ((item (read-item source member-value depth settings))
                     (member (cons key (finish item depth))))
                (cons member (members next-key depth))))))
      (finish (read-item source top-value 0 settings) 0))

    (define json-read
      (with-source json-read 1 () source (read-value source (start-text unframed #t))))

    ;; A generator of the records' values. After an error, its next call skips the rest of that
    ;; record. `read-record` is given a thunk that reads one. It returns the value, or a character,
    ;; which no value can be, to skip the record.
    (define (record-generator source framing read-record)
      (let ((within-record? #f))
        (lambda ()
          (let next ()
            (let ((settings (start-text framing #t)))
              (when within-record? (read-item source broken-record 0 settings))
              ;; The port may fail between records, and then the next line must not be skipped. In a
              ;; sequence, skipping stops at the separator that starts the next record.
              (set! within-record? (= framing in-sequence))
              (let ((object (if (eof-object? (read-item source record-start 0 settings))
                                (eof-object)
                                (read-record (lambda ()
                                               (set! within-record? #t)
                                               (let ((object (read-value source settings)))
                                                 (read-item source record-end 0 settings)
                                                 object))))))
                (cond ((char? object) (next))
                      (else (set! within-record? #f) object))))))))

    (define json-lines-read
      (with-source json-lines-read 1 () source
        (record-generator source in-lines (lambda (read) (read)))))

    ;; RFC 7464 has a reader go on after a text that is broken, as by a crash of its writer.
    (define json-sequence-read
      (with-source json-sequence-read 1 () source
        (record-generator source in-sequence
                          (lambda (read)
                            (guard (problem ((and (json-error? problem) (read-error? problem)) #\x))
                              (read))))))

    (define (event-generator source)
      ;; What is expected next in each array and object that is open, and then outside them all.
      (let ((settings (start-text unframed #f)) (expectations (list top-value)) (depth 0))
        (define (enter expectation event)
          (set! expectations (cons expectation expectations))
          (set! depth (+ depth 1))
          event)
        (define (leave event)
          (set! expectations (cdr expectations))
          (set! depth (- depth 1))
          event)
        (lambda ()
          (let* ((expected (car expectations))
                 (item (if expected (read-item source expected depth settings) (eof-object))))
            (set-car! expectations
                      (cond ((zero? depth) #f)
                            ((<= expected next-element) next-element)
                            ((= expected member-value) next-key)
                            (else member-value)))
            (cond ((eqv? item #\[) (enter first-element 'array-start))
                  ((eqv? item #\{) (enter first-key 'object-start))
                  ((or (zero? depth) (not (eof-object? item))) item)
                  (else (leave (if (<= expected next-element) 'array-end 'object-end))))))))

    (define json-generator (with-source json-generator 1 () source (event-generator source)))

    (define json-fold
      (with-source json-fold 7 (add array-start array-end object-start object-end seed) source
        (let ((next (event-generator source)))
          (let loop ((seed seed) (outer '()))
            (let ((event (next)))
              (case event
                ((array-start) (loop (array-start seed) (cons seed outer)))
                ((object-start) (loop (object-start seed) (cons seed outer)))
                ((array-end) (loop (add (array-end seed) (car outer)) (cdr outer)))
                ((object-end) (loop (add (object-end seed) (car outer)) (cdr outer)))
                (else (if (eof-object? event) seed (loop (add event seed) outer)))))))))

    ;;; Writing

    (define (check-output operation position output)
      (unless (or (output-port? output) (procedure? output))
        (%fail-argument operation position "an output port or an accumulator" output)))

    (define (json-text object)
      (let ((port (open-output-string)))
        (%json-write object port)
        (get-output-string port)))

    (define json-write
      (case-lambda
        ((object) (%json-write object (current-output-port)))
        ((object output)
         (check-output 'json-write 2 output)
         (if (port? output) (%json-write object output) (output (json-text object))))))

    (define (json-accumulator output)
      (check-output 'json-accumulator 1 output)
      ;; The state of each array and object that is open, and then the state outside them all.
      (let ((states (list 'start)))
        (define (put text) (if (port? output) (write-string text output) (output text)))
        (define (refuse expected event)
          (%fail-in-json (string-append "json-accumulator: expected " expected ", got")
                         (list event)))
        (define (put-after separator text state)
          (when separator (put separator))
          (put text)
          (set-car! states state))
        (define (put-value event separator state expected)
          (case event
            ((array-start)
             (put-after separator "[" state)
             (set! states (cons 'first-element states)))
            ((object-start)
             (put-after separator "{" state)
             (set! states (cons 'first-key states)))
            (else
             (unless (or (string? event) (number? event) (boolean? event) (json-null? event))
               (refuse expected event))
             (put-after separator (json-text event) state))))
        (define (close text)
          (put text)
          (set! states (cdr states)))
        (lambda (event)
          (let ((state (car states)))
            (case state
              ((start end)
               (cond ((eof-object? event) (unless (port? output) (output event)))
                     ((eq? state 'start) (put-value event #f 'end "a value"))
                     (else (refuse "the end-of-file object after the whole value" event))))
              ((first-element next-element)
               (if (eq? event 'array-end)
                   (close "]")
                   (put-value event (and (eq? state 'next-element) ",") 'next-element
                              "a value or array-end")))
              ((member-value) (put-value event ":" 'next-key "a value after the key"))
              (else
               (cond ((eq? event 'object-end) (close "}"))
                     ((string? event)
                      (put-after (and (eq? state 'next-key) ",") (json-text event) 'member-value))
                     (else (refuse "a string as a key, or object-end" event)))))))))))
