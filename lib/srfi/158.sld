;; SRFI 158, generators and accumulators. A generator calls its source from one place wherever it
;; can, so that the optimizer can merge a chain of them into one loop without copying any.
(define-library (srfi 158)
  (import (scheme base) (scheme case-lambda) (only (smelt primitives) %fail-argument)
          (only (srfi 1) circular-list) (only (srfi 4) list->u8vector) (smelt private checks))
  (export generator circular-generator make-iota-generator make-range-generator
          make-coroutine-generator list->generator vector->generator reverse-vector->generator
          string->generator bytevector->generator make-for-each-generator make-unfold-generator
          gcons* gappend gflatten ggroup gmerge gmap gcombine gfilter gremove gstate-filter
          gtake gdrop gtake-while gdrop-while gdelete gdelete-neighbor-dups gindex gselect
          generator->list generator->reverse-list generator->vector generator->vector!
          generator->string generator-fold generator-for-each generator-map->list generator-find
          generator-count generator-any generator-every generator-unfold
          make-accumulator count-accumulator list-accumulator reverse-list-accumulator
          vector-accumulator reverse-vector-accumulator vector-accumulator! string-accumulator
          bytevector-accumulator bytevector-accumulator! sum-accumulator product-accumulator)
  (begin
    (define-syntax check-procedures
      (syntax-rules ()
        ((_ operation position) #t)
        ((_ operation position first . others)
         (begin (check-procedure operation position first)
                (check-procedures operation (+ position 1) . others)))))

    (define (check-each operation position procedures)
      (unless (null? procedures)
        (check-procedure operation position (car procedures))
        (check-each operation (+ position 1) (cdr procedures))))

    (define (check-index operation position index low high)
      (unless (and (exact-integer? index) (<= low index high))
        (%fail-argument operation position "an index in range" index)))

    ;; The body, with the name bound to the next item of the source, unless that is exhausted.
    (define-syntax with-next
      (syntax-rules ()
        ((_ (item source) . body)
         (let ((item (source))) (if (eof-object? item) item (begin . body))))))

    ;;; Constructors

    (define (list->generator list)
      (check-end 'list->generator 1 list)
      (lambda ()
        (if (pair? list)
            (let ((item (car list))) (set! list (cdr list)) item)
            (begin (check-end 'list->generator 1 list) (eof-object)))))

    (define (generator . items) (list->generator items))
    (define (circular-generator first . others)
      (list->generator (apply circular-list first others)))

    ;; Generates (element index) for each index from `start` up to `end`.
    (define (tabulating start end element)
      (lambda ()
        (if (< start end)
            (let ((index start)) (set! start (+ index 1)) (element index))
            (eof-object))))

    ;; An inexact step makes the first number inexact too.
    (define (first-number operation start-position start step)
      (check-argument operation start-position number? "a number" start)
      (check-argument operation 3 number? "a number" step)
      (if (exact? step) start (inexact start)))

    (define make-iota-generator
      (case-lambda
        ((count) (make-iota-generator count 0 1))
        ((count start) (make-iota-generator count start 1))
        ((count start step)
         (unless (and (integer? count) (>= count 0))
           (%fail-argument 'make-iota-generator 1 "a non-negative integer" count))
         (let ((start (first-number 'make-iota-generator 2 start step)))
           (tabulating 0 count (lambda (index) (+ start (* index step))))))))

    (define (ranging start more? step)
      (let ((next (first-number 'make-range-generator 1 start step)))
        (lambda ()
          (if (more? next) (let ((item next)) (set! next (+ item step)) item) (eof-object)))))

    (define make-range-generator
      (case-lambda
        ((start) (ranging start (lambda (number) #t) 1))
        ((start end) (make-range-generator start end 1))
        ((start end step)
         (check-argument 'make-range-generator 2 real? "a real number" end)
         (ranging start (lambda (number) (< number end)) step))))

    (define (make-coroutine-generator procedure)
      (check-procedure 'make-coroutine-generator 1 procedure)
      (letrec ((consumer #f)
               (yield (lambda (item) (call/cc (lambda (here) (set! resume here) (consumer item)))))
               (resume (lambda (ignored)
                         (procedure yield)
                         (set! resume #f)
                         (consumer (eof-object)))))
        (lambda ()
          (if resume (call/cc (lambda (here) (set! consumer here) (resume #f))) (eof-object)))))

    (define (make-for-each-generator for-each collection)
      (check-procedure 'make-for-each-generator 1 for-each)
      (make-coroutine-generator (lambda (yield) (for-each yield collection))))

    ;; A procedure of (sequence [start [end]]) that generates `element` for each `index`.
    (define-syntax over-range
      (syntax-rules ()
        ((_ operation type? description size (sequence start end index) element)
         (case-lambda
           ((sequence) (operation sequence 0))
           ((sequence start) (operation sequence start (and (type? sequence) (size sequence))))
           ((sequence start end)
            (check-argument 'operation 1 type? description sequence)
            (check-index 'operation 2 start 0 (size sequence))
            (check-index 'operation 3 end start (size sequence))
            (tabulating start end (lambda (index) element)))))))

    (define vector->generator
      (over-range vector->generator vector? "a vector" vector-length (vector start end index)
                  (vector-ref vector index)))

    (define reverse-vector->generator
      (over-range reverse-vector->generator vector? "a vector" vector-length
                  (vector start end index)
                  (vector-ref vector (- (+ start end) index 1))))

    (define string->generator
      (over-range string->generator string? "a string" string-length (string start end index)
                  (string-ref string index)))

    (define bytevector->generator
      (over-range bytevector->generator bytevector? "a bytevector" bytevector-length
                  (bytes start end index) (bytevector-u8-ref bytes index)))

    (define (make-unfold-generator stop? element successor seed)
      (check-procedures 'make-unfold-generator 1 stop? element successor)
      (let ((done? #f))
        (lambda ()
          (if (or done? (stop? seed))
              (begin (set! done? #t) (eof-object))
              (let ((item (element seed))) (set! seed (successor seed)) item)))))

    ;;; Operations

    (define (gcons* first . others)
      (let* ((rest (cons first others))
             (count (length rest)))
        (check-procedure 'gcons* count (list-ref rest (- count 1)))
        (lambda ()
          (if (null? (cdr rest))
              ((car rest))
              (let ((item (car rest))) (set! rest (cdr rest)) item)))))

    (define (appending first second)
      (let ((in-first? #t))
        (lambda ()
          (let ((item (if in-first? (first) (eof-object))))
            (if (eof-object? item) (begin (set! in-first? #f) (second)) item)))))

    (define gappend
      (case-lambda
        ((first second)
         (check-procedures 'gappend 1 first second)
         (appending first second))
        (sources
         (check-each 'gappend 1 sources)
         (lambda ()
           (let loop ()
             (let ((item (if (null? sources) (eof-object) ((car sources)))))
               (if (and (eof-object? item) (pair? sources))
                   (begin (set! sources (cdr sources)) (loop))
                   item)))))))

    (define (gflatten source)
      (check-procedure 'gflatten 1 source)
      (let ((pending '()))
        (lambda ()
          (let loop ((rest pending))
            (cond ((pair? rest) (set! pending (cdr rest)) (car rest))
                  ((null? rest) (with-next (items source) (loop items)))
                  (else (error "gflatten: the generator must give proper lists, got" rest)))))))

    (define (grouping source size finish)
      (check-procedure 'ggroup 1 source)
      (unless (and (exact-integer? size) (positive? size))
        (%fail-argument 'ggroup 2 "an exact positive integer" size))
      (lambda ()
        (let ((group (generator->list source size)))
          (if (null? group) (eof-object) (finish group)))))

    (define ggroup
      (case-lambda
        ((source size) (grouping source size (lambda (group) group)))
        ((source size padding)
         (grouping source size
                   (lambda (group) (append group (make-list (- size (length group)) padding)))))))

    ;; Each side holds the item that it has read and not yet given, if any.
    (define (merging less? left right)
      (let ((has-left? #f) (left-item #f) (has-right? #f) (right-item #f))
        (lambda ()
          (unless has-left? (set! left-item (left)))
          (unless has-right? (set! right-item (right)))
          (let ((right-first? (or (eof-object? left-item)
                                  (and (not (eof-object? right-item))
                                       (less? right-item left-item)))))
            (set! has-left? right-first?)
            (set! has-right? (not right-first?))
            (if right-first? right-item left-item)))))

    (define (gmerge less? first . others)
      (check-each 'gmerge 1 (cons less? (cons first others)))
      ;; A balanced tree makes the fewest comparisons.
      (let merge ((sources (cons first others)) (count (+ 1 (length others))))
        (if (= count 1)
            (car sources)
            (let ((half (quotient count 2)))
              (merging less? (merge sources half)
                       (merge (list-tail sources half) (- count half)))))))

    ;; A generator of lists of an item from each source, which ends with the shortest.
    (define (in-step operation position sources)
      (check-each operation position sources)
      (lambda ()
        (let loop ((rest sources) (items '()))
          (if (null? rest)
              (reverse items)
              (with-next (item (car rest)) (loop (cdr rest) (cons item items)))))))

    (define (mapping procedure source) (lambda () (with-next (item source) (procedure item))))

    (define gmap
      (case-lambda
        ((procedure source)
         (check-procedures 'gmap 1 procedure source)
         (mapping procedure source))
        ((procedure first second)
         (check-procedures 'gmap 1 procedure first second)
         (lambda () (with-next (left first) (with-next (right second) (procedure left right)))))
        ((procedure first . others)
         (check-procedure 'gmap 1 procedure)
         (mapping (lambda (items) (apply procedure items)) (in-step 'gmap 2 (cons first others))))))

    (define (with-last procedure)
      (lambda (items last) (apply procedure (append items (list last)))))

    (define (with-state procedure state)
      (lambda (item)
        (let-values (((result next) (procedure item state)))
          (set! state next)
          result)))

    (define gcombine
      (case-lambda
        ((procedure seed source)
         (check-procedure 'gcombine 1 procedure)
         (check-procedure 'gcombine 3 source)
         (mapping (with-state procedure seed) source))
        ((procedure seed first . others)
         (check-procedure 'gcombine 1 procedure)
         (gcombine (with-last procedure) seed (in-step 'gcombine 3 (cons first others))))))

    (define (filtering keep? source)
      (lambda ()
        (let loop () (with-next (item source) (if (keep? item) item (loop))))))

    (define (gfilter keep? source)
      (check-procedures 'gfilter 1 keep? source)
      (filtering keep? source))

    (define (gremove drop? source)
      (check-procedures 'gremove 1 drop? source)
      (filtering (lambda (item) (not (drop? item))) source))

    (define (gstate-filter procedure seed source)
      (check-procedure 'gstate-filter 1 procedure)
      (check-procedure 'gstate-filter 3 source)
      (filtering (with-state procedure seed) source))

    (define (taking operation source count padding)
      (check-procedure operation 1 source)
      (check-count operation 2 count)
      (tabulating 0 count
                  (lambda (index) (let ((item (source))) (if (eof-object? item) padding item)))))

    (define gtake
      (case-lambda
        ((source count) (taking 'gtake source count (eof-object)))
        ((source count padding) (taking 'gtake source count padding))))

    (define (gdrop source count)
      (check-procedure 'gdrop 1 source)
      (check-count 'gdrop 2 count)
      (filtering (lambda (item) (or (eq? count 0) (begin (set! count (- count 1)) #f))) source))

    (define (gtake-while keep? source)
      (check-procedures 'gtake-while 1 keep? source)
      (let ((done? #f))
        (lambda ()
          (if done?
              (eof-object)
              (with-next (item source)
                (if (keep? item) item (begin (set! done? #t) (eof-object))))))))

    (define (gdrop-while drop? source)
      (check-procedures 'gdrop-while 1 drop? source)
      (let ((started? #f))
        (filtering (lambda (item)
                     (unless started? (set! started? (not (drop? item))))
                     started?)
                   source)))

    (define gdelete
      (case-lambda
        ((unwanted source) (gdelete unwanted source equal?))
        ((unwanted source same?)
         (check-procedures 'gdelete 2 source same?)
         (filtering (lambda (item) (not (same? unwanted item))) source))))

    (define gdelete-neighbor-dups
      (case-lambda
        ((source) (gdelete-neighbor-dups source equal?))
        ((source same?)
         (check-procedures 'gdelete-neighbor-dups 1 source same?)
         (let ((started? #f) (previous #f))
           (filtering (lambda (item)
                        (and (not (and started? (same? previous item)))
                             (begin (set! started? #t) (set! previous item) #t)))
                      source)))))

    (define (gindex source indices)
      (check-procedures 'gindex 1 source indices)
      (let ((position 0))
        (mapping (lambda (index)
                   (unless (and (exact-integer? index) (>= index position))
                     (error "gindex: the indices must be exact integers that increase from 0, got"
                            index))
                   (let loop ()
                     (with-next (item source)
                       (set! position (+ position 1))
                       (if (> position index) item (loop)))))
                 indices)))

    (define (gselect source truths)
      (check-procedures 'gselect 1 source truths)
      (lambda ()
        (let loop ()
          (with-next (item source) (with-next (wanted? truths) (if wanted? item (loop)))))))

    ;;; Consumers

    (define (folding step seed source)
      (let loop ((result seed))
        (let ((item (source)))
          (if (eof-object? item) result (loop (step item result))))))

    ;; A procedure of (source [count]) that gives the items to `finish` in reverse order.
    (define-syntax collecting
      (syntax-rules ()
        ((_ operation finish)
         (case-lambda
           ((source)
            (check-procedure operation 1 source)
            (finish (folding cons '() source)))
           ((source count)
            (finish (folding cons '() (taking operation source count (eof-object)))))))))

    (define (reversed->vector items) (list->vector (reverse items)))

    (define (reversed->string items)
      (for-each (lambda (item)
                  (unless (char? item)
                    (error "generator->string: the generator must give characters, got" item)))
                items)
      (list->string (reverse items)))

    (define generator->reverse-list (collecting 'generator->reverse-list values))
    (define generator->list (collecting 'generator->list reverse))
    (define generator->vector (collecting 'generator->vector reversed->vector))
    (define generator->string (collecting 'generator->string reversed->string))

    (define (generator->vector! vector at source)
      (check-argument 'generator->vector! 1 vector? "a vector" vector)
      (check-index 'generator->vector! 2 at 0 (vector-length vector))
      (check-procedure 'generator->vector! 3 source)
      (folding (lambda (item count) (vector-set! vector (+ at count) item) (+ count 1))
               0
               (gtake source (- (vector-length vector) at))))

    (define generator-fold
      (case-lambda
        ((step seed source)
         (check-procedure 'generator-fold 1 step)
         (check-procedure 'generator-fold 3 source)
         (folding step seed source))
        ((step seed first . others)
         (check-procedure 'generator-fold 1 step)
         (folding (with-last step) seed (in-step 'generator-fold 3 (cons first others))))))

    ;; A procedure of (procedure source ...) that folds what the calls return.
    (define-syntax folding-calls
      (syntax-rules ()
        ((_ operation step seed finish)
         (case-lambda
           ((procedure source)
            (check-procedures 'operation 1 procedure source)
            (finish (folding (lambda (item result) (step (procedure item) result)) seed source)))
           ((procedure first . others)
            (check-procedure 'operation 1 procedure)
            (operation (lambda (items) (apply procedure items))
                       (in-step 'operation 2 (cons first others))))))))

    (define-syntax discard (syntax-rules () ((_ call result) (begin call result))))
    (define generator-for-each (folding-calls generator-for-each discard (if #f #f) values))
    (define generator-map->list (folding-calls generator-map->list cons '() reverse))

    (define (generator-count counts? source)
      (check-procedures 'generator-count 1 counts? source)
      (folding (lambda (item count) (if (counts? item) (+ count 1) count)) 0 source))

    (define (generator-any test source)
      (check-procedures 'generator-any 1 test source)
      (let loop ()
        (let ((item (source)))
          (and (not (eof-object? item)) (or (test item) (loop))))))

    (define (generator-find found? source)
      (check-procedures 'generator-find 1 found? source)
      (let ((item ((filtering found? source))))
        (and (not (eof-object? item)) item)))

    (define (generator-every test source)
      (check-procedures 'generator-every 1 test source)
      (let loop ((latest #t))
        (let ((item (if latest (source) (eof-object))))
          (if (eof-object? item) latest (loop (test item))))))

    (define (generator-unfold source unfold . arguments)
      (check-procedures 'generator-unfold 1 source unfold)
      (apply unfold eof-object? (lambda (item) item) (lambda (item) (source)) (source) arguments))

    ;;; Accumulators

    (define (make-accumulator step state finish)
      (check-procedure 'make-accumulator 1 step)
      (check-procedure 'make-accumulator 3 finish)
      (lambda (item) (if (eof-object? item) (finish state) (set! state (step item state)))))

    ;; A step that first checks its item.
    (define (accepting operation valid? description step)
      (lambda (item state)
        (check-argument operation 1 valid? description item)
        (step item state)))

    (define (byte? object) (and (exact-integer? object) (<= 0 object 255)))

    (define (count-accumulator) (make-accumulator (lambda (item count) (+ count 1)) 0 values))
    (define (list-accumulator) (make-accumulator cons '() reverse))
    (define (reverse-list-accumulator) (make-accumulator cons '() values))
    (define (vector-accumulator) (make-accumulator cons '() reversed->vector))
    (define (reverse-vector-accumulator) (make-accumulator cons '() list->vector))

    (define (sum-accumulator)
      (make-accumulator (accepting 'sum-accumulator number? "a number" +) 0 values))

    (define (product-accumulator)
      (make-accumulator (accepting 'product-accumulator number? "a number" *) 1 values))

    (define (string-accumulator)
      (make-accumulator (accepting 'string-accumulator char? "a character" cons) '()
                        reversed->string))

    (define (bytevector-accumulator)
      (make-accumulator (accepting 'bytevector-accumulator byte? "a byte" cons) '()
                        (lambda (bytes) (list->u8vector (reverse bytes)))))

    (define (storing operation target at size store!)
      (check-index operation 2 at 0 size)
      (lambda (item index)
        (when (= index size)
          (error (string-append (symbol->string operation) ": there is no room for") item))
        (store! target index item)
        (+ index 1)))

    (define (vector-accumulator! vector at)
      (check-argument 'vector-accumulator! 1 vector? "a vector" vector)
      (make-accumulator (storing 'vector-accumulator! vector at (vector-length vector) vector-set!)
                        at
                        (lambda (index) vector)))

    (define (bytevector-accumulator! bytes at)
      (check-argument 'bytevector-accumulator! 1 bytevector? "a bytevector" bytes)
      (make-accumulator (accepting 'bytevector-accumulator! byte? "a byte"
                                   (storing 'bytevector-accumulator! bytes at
                                            (bytevector-length bytes) bytevector-u8-set!))
                        at
                        (lambda (index) bytes)))))
