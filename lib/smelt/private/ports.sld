; Ports, files, the process and time.
(define-library (smelt private ports)
  (export
   port? input-port? output-port? textual-port? binary-port? input-port-open? output-port-open?
   current-input-port current-output-port current-error-port
   close-port close-input-port close-output-port call-with-port eof-object eof-object?
   open-input-string open-output-string get-output-string
   open-input-bytevector open-output-bytevector get-output-bytevector
   read read-char peek-char char-ready? read-line read-string
   read-u8 peek-u8 u8-ready? read-bytevector read-bytevector!
   write write-shared write-simple display newline write-char write-string
   write-u8 write-bytevector flush-output-port
   open-input-file open-output-file open-binary-input-file open-binary-output-file
   call-with-input-file call-with-output-file with-input-from-file with-output-to-file
   file-exists? delete-file
   command-line exit emergency-exit get-environment-variable get-environment-variables
   current-second current-jiffy jiffies-per-second
   taking-descriptors)
  (import (smelt primitives) (smelt private syntax) (smelt private control))
  (begin
    ; These parameters have the fixed keys 0, 1 and 2, so the procedures below find their default
    ; port without calling them.
    (define-syntax input (syntax-rules () ((_) (%parameter-value 0 (%default-port 0)))))
    (define-syntax output (syntax-rules () ((_) (%parameter-value 1 (%default-port 1)))))

    (define-syntax port-parameter
      (syntax-rules ()
        ((_ name key suitable? description)
         (make-port-parameter
          key
          (lambda (port) (if (suitable? port) port (%fail-argument 'name 1 description port)))))))
    (define current-input-port (port-parameter current-input-port 0 input-port? "an input port"))
    (define current-output-port
      (port-parameter current-output-port 1 output-port? "an output port"))
    (define current-error-port (port-parameter current-error-port 2 output-port? "an output port"))

    ; A procedure whose last argument is an optional port.
    (define-syntax with-port
      (syntax-rules ()
        ((_ default (primitive argument ...))
         (case-lambda
           ((argument ...) (primitive argument ... (default)))
           ((argument ... port) (primitive argument ... port))))))

    ; A procedure of a sequence, and an optional port, start and end.
    (define-syntax with-port-and-range
      (syntax-rules ()
        ((_ default primitive length)
         (case-lambda
           ((sequence) (primitive sequence (default) 0 (length sequence)))
           ((sequence port) (primitive sequence port 0 (length sequence)))
           ((sequence port start) (primitive sequence port start (length sequence)))
           ((sequence port start end) (primitive sequence port start end))))))

    (define read (with-port input (%read)))
    (define read-char (with-port input (%read-char)))
    (define peek-char (with-port input (%peek-char)))
    (define char-ready? (with-port input (%char-ready?)))
    (define read-line (with-port input (%read-line)))
    (define read-string (with-port input (%read-string count)))
    (define read-u8 (with-port input (%read-u8)))
    (define peek-u8 (with-port input (%peek-u8)))
    (define u8-ready? (with-port input (%u8-ready?)))
    (define read-bytevector (with-port input (%read-bytevector count)))
    (define read-bytevector! (with-port-and-range input %read-bytevector! bytevector-length))

    (define write (with-port output (%write object)))
    (define write-shared (with-port output (%write-shared object)))
    (define write-simple (with-port output (%write-simple object)))
    (define display (with-port output (%display object)))
    (define newline (with-port output (%newline)))
    (define write-char (with-port output (%write-char char)))
    (define write-u8 (with-port output (%write-u8 byte)))
    (define flush-output-port (with-port output (%flush-output-port)))
    (define write-string (with-port-and-range output %write-string string-length))
    (define write-bytevector (with-port-and-range output %write-bytevector bytevector-length))

    ; Any number of results travel as one object, so a variable can hold them.
    (define (call-with-port port procedure)
      (unless (port? port) (%fail-argument 'call-with-port 1 "a port" port))
      (let ((results (procedure port)))
        (close-port port)
        results))

    ; The way round this loop lets the collector close the ports that have been dropped.
    (define-syntax taking-descriptors
      (syntax-rules ()
        ((_ call) (let retry () (let ((result call)) (if (eq? result #t) (retry) result))))))

    (define-syntax opening
      (syntax-rules ()
        ((_ name open path)
         (taking-descriptors
          (open (if (string? path) path (%fail-argument 'name 1 "a string" path)))))))

    (define (open-input-file path) (opening open-input-file %open-input-file path))
    (define (open-output-file path) (opening open-output-file %open-output-file path))
    (define (open-binary-input-file path)
      (opening open-binary-input-file %open-binary-input-file path))
    (define (open-binary-output-file path)
      (opening open-binary-output-file %open-binary-output-file path))

    ; Opening a file for output empties it, so a call that is bound to fail must do so before that.
    (define (open-output-for name path procedure)
      (unless (procedure? procedure) (%fail-argument name 2 "a procedure" procedure))
      (open-output-file path))

    (define (call-with-input-file path procedure)
      (call-with-port (open-input-file path) procedure))
    (define (call-with-output-file path procedure)
      (call-with-port (open-output-for 'call-with-output-file path procedure) procedure))
    (define (with-input-from-file path thunk)
      (call-with-port (open-input-file path)
                      (lambda (port) (parameterize ((current-input-port port)) (thunk)))))
    (define (with-output-to-file path thunk)
      (call-with-port (open-output-for 'with-output-to-file path thunk)
                      (lambda (port) (parameterize ((current-output-port port)) (thunk)))))

    (define exit
      (case-lambda
        (() (%unwind-all) (%exit (%tests-have-passed?)))
        ((status) (%unwind-all) (%exit status))))
    (define emergency-exit
      (case-lambda
        (() (%exit (%tests-have-passed?)))
        ((status) (%exit status))))))
