;; What the libraries on foreign calls and the operating system share.
(define-library (smelt private system)
  (import (smelt primitives) (smelt private syntax) (smelt private checks)
          (only (smelt private core) foreign-procedure)
          (only (smelt private ports) taking-descriptors))
  (export call-c call-system c-string fail-in-system or-fail descriptor-of open-descriptor
          reads-text reads-bytes writes-text writes-bytes)
  (begin
    ;; Sets of uses of a port, as in src/runtime/ports/port.h.
    (define reads-text 1)
    (define reads-bytes 2)
    (define writes-text 4)
    (define writes-bytes 8)

    (define (c-string operation position string)
      (check-argument operation position string? "a string" string)
      (%foreign-string operation position string))

    (define (fail-in-system operation . irritants)
      (%fail-in-system operation (foreign-errno) irritants))

    (define-syntax or-fail
      (syntax-rules ()
        ((_ result operation irritant ...) (or result (fail-in-system operation irritant ...)))))

    (define-syntax call-c
      (syntax-rules ()
        ((_ result name (type argument) ...)
         ((foreign-procedure name (type ...) result) argument ...))))

    ;; For a function that returns a negative number when it fails.
    (define-syntax call-system
      (syntax-rules ()
        ((_ operation name (type argument) ...)
         (when (negative? (call-c int name (type argument) ...))
           (fail-in-system operation argument ...)))))

    (define (open-descriptor operation name uses flags permissions)
      (let ((path (c-string operation 1 name)))
        (or-fail (taking-descriptors (%open-descriptor path uses flags permissions))
                 operation name)))

    (define (descriptor-of operation position port)
      (let ((descriptor (if (port? port) (%port-descriptor port) -1)))
        (if (negative? descriptor)
            (%fail-argument operation position "an open port on a file descriptor" port)
            descriptor)))))
