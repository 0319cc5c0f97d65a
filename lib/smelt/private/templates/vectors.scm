;; What SRFI 133 and the libraries of SRFI 160 have in common. The word is empty, or a tag such as
;; `u8`. The library supplies the counterparts of R7RS's procedures on vectors, and these:
;;
;;   (size-of operation position object)   the length of an argument that must be such a vector
;;   (from-list operation elements)        a vector of the elements
;;   (storer operation)                    a procedure like `vector-set!`
(library-template
  (import (scheme base) (scheme case-lambda) (smelt private checks) (smelt private filling)
          (smelt private ranges))
  (export @vector-unfold @vector-unfold-right @vector-reverse-copy @vector-concatenate
          @vector-append-subvectors @vector-empty? @vector-fold @vector-fold-right @vector-map!
          @vector-count @vector-cumulate @vector-index @vector-index-right @vector-skip
          @vector-skip-right @vector-any @vector-every @vector-partition @vector-swap!
          @vector-reverse! @vector-reverse-copy! @vector-unfold! @vector-unfold-right!
          reverse-@vector->list reverse-list->@vector make-@vector @vector @vector? @vector-ref
          @vector-length @vector-set! @vector-copy @vector-append @vector-map @vector-for-each
          @vector-fill! @vector-copy! @vector->list list->@vector)
  (begin
    ;;; Making vectors

    ;; Fills the indices from `from` by `step`, stopping at `stop`. `target` checks the parameters,
    ;; so it is evaluated first. `copy` is for `fill-in-order`.
    (define-syntax unfolder
      (syntax-rules ()
        ((_ operation (next parameter ...) target copy from step stop)
         (case-lambda
           ((next parameter ...)
            (let ((vector target))
              (fill-in-order (index from step (= index stop)) () vector copy (storer operation)
                             (next index))))
           ((next parameter ... seed)
            (let ((vector target))
              (fill-in-order (index from step (= index stop)) ((seed seed))
                             vector copy (storer operation) (next index seed))))
           ((next parameter ... . seeds)
            (let ((vector target))
              (fill-in-order (index from step (= index stop)) ((seeds seeds))
                             vector copy (storer operation)
                             (let-values (((element . seeds) (apply next index seeds)))
                               (values element seeds)))))))))

    (define (in-place vector) vector)

    (define (vector-to-unfold operation next length)
      (check-procedure operation 1 next)
      (check-count operation 2 length)
      (make-@vector length))

    (define (checked-target operation next vector start end)
      (check-procedure operation 1 next)
      (check-range operation 3 start end (size-of operation 2 vector))
      vector)

    (define @vector-unfold
      (unfolder '@vector-unfold (next length) (vector-to-unfold '@vector-unfold next length)
                @vector-copy 0 1 length))
    (define @vector-unfold-right
      (unfolder '@vector-unfold-right (next length)
                (vector-to-unfold '@vector-unfold-right next length)
                @vector-copy (- length 1) -1 -1))
    (define @vector-unfold!
      (unfolder '@vector-unfold! (next vector start end)
                (checked-target '@vector-unfold! next vector start end)
                in-place start 1 end))
    (define @vector-unfold-right!
      (unfolder '@vector-unfold-right! (next vector start end)
                (checked-target '@vector-unfold-right! next vector start end)
                in-place (- end 1) -1 (- start 1)))

    (define @vector-reverse-copy
      (ranged size-of @vector-reverse-copy () vector () (start end)
        (let ((copy (@vector-copy vector start end)))
          (@vector-reverse! copy)
          copy)))

    (define (@vector-concatenate vectors)
      (check-list '@vector-concatenate 1 vectors)
      (let ((result (make-@vector
                     (do ((rest vectors (cdr rest))
                          (length 0 (+ length (@vector-length (car rest)))))
                         ((null? rest) length)
                       (check-argument '@vector-concatenate 1 @vector? "a list of @vectors"
                                       (car rest))))))
        (do ((rest vectors (cdr rest)) (at 0 (+ at (@vector-length (car rest)))))
            ((null? rest) result)
          (@vector-copy! result at (car rest)))))

    (define (@vector-append-subvectors . arguments)
      (unless (zero? (remainder (length arguments) 3))
        (error "@vector-append-subvectors: each vector needs a start and an end"))
      (@vector-concatenate
       (let loop ((rest arguments) (position 1))
         (if (null? rest)
             '()
             (let ((vector (car rest)) (start (cadr rest)) (end (list-ref rest 2)))
               (check-range '@vector-append-subvectors (+ position 1) start end
                            (size-of '@vector-append-subvectors position vector))
               (cons (@vector-copy vector start end) (loop (list-tail rest 3) (+ position 3))))))))

    (define (reverse-list->@vector elements)
      (check-list 'reverse-list->@vector 1 elements)
      (from-list 'reverse-list->@vector (reverse elements)))

    (define reverse-@vector->list
      (ranged size-of reverse-@vector->list () vector () (start end)
        (do ((index start (+ index 1)) (result '() (cons (@vector-ref vector index) result)))
            ((= index end) result))))

    ;;; Walking

    (define (@vector-empty? vector) (= (size-of '@vector-empty? 1 vector) 0))

    (define (shortest operation position vectors)
      (let ((size (size-of operation position (car vectors))))
        (if (null? (cdr vectors))
            size
            (min size (shortest operation (+ position 1) (cdr vectors))))))

    ;; A procedure of `procedure`, the parameters and then one or more vectors, of which the first
    ;; is at `position` and is bound to `first`. In the body, `size` is the least length, and
    ;; (call index argument ...) applies `procedure` to the arguments and the elements at the index.
    (define-syntax across
      (syntax-rules ()
        ((_ operation position (parameter ...) (first size call) body)
         (case-lambda
           ((procedure parameter ... first)
            (check-procedure operation 1 procedure)
            (let ((size (size-of operation position first)))
              (let-syntax ((call (syntax-rules ::: ()
                                   ((_ at argument :::)
                                    (procedure argument ::: (@vector-ref first at))))))
                body)))
           ((procedure parameter ... first second)
            (check-procedure operation 1 procedure)
            (let ((size (min (size-of operation position first)
                             (size-of operation (+ position 1) second))))
              (let-syntax ((call (syntax-rules ::: ()
                                   ((_ at argument :::)
                                    (procedure argument ::: (@vector-ref first at)
                                               (@vector-ref second at))))))
                body)))
           ((procedure parameter ... first . others)
            (check-procedure operation 1 procedure)
            (let* ((all (cons first others))
                   (size (shortest operation position all)))
              (let-syntax ((call (syntax-rules ::: ()
                                   ((_ at argument :::)
                                    (apply procedure argument :::
                                           (map (lambda (one) (@vector-ref one at)) all))))))
                body)))))))

    (define @vector-fold
      (across '@vector-fold 3 (seed) (vector size call)
        (do ((index 0 (+ index 1)) (result seed (call index result))) ((>= index size) result))))

    (define @vector-fold-right
      (across '@vector-fold-right 3 (seed) (vector size call)
        (do ((index (- size 1) (- index 1)) (result seed (call index result)))
            ((< index 0) result))))

    (define @vector-map!
      (across '@vector-map! 2 () (vector size call)
        (do ((index 0 (+ index 1))) ((>= index size))
          ((storer '@vector-map!) vector index (call index)))))

    (define @vector-count
      (across '@vector-count 2 () (vector size call)
        (do ((index 0 (+ index 1)) (count 0 (if (call index) (+ count 1) count)))
            ((>= index size) count))))

    (define-syntax finder
      (syntax-rules ()
        ((_ operation wanted? rightward?)
         (across operation 2 () (vector size call)
           (let loop ((index (if rightward? 0 (- size 1))))
             (cond ((if rightward? (>= index size) (< index 0)) #f)
                   ((if (call index) wanted? (not wanted?)) index)
                   (else (loop (+ index (if rightward? 1 -1))))))))))

    (define @vector-index (finder '@vector-index #t #t))
    (define @vector-index-right (finder '@vector-index-right #t #f))
    (define @vector-skip (finder '@vector-skip #f #t))
    (define @vector-skip-right (finder '@vector-skip-right #f #f))

    (define-syntax quantifier
      (syntax-rules ()
        ((_ operation connective)
         (across operation 2 () (vector size call)
           (let loop ((index 0))
             (cond ((>= index size) (connective))
                   ((= index (- size 1)) (call index))
                   (else (connective (call index) (loop (+ index 1))))))))))

    (define @vector-any (quantifier '@vector-any or))
    (define @vector-every (quantifier '@vector-every and))

    ;; The first of the vectors is the argument at `position`.
    (define (all-alike? operation position same? vectors)
      (unless (null? vectors) (shortest operation position vectors))
      (let loop ((rest vectors))
        (or (null? rest)
            (null? (cdr rest))
            (and (= (@vector-length (car rest)) (@vector-length (cadr rest)))
                 (@vector-every same? (car rest) (cadr rest))
                 (loop (cdr rest))))))

    (define (@vector-cumulate step seed vector)
      (check-procedure '@vector-cumulate 1 step)
      (let ((size (size-of '@vector-cumulate 3 vector)))
        (fill-in-order (index 0 1 (= index size)) ((result seed))
                       (make-@vector size) @vector-copy (storer '@vector-cumulate)
                       (let ((result (step result (@vector-ref vector index))))
                         (values result result)))))

    ;; A bytevector with 1 for each element that passes the test, and 0 for the others.
    (define (verdicts-of test vector)
      (let ((size (@vector-length vector)))
        (fill-in-order (index 0 1 (= index size)) () (make-bytevector size) bytevector-copy
                       bytevector-u8-set! (if (test (@vector-ref vector index)) 1 0))))

    ;; Those that fail are stored from the end backward, and then turned round. That waits for all
    ;; the verdicts, in case `keep?` returns twice.
    (define (@vector-partition keep? vector)
      (check-procedure '@vector-partition 1 keep?)
      (let* ((size (size-of '@vector-partition 2 vector))
             (verdicts (verdicts-of keep? vector))
             (result (make-@vector size)))
        (let loop ((index 0) (kept 0))
          (if (< index size)
              (let* ((element (@vector-ref vector index))
                     (kept? (eq? (bytevector-u8-ref verdicts index) 1)))
                (@vector-set! result (if kept? kept (- size 1 (- index kept))) element)
                (loop (+ index 1) (if kept? (+ kept 1) kept)))
              (begin (@vector-reverse! result kept)
                     (values result kept))))))

    ;;; Changing

    (define (@vector-swap! vector i j)
      (let ((last (- (size-of '@vector-swap! 1 vector) 1)))
        (check-index '@vector-swap! 2 i 0 last)
        (check-index '@vector-swap! 3 j 0 last)
        (let ((element (@vector-ref vector i)))
          (@vector-set! vector i (@vector-ref vector j))
          (@vector-set! vector j element))))

    (define @vector-reverse!
      (ranged size-of @vector-reverse! () vector () (start end)
        (do ((low start (+ low 1)) (high (- end 1) (- high 1))) ((>= low high))
          (@vector-swap! vector low high))))

    (define @vector-reverse-copy!
      (ranged size-of @vector-reverse-copy! (target at) vector () (start end)
        (check-index '@vector-reverse-copy! 2 at 0
                     (- (size-of '@vector-reverse-copy! 1 target) (- end start)))
        (@vector-copy! target at vector start end)
        (@vector-reverse! target at (+ at (- end start)))))))
