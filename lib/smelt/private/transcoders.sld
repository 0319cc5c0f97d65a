;; The transcoders of SRFI 181. A transcoded port is a custom port whose buffers have an encoding
;; (src/runtime/ports/encoding.c), and whose source and sink are a binary port.
(define-library (smelt private transcoders)
  (import (scheme base) (only (scheme char) string-upcase)
          (only (srfi 13) string-contains string-suffix?) (smelt private checks)
          (smelt private port-handlers)
          (only (smelt primitives) %count-unread %feed-bytes! %open-fed-port %set-port-encoding!
                %set-transcoding! %take-output! %take-skipped-char! port-has-set-port-position!?))
  (export make-codec latin-1-codec utf-8-codec utf-16-codec native-eol-style
          make-transcoder native-transcoder transcoded-port bytevector->string string->bytevector
          unknown-encoding-error? unknown-encoding-error-name
          i/o-decoding-error? i/o-encoding-error? i/o-encoding-error-char)
  (begin
    ;;; Errors, which are ordinary ones, known by their messages

    (define unknown-encoding "make-codec: the system has no encoding named")

    (define (unknown-encoding-error? object)
      (and (error-object? object) (equal? (error-object-message object) unknown-encoding)))

    (define (i/o-encoding-error? object)
      (and (error-object? object)
           (let ((message (error-object-message object))
                 (irritants (error-object-irritants object)))
             (and (string? message) (string-suffix? " has no character" message)
                  (pair? irritants) (char? (car irritants))))))

    (define (i/o-decoding-error? object)
      (and (read-error? object)
           (string-contains (error-object-message object) ": the text is not valid ")
           #t))

    (define (unknown-encoding-error-name problem)
      (check-argument 'unknown-encoding-error-name 1 unknown-encoding-error?
                      "an error about an unknown encoding" problem)
      (car (error-object-irritants problem)))

    (define (i/o-encoding-error-char problem)
      (check-argument 'i/o-encoding-error-char 1 i/o-encoding-error? "an encoding error" problem)
      (car (error-object-irritants problem)))

    ;;; Codecs

    (define-record-type codec (codec-named name) codec? (name codec-name))

    (define latin-1 (codec-named "ISO-8859-1"))
    (define utf-8 (codec-named "UTF-8"))
    (define utf-16 (codec-named "UTF-16"))
    (define (latin-1-codec) latin-1)
    (define (utf-8-codec) utf-8)
    (define (utf-16-codec) utf-16)

    ;; Some names that the Web uses are not those of `iconv`.
    (define (system-name name)
      (cond ((assoc name '(("UTF8" . "UTF-8") ("LATIN-1" . "ISO-8859-1")
                           ("ISO-8859-8-I" . "ISO-8859-8") ("X-MAC-CYRILLIC" . "MAC-CYRILLIC")))
             => cdr)
            (else name)))

    (define (make-codec name)
      (check-argument 'make-codec 1 string? "a string" name)
      (let ((encoding (system-name (string-upcase name))))
        (guard (problem (else (error unknown-encoding (string-copy name))))
          (%set-port-encoding! (open-output-bytevector) encoding #f 'make-codec))
        (codec-named encoding)))

    ;;; Transcoders

    (define-record-type transcoder (new-transcoder codec eol-style mode) transcoder?
      (codec transcoder-codec)
      (eol-style transcoder-eol-style)
      (mode transcoder-mode))

    (define (make-transcoder codec eol-style mode)
      (check-argument 'make-transcoder 1 codec? "a codec" codec)
      (check-argument 'make-transcoder 2 (lambda (style) (memq style '(none lf crlf)))
                      "none, lf or crlf" eol-style)
      (check-argument 'make-transcoder 3 (lambda (mode) (memq mode '(raise replace)))
                      "raise or replace" mode)
      (new-transcoder codec eol-style mode))

    (define (native-eol-style) 'lf)
    (define (native-transcoder) (new-transcoder utf-8 'none 'raise))

    ;; Returns the buffer, which is a new binary port.
    (define (transcoding operation buffer transcoder)
      (check-argument operation 2 transcoder? "a transcoder" transcoder)
      (%set-port-encoding! buffer (codec-name (transcoder-codec transcoder))
                           (eq? (transcoder-mode transcoder) 'replace) operation)
      (%set-transcoding! buffer
                         (case (transcoder-eol-style transcoder) ((none) 0) ((lf) 1) (else 2)))
      buffer)

    (define (feed! buffer bytes) (%feed-bytes! buffer bytes (bytevector-length bytes)))

    (define (check-encoded buffer)
      (let ((char (%take-skipped-char! buffer)))
        (when char (error "the transcoder's encoding has no character" char))))

    (define (bytevector->string bytes transcoder)
      (check-argument 'bytevector->string 1 bytevector? "a bytevector" bytes)
      (let ((buffer (transcoding 'bytevector->string (%open-fed-port #t "bytevector") transcoder)))
        (feed! buffer bytes)
        (feed! buffer (bytevector))
        (let ((text (read-string (+ (%count-unread buffer) 1) buffer)))
          (close-port buffer)
          (if (eof-object? text) (string) text))))

    (define (string->bytevector text transcoder)
      (check-argument 'string->bytevector 1 string? "a string" text)
      (let ((buffer (transcoding 'string->bytevector (open-output-bytevector) transcoder)))
        (write-string text buffer)
        (close-port buffer)
        (check-encoded buffer)
        (get-output-bytevector buffer)))

    ;;; Ports

    ;; It waits for one byte only, and takes along what the port has at hand, unless that would move
    ;; the place where the port writes.
    (define (decoding-source port buffer)
      (define most (if (and (output-port? port) (port-has-set-port-position!? port)) 1 65536))
      (make-source buffer
                   (lambda (first?)
                     (peek-u8 port)
                     (let ((bytes (read-bytevector (max 1 (min most (%count-unread port))) port)))
                       (feed! buffer (if (eof-object? bytes) (bytevector) bytes))))
                   (lambda () (u8-ready? port))))

    (define (encoding-sink port buffer)
      (make-sink buffer
                 (lambda ()
                   (let ((bytes (%take-output! buffer)))
                     (unless (zero? (bytevector-length bytes)) (write-bytevector bytes port)))
                   (check-encoded buffer))
                 (lambda () (when (output-port-open? port) (flush-output-port port)))))

    (define (transcoded-port port transcoder)
      (define name "transcoded")
      (define (prepare buffer) (transcoding 'transcoded-port buffer transcoder))
      (check-argument 'transcoded-port 1 binary-port? "a binary port" port)
      (make-handled-port
       name #f
       (and (input-port? port) (decoding-source port (prepare (%open-fed-port #t name))))
       (and (output-port? port) (encoding-sink port (prepare (open-output-bytevector))))
       (no-positions)
       (lambda () (close-port port))))))
