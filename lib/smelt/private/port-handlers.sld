;; The handler of a custom port, which does each operation on it (src/runtime/ports/custom.h). The
;; port's source and sink may raise, escape or come back, so they are called only between
;; primitives, while all that has been read or written so far is in a buffer.
(define-library (smelt private port-handlers)
  (import (scheme base) (only (srfi 143) fixnum?) (smelt private checks)
          (only (smelt primitives) %check-encodable %close-custom-port! %count-unread %display
                %fail-argument %json-write %make-custom-port %may-try-again? %reject-csv-row
                %try-input %write %write-shared %write-simple))
  (export make-handled-port make-source make-sink make-positions no-positions)
  (begin
    ;; `(fill! first?)` feeds the buffer once, and is told whether it is the operation's first time.
    ;; `(ready?)` says whether it would do so without waiting; it is #f if that cannot be known.
    (define-record-type source (make-source buffer fill! ready?) #f
      (buffer source-buffer)
      (fill! source-fill!)
      (ready? source-ready?))

    ;; `(drain!)` passes on all that the buffer holds. `flush` may be #f.
    (define-record-type sink (make-sink buffer drain! flush) #f
      (buffer sink-buffer)
      (drain! sink-drain!)
      (flush sink-flush))

    ;; Each may be #f. `(give-back!)` undoes any reading ahead, before the port is written to.
    (define-record-type positions (make-positions get set give-back!) #f
      (get positions-get)
      (set positions-set)
      (give-back! positions-give-back!))

    (define (no-positions) (make-positions #f #f #f))

    ;;; Input

    ;; As in InputOperation.
    (define (input-code operation)
      (case operation
        ((%read-char) 0) ((%peek-char) 1) ((%read-u8) 2) ((%peek-u8) 3) ((%read-line) 4)
        ((%read-string) 5) ((%read-bytevector) 6) ((%read-bytevector!) 7) ((%read) 8)
        ((%read-json-item) 9) ((%read-csv-row) 10) ((%find-csv-separator) 11)
        ((%read-csv-separator-line) 12)))

    (define (check-index operation position object)
      (unless (and (fixnum? object) (>= object 0))
        (%fail-argument operation position "an exact non-negative integer" object)))

    (define (read-from source operation first second third)
      (let ((buffer (source-buffer source)) (code (input-code operation)))
        (let try ((first? #t))
          (let ((result (%try-input buffer code first second third)))
            (if (eq? result buffer)
                (let feed ((first? first?))
                  ((source-fill! source) first?)
                  (if (%may-try-again? buffer) (try #f) (feed #f)))
                result)))))

    (define (has-input? source)
      (let ((buffer (source-buffer source)) (ready? (source-ready? source)))
        (or (not ready?)
            (positive? (%count-unread buffer))
            (not (eq? buffer (%try-input buffer (input-code '%peek-char) #f #f #f)))
            (and (ready?) (begin ((source-fill! source) #t) (has-input? source))))))

    (define (do-input source operation first second third)
      (case operation
        ((%char-ready? %u8-ready?) (and (char-ready? (source-buffer source)) (has-input? source)))
        ((%reject-csv-row) (%reject-csv-row (source-buffer source) first))
        (else
         (case operation
           ((%read-string %read-bytevector) (check-index operation 1 first))
           ((%read-bytevector!)
            (check-argument operation 1 bytevector? "a bytevector" first)
            (check-index operation 3 second)
            (check-index operation 4 third)))
         (read-from source operation first second third))))

    ;;; Output

    (define (do-output buffer operation first second third)
      (case operation
        ((%write-char) (write-char first buffer))
        ((%write-u8) (write-u8 first buffer))
        ((%newline) (newline buffer))
        ((%write-string) (write-string first buffer second third))
        ((%write-bytevector) (write-bytevector first buffer second third))
        ((%display) (%display first buffer))
        ((%write) (%write first buffer))
        ((%write-shared) (%write-shared first buffer))
        ((%write-simple) (%write-simple first buffer))
        ((%json-write) (%json-write first buffer))
        ((%flush-output-port) (flush-output-port buffer))))

    (define (drain! sink) (when sink ((sink-drain! sink))))

    (define (flush! sink)
      (drain! sink)
      (when (and sink (sink-flush sink)) ((sink-flush sink))))

    ;;; The port

    (define (port-argument-position operation)
      (case operation
        ((%read-string %read-bytevector %read-bytevector! %write-char %write-u8 %write-string
          %write-bytevector %display %write %write-shared %write-simple %json-write)
         2)
        (else 1)))

    ;; `source`, `sink` and `close` may each be #f.
    (define (make-handled-port name binary? source sink positions close)
      (define (require operation holds? description)
        (unless holds?
          (%fail-argument operation (port-argument-position operation) description port)))
      (define (open?) (or (input-port-open? port) (output-port-open? port)))
      (define (close!)
        (when (open?)
          (flush! sink) ; first, so that the port can still be written to if this fails
          (when sink (close-port (sink-buffer sink)))
          (drain! sink) ; an encoding may have an end to write
          (when source (close-port (source-buffer source)))
          (%close-custom-port! port)
          (when close (close)))
        (if #f #f))
      (define (handle operation first second third)
        (case operation
          ((%read-u8 %peek-u8 %u8-ready? %read-bytevector %read-bytevector!)
           (require operation (and source binary?) "a binary input port"))
          ((%write-u8 %write-bytevector)
           (require operation (and sink binary?) "a binary output port")))
        (case operation
          ((%write-char %write-u8 %newline %write-string %write-bytevector %display %write
            %write-shared %write-simple %json-write %flush-output-port)
           (require operation sink "an output port")
           (when (and (positions-give-back! positions) (open?)) ((positions-give-back! positions)))
           (do-output (sink-buffer sink) operation first second third)
           (if (eq? operation '%flush-output-port) (flush! sink) (drain! sink))
           (if #f #f))
          ((%check-encodable) (when sink (%check-encodable first (sink-buffer sink) second)))
          ((close-port) (close!))
          ((close-input-port) (require operation source "an input port") (close!))
          ((close-output-port) (require operation sink "an output port") (close!))
          ((port-has-port-position?) (and (positions-get positions) (open?)))
          ((port-has-set-port-position!?) (and (positions-set positions) (open?)))
          ((%port-position)
           (and (positions-get positions) (open?)
                (begin (drain! sink) ((positions-get positions)))))
          ((%set-port-position!) (flush! sink) ((positions-set positions) first) #t)
          ((%count-unread) (if source (%count-unread (source-buffer source)) 0))
          (else
           (require operation source "an input port")
           (drain! sink)
           (do-input source operation first second third))))
      ;; The bits are those of PortUse.
      (define port
        (%make-custom-port (* (if binary? 2 1) (+ (if source 1 0) (if sink 4 0))) name handle))
      port)))
