;; Text in any encoding that the system's `iconv` has. src/runtime/ports/encoding.c converts it.
(define-library (smelt encoding)
  (import (scheme base) (scheme case-lambda) (scheme file) (smelt private checks)
          (only (smelt primitives) %set-port-encoding!))
  (export set-port-encoding! open-encoded-input-file open-encoded-output-file
          decode-bytevector encode-string)
  (begin
    ;; Returns the port.
    (define (encoded operation port encoding mode)
      (check-argument operation 2 string? "the name of an encoding, as a string" encoding)
      (check-argument operation 3 (lambda (mode) (memq mode '(raise replace))) "raise or replace"
                      mode)
      (%set-port-encoding! port encoding (eq? mode 'replace) operation)
      port)

    (define-syntax define-with-encoding
      (syntax-rules ()
        ((_ (name (subject valid? description) encode) body ...)
         (define name
           (case-lambda
             ((subject encoding) (name subject encoding 'raise))
             ((subject encoding mode)
              (check-argument 'name 1 valid? description subject)
              (let ((encode (lambda (port) (encoded 'name port encoding mode)))) body ...)))))))

    (define-with-encoding (set-port-encoding! (port port? "a port") encode)
      (encode port)
      (if #f #f))

    (define-with-encoding (open-encoded-input-file (name string? "a string") encode)
      (encode (open-input-file name)))

    ;; Opening the file empties it, so a wrong encoding must be found before that.
    (define-with-encoding (open-encoded-output-file (name string? "a string") encode)
      (encode (open-output-bytevector))
      (encode (open-output-file name)))

    (define-with-encoding (decode-bytevector (bytes bytevector? "a bytevector") encode)
      (let ((port (encode (open-input-bytevector bytes))))
        (let loop ((pieces '()))
          (let ((piece (read-string (+ (bytevector-length bytes) 1) port)))
            (if (eof-object? piece)
                (apply string-append (reverse pieces))
                (loop (cons piece pieces)))))))

    (define-with-encoding (encode-string (text string? "a string") encode)
      (let ((port (encode (open-output-bytevector))))
        (write-string text port)
        (close-port port)
        (get-output-bytevector port)))))
