;; SRFI 192, the positions of ports.
(define-library (srfi 192)
  (import (scheme base) (only (srfi 143) fixnum?) (smelt private checks)
          (only (smelt primitives) port-has-port-position? port-has-set-port-position!?
                %fail-argument %port-handler %port-position %set-port-position!))
  (export port-has-port-position? port-position port-has-set-port-position!? set-port-position!
          make-i/o-invalid-position-error i/o-invalid-position-error?)
  (begin
    (define (port-position port)
      (or (%port-position port)
          (%fail-argument 'port-position 1 "an open port that has a position" port)))

    (define (set-port-position! port position)
      (check-argument 'set-port-position! 1
                      (lambda (port) (and (port? port) (port-has-set-port-position!? port)))
                      "an open port whose position can be set" port)
      ;; The position of a custom port may be any object.
      (unless (and (or (%port-handler port) (and (fixnum? position) (>= position 0)))
                   (%set-port-position! port position))
        (error invalid-position position)))

    ;; The errors are ordinary ones, known by their message.
    (define invalid-position "set-port-position!: the port has no such position as")

    (define (make-i/o-invalid-position-error position)
      (guard (problem (#t problem)) (error invalid-position position)))

    (define (i/o-invalid-position-error? object)
      (and (error-object? object) (equal? (error-object-message object) invalid-position)))))
