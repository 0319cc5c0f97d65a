;; Text in any encoding that the system's `iconv` has. src/runtime/ports/encoding.c converts it.
(define-library (smelt encoding)
  (import (scheme base) (scheme case-lambda) (scheme file) (smelt private checks)
          (only (smelt private text) decoded-text replace-mode?)
          (only (smelt primitives) %set-port-encoding!))
  (export set-port-encoding! open-encoded-input-file open-encoded-output-file
          decode-bytevector encode-string)
  (begin
    ;; Checks the encoding and the mode, and tells whether that is `replace`.
    (define (replaces? operation encoding mode)
      (check-argument operation 2 string? "the name of an encoding, as a string" encoding)
      (replace-mode? operation 3 mode))

    ;; Returns the port.
    (define (encoded operation port encoding mode)
      (%set-port-encoding! port encoding (replaces? operation encoding mode) operation)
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

    (define decode-bytevector
      (case-lambda
        ((bytes encoding) (decode-bytevector bytes encoding 'raise))
        ((bytes encoding mode)
         (check-argument 'decode-bytevector 1 bytevector? "a bytevector" bytes)
         (decoded-text 'decode-bytevector bytes encoding
                       (replaces? 'decode-bytevector encoding mode)))))

    (define-with-encoding (encode-string (text string? "a string") encode)
      (let ((port (encode (open-output-bytevector))))
        (write-string text port)
        (close-port port)
        (get-output-bytevector port)))))
