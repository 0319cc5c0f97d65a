;; Sequences, each represented by its fold. A pipeline is a composition of procedures, which the
;; optimizer inlines into one loop as it would any other.
;;
;; A fold is (lambda (step seed stop?) ...). A source asks `stop?` of the result so far before each
;; element. It is #f if nothing later in the pipeline can end it early. So stopping needs no
;; continuation, and costs nothing in a pipeline that never stops. A stage that has a state pairs it
;; with the result, so that a continuation which comes back finds the state that it left.
;;
;; A cursor is (lambda (receive) (receive start more? element advance)): a first state, and three
;; procedures of a state. The simple sources have one, which lets another loop step through them.
(define-library (smelt fold)
  (import (scheme base) (scheme case-lambda) (only (smelt primitives) %fail-argument)
          (smelt private checks) (only (smelt private grouping) group-by))
  (export seq? seq-range list->seq vector->seq string->seq lines->seq make-seq
          seq-map seq-filter seq-flat-map seq-append seq-take seq-take-while seq-zip-with
          left right either seq-partition seq-group-with
          seq-fold seq->list seq->vector seq-for-each seq-group-by)
  (begin
    (define-record-type seq (new-seq %private-fold cursor) seq?
      (%private-fold seq-folder)
      (cursor seq-cursor))

    (define (fold-of operation position object)
      (if (seq? object)
          (seq-folder object)
          (%fail-argument operation position "a sequence" object)))

    (define-syntax stopped?
      (syntax-rules () ((_ stop? result) (and stop? (stop? result)))))

    ;;; Sources

    (define (cursor-fold cursor)
      (lambda (step seed stop?)
        (cursor (lambda (start more? element advance)
                  (let loop ((state start) (result seed))
                    (if (and (not (stopped? stop? result)) (more? state))
                        (let* ((current (element state)) (next (advance state)))
                          (loop next (step current result)))
                        result))))))

    (define (cursor->seq cursor) (new-seq (cursor-fold cursor) cursor))

    (define (counting start more? element)
      (lambda (receive) (receive start more? element (lambda (count) (+ count 1)))))

    (define (range-cursor from more?)
      (check-argument 'seq-range 1 real? "a real number" from)
      (counting from more? (lambda (count) count)))

    (define (below limit)
      (check-argument 'seq-range 2 real? "a real number" limit)
      (lambda (count) (< count limit)))

    (define (always count) #t)

    (define seq-range
      (case-lambda
        ((from to) (cursor->seq (range-cursor from (below to))))
        ((from) (cursor->seq (range-cursor from always)))))

    (define (list-cursor list)
      (check-end 'list->seq 1 list)
      (lambda (receive)
        (receive list (lambda (rest) (check-end 'list->seq 1 rest) (pair? rest)) car cdr)))

    (define (vector-cursor vector)
      (check-argument 'vector->seq 1 vector? "a vector" vector)
      (counting 0 (below (vector-length vector)) (lambda (index) (vector-ref vector index))))

    (define (string-cursor string)
      (check-argument 'string->seq 1 string? "a string" string)
      (counting 0 (below (string-length string)) (lambda (index) (string-ref string index))))

    (define (list->seq list) (cursor->seq (list-cursor list)))
    (define (vector->seq vector) (cursor->seq (vector-cursor vector)))
    (define (string->seq string) (cursor->seq (string-cursor string)))

    (define (lines-fold port)
      (check-argument 'lines->seq 1 input-port? "an input port" port)
      (lambda (step seed stop?)
        (let loop ((result seed))
          (let ((line (if (stopped? stop? result) (eof-object) (read-line port))))
            (if (eof-object? line) result (loop (step line result)))))))

    (define (lines->seq port) (new-seq (lines-fold port) #f))

    ;; The program's fold knows nothing of `stop?`, so it can be stopped only by escaping from it.
    (define (stoppable fold)
      (check-procedure 'make-seq 1 fold)
      (lambda (step seed stop?)
        (cond ((not stop?) (fold step seed))
              ((stop? seed) seed)
              (else (call/cc
                     (lambda (leave)
                       (fold (lambda (element result)
                               (let ((result (step element result)))
                                 (if (stop? result) (leave result) result)))
                             seed)))))))

    (define (make-seq fold) (new-seq (stoppable fold) #f))

    ;;; Stages

    (define (mapping operation procedure transform fold)
      (check-procedure operation 1 procedure)
      (lambda (step seed stop?)
        (fold (lambda (element result) (step (transform element) result)) seed stop?)))

    (define (seq-map procedure seq)
      (new-seq (mapping 'seq-map procedure procedure (fold-of 'seq-map 2 seq)) #f))

    (define (filtering keep? fold)
      (check-procedure 'seq-filter 1 keep?)
      (lambda (step seed stop?)
        (fold (lambda (element result) (if (keep? element) (step element result) result))
              seed
              stop?)))

    (define (seq-filter keep? seq) (new-seq (filtering keep? (fold-of 'seq-filter 2 seq)) #f))

    (define (flattening procedure fold)
      (check-procedure 'seq-flat-map 1 procedure)
      (lambda (step seed stop?)
        (fold (lambda (element result)
                (let ((inner (procedure element)))
                  (unless (seq? inner)
                    (error "seq-flat-map: the procedure must return a sequence, got" inner))
                  ((seq-folder inner) step result stop?)))
              seed
              stop?)))

    (define (seq-flat-map procedure seq)
      (new-seq (flattening procedure (fold-of 'seq-flat-map 2 seq)) #f))

    (define (joining first second)
      (lambda (step seed stop?) (second step (first step seed stop?) stop?)))

    (define (appended-fold position seq) (fold-of 'seq-append position seq))

    (define seq-append
      (case-lambda
        ((first second) (new-seq (joining (appended-fold 1 first) (appended-fold 2 second)) #f))
        ((first second third)
         (new-seq (joining (appended-fold 1 first)
                           (joining (appended-fold 2 second) (appended-fold 3 third)))
                  #f))
        (seqs (new-seq (let loop ((rest seqs) (position 1))
                         (if (null? rest)
                             (lambda (step seed stop?) seed)
                             (joining (appended-fold position (car rest))
                                      (loop (cdr rest) (+ position 1)))))
                       #f))))

    (define (taking fold count)
      (check-count 'seq-take 2 count)
      (lambda (step seed stop?)
        (cdr (fold (lambda (element progress)
                     (cons (- (car progress) 1) (step element (cdr progress))))
                   (cons count seed)
                   (lambda (progress)
                     (or (<= (car progress) 0) (stopped? stop? (cdr progress))))))))

    (define (seq-take seq count) (new-seq (taking (fold-of 'seq-take 1 seq) count) #f))

    (define (taking-while keep? fold)
      (check-procedure 'seq-take-while 1 keep?)
      (lambda (step seed stop?)
        (cdr (fold (lambda (element progress)
                     (let* ((result (cdr progress)) (done? (not (keep? element))))
                       (cons done? (if done? result (step element result)))))
                   (cons #f seed)
                   (lambda (progress) (or (car progress) (stopped? stop? (cdr progress))))))))

    (define (seq-take-while keep? seq)
      (new-seq (taking-while keep? (fold-of 'seq-take-while 2 seq)) #f))

    ;;; Zipping

    ;; The fold drives the loop, and the cursor keeps step with it.
    (define (zipping combine fold cursor)
      (lambda (step seed stop?)
        (cursor (lambda (start more? element advance)
                  (cdr (fold (lambda (driven progress)
                               (let* ((result (cdr progress))
                                      (pulled (element (car progress)))
                                      (state (advance (car progress))))
                                 (cons state (step (combine driven pulled) result))))
                             (cons start seed)
                             (lambda (progress)
                               (or (stopped? stop? (cdr progress))
                                   (not (more? (car progress)))))))))))

    ;; A cursor for any fold, which runs as a coroutine. A state has a continuation of the fold.
    ;; That takes the continuation of the consumer, and gives it either (), or an element and the
    ;; fold's next continuation. Once asked, the state keeps that outcome instead.
    (define (coroutine-cursor fold)
      (define (outcome state)
        (let ((resume (vector-ref state 0)))
          (when (procedure? resume) (vector-set! state 0 (call/cc resume))))
        (vector-ref state 0))
      (define (yield element consumer)
        (call/cc (lambda (resume) (consumer (cons element resume)))))
      (lambda (receive)
        ;; The fold's frames last as long as it does, so it starts here, where none under it can
        ;; hold a state or an element.
        (receive (vector (call/cc (lambda (return) ((fold yield (call/cc return) #f) '()))))
                 (lambda (state) (pair? (outcome state)))
                 (lambda (state) (car (outcome state)))
                 (lambda (state) (vector (cdr (outcome state)))))))

    (define (zipping-seqs combine first second)
      (check-procedure 'seq-zip-with 1 combine)
      (let ((first-fold (fold-of 'seq-zip-with 2 first))
            (second-fold (fold-of 'seq-zip-with 3 second)))
        (if (and (seq-cursor first) (not (seq-cursor second)))
            (zipping (lambda (later earlier) (combine earlier later)) second-fold
                     (seq-cursor first))
            (zipping combine first-fold (or (seq-cursor second) (coroutine-cursor second-fold))))))

    (define (seq-zip-with combine first second) (new-seq (zipping-seqs combine first second) #f))

    ;;; Several outputs

    ;; With one type for both sides, a choice made in several places is still just a flag and a
    ;; value.
    (define-record-type choice (make-choice left? value) choice?
      (left? choice-left?)
      (value choice-value))

    (define (left value) (make-choice #t value))
    (define (right value) (make-choice #f value))

    (define (either choice on-left on-right)
      (check-argument 'either 1 choice? "the result of left or right" choice)
      (check-procedure 'either 2 on-left)
      (check-procedure 'either 3 on-right)
      (if (choice-left? choice) (on-left (choice-value choice)) (on-right (choice-value choice))))

    (define (seq-partition left? seq)
      (new-seq (mapping 'seq-partition left?
                        (lambda (element) (if (left? element) (left element) (right element)))
                        (fold-of 'seq-partition 2 seq))
               #f))

    (define (seq-group-with key seq)
      (new-seq (mapping 'seq-group-with key
                        (lambda (element) (cons (key element) element))
                        (fold-of 'seq-group-with 2 seq))
               #f))

    ;;; Sinks

    (define (seq-fold step seed seq)
      (check-procedure 'seq-fold 1 step)
      ((fold-of 'seq-fold 3 seq) step seed #f))

    (define (elements fold) (reverse (fold cons '() #f)))
    (define (seq->list seq) (elements (fold-of 'seq->list 1 seq)))
    (define (seq->vector seq) (list->vector (elements (fold-of 'seq->vector 1 seq))))

    (define (seq-for-each visit seq)
      (check-procedure 'seq-for-each 1 visit)
      ((fold-of 'seq-for-each 2 seq) (lambda (element nothing) (visit element) nothing)
                                     (if #f #f)
                                     #f))

    (define (seq-group-by key step seed seq)
      (check-procedure 'seq-group-by 1 key)
      (check-procedure 'seq-group-by 2 step)
      (let ((fold (fold-of 'seq-group-by 4 seq)))
        (group-by key step seed (lambda (add groups) (fold add groups #f)))))))
