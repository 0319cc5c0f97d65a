;; A process that is not waited for leaves no zombie.
(import (scheme base) (scheme file) (scheme write) (srfi 1) (srfi 170) (smelt process))

(define (show . objects) (write objects) (newline))
(define (entry id) (string-append "/proc/" (number->string id)))
(define (is-gone? id) (not (file-exists? (entry id))))

(define garbage #f)
(define (collect-until done?)
  (unless (done?)
    (set! garbage (make-vector 1000000 0))
    (collect-until done?)))

;; These end at once.
(define ids (list-tabulate 10 (lambda (index) (process-id (start-process '("true"))))))
(collect-until (lambda () (every is-gone? ids)))
(show (count is-gone? ids)) ; expect: (10)

;; This one ends only after the collector has found it, and closed its input.
(define id (process-id (start-process '("cat") 'input 'pipe)))
(collect-until (lambda () (is-gone? id)))
(show (is-gone? id)) ; expect: (#t)

;; Starting a process clears away those that have ended, and their statuses are kept.
(define kept (start-process '("sh" "-c" "exit 3")))
(let start-more () (unless (is-gone? (process-id kept)) (run-process '("true")) (start-more)))
(show kept (process-wait kept)) ; expect: (#<process> 3)
