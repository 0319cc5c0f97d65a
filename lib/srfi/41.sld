;; SRFI 41, streams. A stream wraps a promise of a cell or of the empty list. A cell holds a promise
;; of the first element, and the stream of the others.
(define-library (srfi 41)
  (import (scheme base) (scheme case-lambda) (scheme lazy) (only (smelt primitives) %fail-argument)
          (smelt private checks))
  (export stream-null stream-cons stream? stream-null? stream-pair? stream-car stream-cdr
          stream-lambda define-stream list->stream port->stream stream stream->list stream-append
          stream-concat stream-constant stream-drop stream-drop-while stream-filter stream-fold
          stream-for-each stream-from stream-iterate stream-length stream-let stream-map
          stream-match stream-of stream-range stream-ref stream-reverse stream-scan stream-take
          stream-take-while stream-unfold stream-unfolds stream-zip)
  (begin
    (define-record-type <stream> (make-stream %private-promise) stream?
      (%private-promise stream-promise))

    (define stream-null (make-stream (make-promise '())))

    (define (promise-of-result object)
      (unless (stream? object)
        (error "stream-lambda: the body, or the tail of a stream-cons, must give a stream, got"
               object))
      (stream-promise object))

    (define-syntax lazily
      (syntax-rules ()
        ((_ expression) (make-stream (delay-force (promise-of-result expression))))))

    (define-syntax stream-cons
      (syntax-rules ()
        ((_ first rest) (make-stream (make-promise (cons (delay first) (lazily rest)))))))

    (define-syntax stream-lambda
      (syntax-rules ()
        ((_ parameters first other ...) (lambda parameters (lazily (let () first other ...))))))

    (define (cell-of stream) (force (stream-promise stream)))
    (define (stream-null? object) (and (stream? object) (null? (cell-of object))))
    (define (stream-pair? object) (and (stream? object) (pair? (cell-of object))))

    (define (stream-car stream)
      (check-argument 'stream-car 1 stream-pair? "a stream that is not empty" stream)
      (force (car (cell-of stream))))

    (define (stream-cdr stream)
      (check-argument 'stream-cdr 1 stream-pair? "a stream that is not empty" stream)
      (cdr (cell-of stream)))

    ;;; Syntax

    (define-syntax define-stream
      (syntax-rules ()
        ((_ (name . parameters) first other ...)
         (define name (stream-lambda parameters first other ...)))))

    (define-syntax stream
      (syntax-rules ()
        ((_) stream-null)
        ((_ first other ...) (stream-cons first (stream other ...)))))

    (define-syntax stream-let
      (syntax-rules ()
        ((_ loop ((name value) ...) first other ...)
         ((letrec ((loop (stream-lambda (name ...) first other ...))) loop) value ...))))

    (define-syntax stream-match
      (syntax-rules ()
        ((_ expression clause ...)
         (let ((subject expression))
           (check-stream 'stream-match 1 subject)
           (try-clauses subject clause ...)))))

    (define-syntax try-clauses
      (syntax-rules ()
        ((_ subject) (error "stream-match: no clause matches" subject))
        ((_ subject (pattern result) other ...) (try-clauses subject (pattern #t result) other ...))
        ((_ subject (pattern fender result) other ...)
         (let ((fail (lambda () (try-clauses subject other ...))))
           (try-pattern subject pattern () (if fender result (fail)) (fail))))))

    ;; Elements are forced only once the whole shape has matched, and never for a wildcard.
    (define-syntax try-pattern
      (syntax-rules (_)
        ((try subject () bindings success failure)
         (if (stream-null? subject) (let bindings success) failure))
        ((try subject (_ . rest) bindings success failure)
         (if (stream-pair? subject)
             (let ((tail (stream-cdr subject))) (try-pattern tail rest bindings success failure))
             failure))
        ((try subject (name . rest) (binding ...) success failure)
         (try-pattern subject (_ . rest) (binding ... (name (stream-car subject))) success failure))
        ((try subject _ bindings success failure) (let bindings success))
        ((try subject name (binding ...) success failure)
         (let (binding ... (name subject)) success))))

    (define-syntax stream-of
      (syntax-rules ()
        ((_ element clause ...) (comprehend element stream-null clause ...))))

    ;; `rest` is the stream that follows the elements which the clauses make.
    (define-syntax comprehend
      (syntax-rules (in is)
        ((_ element rest) (stream-cons element rest))
        ((_ element rest (name in source) clause ...)
         (stream-let loop ((left source))
           (if (stream-null? left)
               rest
               (let ((name (stream-car left)))
                 (comprehend element (loop (stream-cdr left)) clause ...)))))
        ((_ element rest (name is value) clause ...)
         (let ((name value)) (comprehend element rest clause ...)))
        ((_ element rest test clause ...) (if test (comprehend element rest clause ...) rest))))

    ;;; Sources

    (define (check-stream operation position object)
      (check-argument operation position stream? "a stream" object))

    (define (check-streams operation position objects)
      (do ((rest objects (cdr rest)) (position position (+ position 1))) ((null? rest))
        (check-stream operation position (car rest))))

    (define (list->stream elements)
      (check-list 'list->stream 1 elements)
      (stream-let loop ((rest elements))
        (if (null? rest) stream-null (stream-cons (car rest) (loop (cdr rest))))))

    (define port->stream
      (case-lambda
        (() (port->stream (current-input-port)))
        ((port)
         (check-argument 'port->stream 1 input-port? "an input port" port)
         (stream-let loop ()
           (let ((char (read-char port)))
             (if (eof-object? char) stream-null (stream-cons char (loop))))))))

    (define (stream-constant . elements)
      (stream-let loop ((rest elements))
        (cond ((pair? rest) (stream-cons (car rest) (loop (cdr rest))))
              ((null? elements) stream-null)
              (else (loop elements)))))

    (define (stream-iterate next seed)
      (check-procedure 'stream-iterate 1 next)
      (stream-let loop ((seed seed)) (stream-cons seed (loop (next seed)))))

    (define stream-from
      (case-lambda
        ((first) (stream-from first 1))
        ((first step)
         (check-argument 'stream-from 1 number? "a number" first)
         (check-argument 'stream-from 2 number? "a number" step)
         (stream-iterate (lambda (number) (+ number step)) first))))

    (define stream-range
      (case-lambda
        ((first past)
         (stream-range first past (if (and (real? first) (real? past) (< first past)) 1 -1)))
        ((first past step)
         (check-argument 'stream-range 1 real? "a real number" first)
         (check-argument 'stream-range 2 real? "a real number" past)
         (check-argument 'stream-range 3 real? "a real number" step)
         (stream-let loop ((number first))
           (if (if (positive? step) (< number past) (> number past))
               (stream-cons number (loop (+ number step)))
               stream-null)))))

    (define (stream-unfold element-of more? next seed)
      (check-procedure 'stream-unfold 1 element-of)
      (check-procedure 'stream-unfold 2 more?)
      (check-procedure 'stream-unfold 3 next)
      (stream-let loop ((seed seed))
        (if (more? seed) (stream-cons (element-of seed) (loop (next seed))) stream-null)))

    (define (stream-unfolds generate seed)
      (define (output rounds index)
        (stream-let loop ((rounds rounds))
          (let ((result (list-ref (stream-car rounds) index)))
            (cond ((not result) (loop (stream-cdr rounds)))
                  ((null? result) stream-null)
                  (else (check-argument 'stream-unfolds 1 list? "a procedure that gives lists or #f"
                                        result)
                        (stream-append (list->stream result) (loop (stream-cdr rounds))))))))
      (check-procedure 'stream-unfolds 1 generate)
      (let ((rounds (stream-let loop ((seed seed))
                      (let-values (((next . results) (generate seed)))
                        (stream-cons results (loop next))))))
        (do ((index (- (length (stream-car rounds)) 1) (- index 1))
             (outputs '() (cons (output rounds index) outputs)))
            ((< index 0) (apply values outputs)))))

    ;;; Stages

    ;; The last stream is shared, so that a recursion through it takes linear time.
    (define (stream-append . streams)
      (check-streams 'stream-append 1 streams)
      (if (null? streams)
          stream-null
          (stream-let loop ((first (car streams)) (others (cdr streams)))
            (cond ((null? others) first)
                  ((stream-null? first) (loop (car others) (cdr others)))
                  (else (stream-cons (stream-car first) (loop (stream-cdr first) others)))))))

    (define (stream-concat streams)
      (check-stream 'stream-concat 1 streams)
      (stream-let loop ((rest streams))
        (cond ((stream-null? rest) stream-null)
              (else (check-argument 'stream-concat 1 stream? "a stream of streams"
                                    (stream-car rest))
                    (stream-append (stream-car rest) (loop (stream-cdr rest)))))))

    (define (stream-take count source)
      (check-count 'stream-take 1 count)
      (check-stream 'stream-take 2 source)
      (stream-let loop ((count count) (rest source))
        (if (or (= count 0) (stream-null? rest))
            stream-null
            (stream-cons (stream-car rest) (loop (- count 1) (stream-cdr rest))))))

    (define (stream-drop count source)
      (check-count 'stream-drop 1 count)
      (check-stream 'stream-drop 2 source)
      (stream-let loop ((count count) (rest source))
        (if (or (= count 0) (stream-null? rest)) rest (loop (- count 1) (stream-cdr rest)))))

    (define (after-procedure operation procedure source)
      (check-procedure operation 1 procedure)
      (check-stream operation 2 source)
      source)

    (define (stream-take-while keep? source)
      (stream-let loop ((rest (after-procedure 'stream-take-while keep? source)))
        (if (and (stream-pair? rest) (keep? (stream-car rest)))
            (stream-cons (stream-car rest) (loop (stream-cdr rest)))
            stream-null)))

    (define (stream-drop-while drop? source)
      (stream-let loop ((rest (after-procedure 'stream-drop-while drop? source)))
        (if (and (stream-pair? rest) (drop? (stream-car rest))) (loop (stream-cdr rest)) rest)))

    (define (stream-filter keep? source)
      (stream-let loop ((rest (after-procedure 'stream-filter keep? source)))
        (cond ((stream-null? rest) stream-null)
              ((keep? (stream-car rest)) (stream-cons (stream-car rest) (loop (stream-cdr rest))))
              (else (loop (stream-cdr rest))))))

    (define (all-continue? streams)
      (or (null? streams) (and (stream-pair? (car streams)) (all-continue? (cdr streams)))))

    (define stream-map
      (case-lambda
        ((change source)
         (stream-let loop ((rest (after-procedure 'stream-map change source)))
           (if (stream-null? rest)
               stream-null
               (stream-cons (change (stream-car rest)) (loop (stream-cdr rest))))))
        ((change source . others)
         (check-streams 'stream-map 3 others)
         (stream-let loop ((rests (cons (after-procedure 'stream-map change source) others)))
           (if (all-continue? rests)
               (stream-cons (apply change (map stream-car rests)) (loop (map stream-cdr rests)))
               stream-null)))))

    (define (stream-zip source . others)
      (check-streams 'stream-zip 1 (cons source others))
      (apply stream-map list source others))

    (define (stream-scan step seed source)
      (check-procedure 'stream-scan 1 step)
      (check-stream 'stream-scan 3 source)
      (stream-let loop ((result seed) (rest source))
        (stream-cons result (if (stream-null? rest)
                                stream-null
                                (loop (step result (stream-car rest)) (stream-cdr rest))))))

    (define (stream-reverse source)
      (check-stream 'stream-reverse 1 source)
      (stream-let loop ((rest source) (result stream-null))
        (if (stream-null? rest)
            result
            (loop (stream-cdr rest) (stream-cons (stream-car rest) result)))))

    ;;; Sinks

    (define (stream-fold step seed source)
      (check-procedure 'stream-fold 1 step)
      (check-stream 'stream-fold 3 source)
      (do ((rest source (stream-cdr rest)) (result seed (step result (stream-car rest))))
          ((stream-null? rest) result)))

    (define (stream-for-each visit source . others)
      (check-streams 'stream-for-each 3 others)
      (let loop ((rests (cons (after-procedure 'stream-for-each visit source) others)))
        (when (all-continue? rests)
          (let ((next (map stream-cdr rests)))
            (apply visit (map stream-car rests))
            (loop next)))))

    (define stream->list
      (case-lambda
        ((source)
         (check-stream 'stream->list 1 source)
         (reverse (stream-fold (lambda (result element) (cons element result)) '() source)))
        ((count source)
         (check-stream 'stream->list 2 source)
         (when count (check-count 'stream->list 1 count))
         (stream->list (if count (stream-take count source) source)))))

    (define (stream-length source)
      (check-stream 'stream-length 1 source)
      (do ((rest source (stream-cdr rest)) (count 0 (+ count 1))) ((stream-null? rest) count)))

    (define (stream-ref source index)
      (check-stream 'stream-ref 1 source)
      (check-count 'stream-ref 2 index)
      (let ((rest (stream-drop index source)))
        (if (stream-null? rest)
            (%fail-argument 'stream-ref 2 "an index in range" index)
            (stream-car rest))))))
