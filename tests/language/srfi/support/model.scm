;; For tests that compare a library with a simple model, on the same random operations in every run.
(define random-state 20240229)

(define (below limit)
  (set! random-state (modulo (* random-state 48271) 2147483647))
  (modulo random-state limit))

(define (agree what actual expected)
  (unless (equal? actual expected) (error "the model disagrees:" what actual expected)))

(define-syntax all-values
  (syntax-rules () ((_ expression) (call-with-values (lambda () expression) list))))

;; Takes `count` steps. Each makes a new version from two random earlier ones, mostly recent, so a
;; step that disturbs an old version is found out. The result is the number of versions made.
(define (grow-versions count first step)
  (let ((versions (make-vector (+ count 1) first)))
    (do ((made 0 (+ made 1))) ((= made count) made)
      (vector-set! versions (+ made 1)
                   (step (vector-ref versions (if (= (below 12) 0) (below (+ made 1)) made))
                         (vector-ref versions (below (+ made 1))))))))
