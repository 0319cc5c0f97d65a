;; The custom ports of SRFI 181: sources and sinks that call the program's own procedures.
(define-library (smelt private custom-ports)
  (import (scheme base) (scheme case-lambda) (only (srfi 1) take) (smelt private checks)
          (smelt private port-handlers)
          (only (smelt primitives) %count-unread %drop-unread! %feed-bytes! %make-file-error
                %open-fed-port %take-output!))
  (export make-custom-binary-input-port make-custom-textual-input-port
          make-custom-binary-output-port make-custom-textual-output-port
          make-custom-binary-input/output-port make-file-error)
  (begin
    (define (make-file-error . objects)
      (if (and (pair? objects) (string? (car objects)))
          (%make-file-error (car objects) (cdr objects))
          (%make-file-error "file error" objects)))

    (define (checked-count name count least most)
      (unless (and (exact-integer? count) (<= least count most))
        (error (string-append "the " name " of a custom port must return a count from "
                              (number->string least) " to " (number->string most) ", got")
               count))
      count)

    ;; Returns a procedure that feeds the buffer as much as it can, or else a single element.
    (define (make-feeder buffer binary? read!)
      (let* ((size (if binary? 4096 1024))
             (piece (if binary? (make-bytevector size 0) (make-vector size #\space))))
        (lambda (singly?)
          (let* ((room (if singly? 1 size))
                 (count (checked-count "read!" (read! piece 0 room) 0 room)))
            (if binary?
                (%feed-bytes! buffer piece count)
                (let ((bytes (string->utf8 (vector->string piece 0 count))))
                  (%feed-bytes! buffer bytes (bytevector-length bytes))))
            count))))

    ;; Returns the source and the positions. A position that is not a count of bytes allows no
    ;; arithmetic, so such a port reads one element at a time, and remembers where each of them was.
    (define (open-source name binary? writes? read! get-position set-position!)
      (define buffer (%open-fed-port binary? name))
      (define feed! (make-feeder buffer binary? read!))
      (define places '()) ; the latest first
      (define (counts-bytes? position) (and binary? (exact-integer? position)))
      (define (fill! first?)
        (let ((place (and get-position (get-position))))
          (if (and get-position (not (counts-bytes? place)))
              (begin
                (when first?
                  (set! places (take places (min (length places) (%count-unread buffer)))))
                (when (positive? (feed! #t)) (set! places (cons place places))))
              ;; A port that cannot go back must not read past the place where it may write.
              (feed! (and writes? set-position! (not get-position))))))
      (define (get)
        (let ((unread (%count-unread buffer)))
          (if (<= 1 unread (length places))
              (list-ref places (- unread 1))
              (let ((place (get-position))) (if (counts-bytes? place) (- place unread) place)))))
      (define (set position)
        (set-position! position)
        (%drop-unread! buffer)
        (set! places '()))
      (define (give-back!)
        (if (positive? (%count-unread buffer)) (set (get)) (%drop-unread! buffer)))
      (values (make-source buffer fill! #f)
              (make-positions (and get-position get) (and set-position! set)
                              (and get-position set-position! give-back!))))

    ;; A piece counts as written only once `write!` has returned, so an escape loses none of it.
    (define (open-sink binary? write! flush)
      (define buffer (if binary? (open-output-bytevector) (open-output-string)))
      (define piece #f)
      (define written 0)
      (define (size piece) (if binary? (bytevector-length piece) (string-length piece)))
      (define (drain!)
        (unless (and piece (< written (size piece)))
          (set! piece (%take-output! buffer))
          (set! written 0))
        (let* ((offered piece) (start written) (left (- (size offered) start)))
          (when (positive? left)
            (let ((count (checked-count "write!" (write! offered start left) 1 left)))
              (when (eq? offered piece) (set! written (max written (+ start count))))
              (drain!)))))
      (make-sink buffer drain! flush))

    (define (open-custom-port id binary? read! write! get-position set-position! close flush)
      (let ((name (cond ((string? id) id) ((symbol? id) (symbol->string id)) (else "custom"))))
        (let-values (((source positions)
                      (if read!
                          (open-source name binary? write! read! get-position set-position!)
                          (values #f (make-positions get-position set-position! #f)))))
          (make-handled-port name binary? source (and write! (open-sink binary? write! flush))
                             positions close))))

    (define (check-procedures operation required optional)
      (do ((rest required (cdr rest)) (position 2 (+ position 1))) ((null? rest))
        (check-procedure operation position (car rest)))
      (do ((rest optional (cdr rest)) (position (+ 2 (length required)) (+ position 1)))
          ((null? rest))
        (when (car rest)
          (check-argument operation position procedure? "a procedure or #f" (car rest)))))

    (define-syntax define-input-maker
      (syntax-rules ()
        ((_ name binary?)
         (define (name id read! get-position set-position! close)
           (check-procedures 'name (list read!) (list get-position set-position! close))
           (open-custom-port id binary? read! #f get-position set-position! close #f)))))

    (define-input-maker make-custom-binary-input-port #t)
    (define-input-maker make-custom-textual-input-port #f)

    (define-syntax define-output-maker
      (syntax-rules ()
        ((_ (name transfer ...) binary? read! write!)
         (define name
           (case-lambda
             ((id transfer ... get-position set-position! close)
              (name id transfer ... get-position set-position! close #f))
             ((id transfer ... get-position set-position! close flush)
              (check-procedures 'name (list transfer ...)
                                (list get-position set-position! close flush))
              (open-custom-port id binary? read! write! get-position set-position! close
                                flush)))))))

    (define-output-maker (make-custom-binary-output-port write!) #t #f write!)
    (define-output-maker (make-custom-textual-output-port write!) #f #f write!)
    (define-output-maker (make-custom-binary-input/output-port read! write!) #t read! write!)))
