;; What the programs of bench/vector/ share. peers/rounds.h is the same in C.

(define size (string->number (cadr (command-line))))
(define rounds (string->number (car (cddr (command-line)))))

;; An integer from 0 to limit - 1, with no pattern that a processor could predict.
(define (scattered index limit)
  (modulo (modulo (* (+ index 12345) (+ index 54321) 7919) 1000003) limit))

(define (tabulate make store! element)
  (do ((array (make size)) (index 0 (+ index 1)))
      ((= index size) array)
    (store! array index (element index))))

;; Prints the sum of the integers that `work` gives. It is passed an index, and the data or the
;; question should depend on that, so that no compiler can do the work only once.
(define (run-rounds work)
  (do ((round 0 (+ round 1))
       (check 0 (+ check (work (modulo round size)))))
      ((= round rounds) (display check) (newline))))
