;; What the rest of a large program does: it changes pairs and vectors, captures continuations, binds
;; parameters and handles errors. None of that may stop a constant elsewhere from being folded.
(define counts (map (lambda (word) (cons (string->symbol word) 0)) (command-line)))
(define seen (make-vector 2 '()))
(define verbose? (make-parameter #f))
(define resume #f)

(define (count! word)
  (let ((entry (assq (string->symbol word) counts)))
    (set-cdr! entry (+ (cdr entry) 1))
    (set-car! counts entry)
    (vector-set! seen (modulo (string-length word) 2) entry)
    (when (verbose?) (write seen))))

(guard (condition ((error-object? condition) (for-each display (error-object-irritants condition))))
  (parameterize ((verbose? (null? (command-line))))
    (call/cc (lambda (continuation) (set! resume continuation)))
    (for-each count! (command-line))
    (when (verbose?) (resume #f))))
