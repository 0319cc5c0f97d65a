;; Running other programs, from a list of words and without a shell.
(define-library (smelt process)
  (import (scheme base) (scheme case-lambda) (smelt foreign) (smelt private checks)
          (smelt private keywords) (smelt private system)
          (only (smelt private ports) taking-descriptors)
          (only (smelt primitives) %await-process %descriptor->port %fail-argument %make-pipe
                %port-descriptor %spawn %standard-output %unread-port))
  (export start-process process? process-id process-input process-output process-error
          process-wait process-poll process-kill run-process process-output->string)
  (begin
    (define-record-type process (make-process %private-handle input output error) process?
      (%private-handle process-handle)
      (input process-input)
      (output process-output)
      (error process-error))

    (define (process-id process)
      (check-argument 'process-id 1 process? "a process" process)
      (car (process-handle process)))

    ;;; Options

    (define (environment-entries operation bindings)
      (unless (list? bindings) (reject-option operation 'environment bindings))
      (map (lambda (binding)
             (unless (and (pair? binding) (string? (car binding)) (string? (cdr binding))
                          (not (memv #\= (string->list (car binding)))))
               (reject-option operation 'environment bindings))
             (c-string operation 2 (string-append (car binding) "=" (cdr binding))))
           bindings))

    ;;; Streams

    ;; How one of the child's streams is joined up: its descriptor, our port on the other end if it
    ;; is a pipe, and a port that holds the descriptor if that was opened for the child alone. Being
    ;; ports, they are closed by the collector if starting the child fails half-way.
    (define-record-type stream (make-stream descriptor ours temporary) #f
      (descriptor stream-descriptor)
      (ours stream-ours)
      (temporary stream-temporary))

    (define (port-on descriptor input? name)
      (%descriptor->port descriptor
                         (if input? (+ reads-text reads-bytes) (+ writes-text writes-bytes))
                         0
                         name))

    (define (open-stream operation options name standard program)
      (let ((setting (option options name 'inherit)) (input? (eq? name 'input)))
        (define (opened descriptor ours)
          (make-stream descriptor ours (port-on descriptor input? program)))
        (cond ((eq? setting 'inherit) (make-stream standard #f #f))
              ((eq? setting 'null)
               (opened (open-descriptor operation "/dev/null" (if input? reads-bytes writes-bytes)
                                        0 0)
                       #f))
              ((eq? setting 'pipe)
               (let ((ends (or-fail (taking-descriptors (%make-pipe)) operation)))
                 (if input?
                     (opened (car ends) (port-on (cdr ends) #f program))
                     (opened (cdr ends) (port-on (car ends) #t program)))))
              ((if input? (input-port? setting) (output-port? setting))
               (let ((descriptor (descriptor-of operation 2 setting)))
                 (when input? (%unread-port setting operation))
                 (make-stream descriptor #f #f)))
              (else (reject-option operation name setting)))))

    (define (close-each streams part)
      (for-each (lambda (stream) (when (part stream) (close-port (part stream)))) streams))

    ;;; Processes

    (define (start operation words options)
      (unless (and (pair? words) (list? words))
        (%fail-argument operation 1 "a list of a program and its arguments" words))
      (check-options operation '(input output error directory environment) options)
      (let* ((arguments (map (lambda (word) (c-string operation 1 word)) words))
             (bindings (option options 'environment #f))
             (environment (and bindings (environment-entries operation bindings)))
             (folder (option options 'directory #f))
             (directory (and folder (c-string operation 2 folder)))
             (input (open-stream operation options 'input 0 (car arguments)))
             (output (open-stream operation options 'output 1 (car arguments)))
             (errors (if (eq? (option options 'error #f) 'output)
                         (make-stream (stream-descriptor output) #f #f)
                         (open-stream operation options 'error 2 (car arguments))))
             (streams (list input output errors)))
        ;; This flushes what we have written, so that it comes before what the child writes.
        (%port-descriptor (%standard-output))
        (let ((handle (%spawn arguments environment directory (map stream-descriptor streams))))
          (close-each streams stream-temporary)
          (unless handle
            (close-each streams stream-ours)
            (if folder
                (fail-in-system operation (car words) folder)
                (fail-in-system operation (car words))))
          ;; Using the options here keeps the caller's ports from being collected, and so closed,
          ;; before the child has their descriptors.
          (keep-open options)
          (make-process handle (stream-ours input) (stream-ours output) (stream-ours errors)))))

    (define (keep-open options)
      (for-each (lambda (setting) (when (port? setting) (%port-descriptor setting))) options))

    (define (start-process words . options) (start 'start-process words options))

    (define (await operation process wait?)
      (check-argument operation 1 process? "a process" process)
      (let ((status (or-fail (%await-process (process-handle process) wait?) operation)))
        (and (number? status) status)))

    (define (process-poll process) (await 'process-poll process #f))

    ;; A child that is reading its input would otherwise wait for us as we wait for it. One that has
    ;; left without reading it all has done nothing wrong, and its status tells the rest.
    (define (process-wait process)
      (when (and (process? process) (process-input process))
        (guard (object ((file-error? object) #f)) (close-port (process-input process))))
      (await 'process-wait process #t))

    (define terminate-signal 15)

    ;; Once a process has been seen to end, its id may be another's.
    (define process-kill
      (case-lambda
        ((process) (process-kill process terminate-signal))
        ((process signal)
         (unless (await 'process-kill process #f)
           (when (negative? ((foreign-procedure "kill" (int int) int) (process-id process) signal))
             (fail-in-system 'process-kill signal))))))

    (define (forbid-pipes operation options names)
      (check-options operation '(input output error directory environment) options)
      (for-each (lambda (name)
                  (when (eq? (option options name #f) 'pipe) (reject-option operation name 'pipe)))
                names))

    (define (run-process words . options)
      (forbid-pipes 'run-process options '(input output error))
      (process-wait (start 'run-process words options)))

    (define (process-output->string words . options)
      (forbid-pipes 'process-output->string options '(input error))
      (let ((process (start 'process-output->string words `(output pipe ,@options)))
            (text (open-output-string)))
        (let copy ()
          (let ((chunk (read-string 4096 (process-output process))))
            (unless (eof-object? chunk)
              (write-string chunk text)
              (copy))))
        (close-port (process-output process))
        (let ((status (process-wait process)))
          (unless (zero? status)
            (error "process-output->string: the program and its status were" (car words) status))
          (get-output-string text))))))
