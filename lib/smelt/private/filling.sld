;; Results that are filled in place while the program's procedures run. Such a procedure may return
;; twice, and then neither result may affect the other. None of the care that this takes remains in
;; a program that never captures a continuation.
(define-library (smelt private filling)
  (import (smelt primitives) (smelt private syntax))
  (export capture-mark captured-since? fill-in-order)
  (begin
    (define-syntax capture-mark
      (syntax-rules () ((_) (and (%can-capture?) (%capture-count)))))

    (define-syntax captured-since?
      (syntax-rules () ((_ mark) (and (%can-capture?) (not (eq? mark (%capture-count)))))))

    (define-syntax with-results
      (syntax-rules ()
        ((_ (object) expression body) (let ((object expression)) body))
        ((_ objects expression body) (let-values ((objects expression)) body))))

    ;; Fills `empty` at each index until `done?`. `produce` gives the element and then the next
    ;; seeds. If it returns a second time, the index that goes with the result has moved on, and the
    ;; work continues in a copy. While that can happen, the caller gets a copy too.
    (define-syntax fill-in-order
      (syntax-rules ()
        ((_ (index start step done?) ((seed initial) ...) empty copy store! produce)
         (let ((mark (capture-mark)))
           (let loop ((index start) (result empty) (due (and (%can-capture?) (vector start)))
                      (seed initial) ...)
             (if done?
                 (if (captured-since? mark) (copy result) result)
                 (with-results (object seed ...) produce
                   (let* ((first-time? (or (not (%can-capture?)) (eq? (vector-ref due 0) index)))
                          (result (if first-time? result (copy result)))
                          (due (if first-time? due (vector index))))
                     (store! result index object)
                     (when (%can-capture?) (vector-set! due 0 (%+ index step)))
                     (loop (%+ index step) result due seed ...)))))))))))
