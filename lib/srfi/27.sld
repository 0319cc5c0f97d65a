;; SRFI 27, random numbers, from L'Ecuyer's generator MRG32k3a. Its products fit in fixnums.
(define-library (srfi 27)
  (import (scheme base) (scheme case-lambda) (scheme time) (only (smelt primitives) %fail-argument)
          (smelt private checks))
  (export default-random-source make-random-source random-integer random-real
          random-source-make-integers random-source-make-reals random-source-pseudo-randomize!
          random-source-randomize! random-source-state-ref random-source-state-set! random-source?)
  (begin
    ;; The state is the last three values of each of two recurrences, the newest first.
    (define-record-type random-source (new-source %private-state) random-source?
      (%private-state source-state))

    (define first-modulus 4294967087)
    (define second-modulus 4294944443)
    (define first-multipliers '(0 1403580 -810728))
    (define second-multipliers '(527612 0 -1370589))

    (define (make-random-source) (new-source (vector 12345 12345 12345 12345 12345 12345)))
    (define default-random-source (make-random-source))

    (define (state-of operation source)
      (check-argument operation 1 random-source? "a random source" source)
      (source-state source))

    ;;; Drawing

    (define-syntax step!
      (syntax-rules ()
        ((_ state at multipliers modulus)
         (let* ((newest (vector-ref state at))
                (middle (vector-ref state (+ at 1)))
                (next (modulo (+ (* (car multipliers) newest) (* (cadr multipliers) middle)
                                 (* (car (cddr multipliers)) (vector-ref state (+ at 2))))
                              modulus)))
           (vector-set! state at next)
           (vector-set! state (+ at 1) newest)
           (vector-set! state (+ at 2) middle)
           next))))

    ;; A digit in base `first-modulus`.
    (define (next-digit! state)
      (let* ((first (step! state 0 first-multipliers first-modulus))
             (second (step! state 3 second-multipliers second-modulus)))
        (modulo (- first second) first-modulus)))

    ;; A draw that falls past the last whole multiple of `limit` is made again, to avoid any bias.
    (define (draw-integer! state limit)
      (let loop ((draw (next-digit! state)) (span first-modulus))
        (if (< span limit)
            (loop (+ (* draw first-modulus) (next-digit! state)) (* span first-modulus))
            (let ((result (quotient draw (quotient span limit))))
              (if (< result limit) result (loop (next-digit! state) first-modulus))))))

    (define (integer-below operation state limit)
      (unless (and (exact-integer? limit) (positive? limit))
        (%fail-argument operation 1 "an exact positive integer" limit))
      (draw-integer! state limit))

    (define (draw-real! state) (/ (+ (next-digit! state) 1.0) (+ first-modulus 1.0)))

    ;; Any multiple of 2^-53 between 0 and 1.
    (define (draw-fine-real! state)
      (/ (+ (draw-integer! state (- (expt 2 53) 1)) 1.0) (expt 2.0 53)))

    (define (random-integer limit)
      (integer-below 'random-integer (source-state default-random-source) limit))
    (define (random-real) (draw-real! (source-state default-random-source)))

    (define (random-source-make-integers source)
      (let ((state (state-of 'random-source-make-integers source)))
        (lambda (limit) (integer-below 'random-source-make-integers state limit))))

    (define random-source-make-reals
      (case-lambda
        ((source)
         (let ((state (state-of 'random-source-make-reals source)))
           (lambda () (draw-real! state))))
        ((source unit)
         (unless (and (real? unit) (< 0 unit 1))
           (%fail-argument 'random-source-make-reals 2 "a real number between 0 and 1" unit))
         (let ((state (state-of 'random-source-make-reals source)))
           (cond ((exact? unit)
                  (let ((steps (ceiling (/ unit))))
                    (lambda () (/ (+ (draw-integer! state (- steps 1)) 1) steps))))
                 ((< (* unit first-modulus) 1) (lambda () (draw-fine-real! state)))
                 (else (lambda () (draw-real! state))))))))

    ;;; States

    (define (random-source-state-ref source)
      (cons 'mrg32k3a (vector->list (state-of 'random-source-state-ref source))))

    (define (valid-state? state)
      (define (valid-part? start modulus)
        (let ((part (vector->list (list->vector (cdr state)) start (+ start 3))))
          (and (not (memq #f (map (lambda (word) (and (exact-integer? word) (< -1 word modulus)))
                                  part)))
               (not (equal? part '(0 0 0))))))
      (and (list? state) (= (length state) 7) (eq? (car state) 'mrg32k3a)
           (valid-part? 0 first-modulus) (valid-part? 3 second-modulus)))

    (define (random-source-state-set! source state)
      (check-argument 'random-source-state-set! 2 valid-state? "the state of a source" state)
      (vector-copy! (state-of 'random-source-state-set! source) 0 (list->vector (cdr state))))

    ;; A step multiplies a recurrence's values by a matrix, so a power of that makes a jump.
    (define (jump! state at multipliers modulus distance)
      (define (times rows column)
        (map (lambda (row) (modulo (apply + (map * row column)) modulus)) rows))
      (define (squared rows) (map (lambda (row) (times (apply map list rows) row)) rows))
      (do ((distance distance (quotient distance 2))
           (power (list multipliers '(1 0 0) '(0 1 0)) (squared power))
           (words (vector->list state at (+ at 3)) (if (odd? distance) (times power words) words)))
          ((= distance 0) (vector-copy! state at (list->vector words)))))

    (define (advance! state distance)
      (jump! state 0 first-multipliers first-modulus distance)
      (jump! state 3 second-multipliers second-modulus distance))

    ;; The streams are 2^127 steps apart, and their substreams 2^76.
    (define (random-source-pseudo-randomize! source stream substream)
      (let ((state (state-of 'random-source-pseudo-randomize! source)))
        (check-count 'random-source-pseudo-randomize! 2 stream)
        (check-count 'random-source-pseudo-randomize! 3 substream)
        (vector-copy! state 0 (source-state (make-random-source)))
        (advance! state (+ (* stream (expt 2 127)) (* substream (expt 2 76))))))

    (define (random-source-randomize! source)
      (advance! (state-of 'random-source-randomize! source)
                (+ (* (exact (round (* (current-second) 1e6))) (expt 2 120))
                   (* (current-jiffy) (expt 2 56)))))))
