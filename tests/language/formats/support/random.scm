;; Seeded choices for the property tests, so that every run makes the same ones.
(define random-state 20270105)

(define (random limit)
  (set! random-state (remainder (* random-state 48271) 2147483647))
  (remainder (quotient random-state 16) limit))

(define (one-of . choices) (list-ref choices (random (length choices))))

(define (several most make)
  (let loop ((count (random (+ most 1))))
    (if (zero? count) '() (let ((first (make))) (cons first (loop (- count 1)))))))

(define (random-text most alphabet)
  (list->string (several most (lambda () (string-ref alphabet (random (string-length alphabet)))))))

;; Prints the first case for which the property does not hold, or else how many there were.
(define (check-cases count make holds?)
  (let loop ((done 0))
    (if (= done count)
        (show count)
        (let ((case (make))) (if (holds? case) (loop (+ done 1)) (show 'fails case))))))
