;; Results that are filled in place while the program's procedures run. Such a procedure may return
;; twice, and then neither result may affect the other. None of the care that this takes remains in
;; a program that never captures a continuation.
(define-library (smelt private filling)
  (import (smelt primitives) (smelt private syntax))
  (export capture-mark captured-since? checked-piece fill-in-order tabulate-pieces)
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
    ;; work continues in a copy. While that can happen, the caller gets a copy too. `finish` is
    ;; applied to the result, and can refer to the last seeds.
    (define-syntax fill-in-order
      (syntax-rules ()
        ((_ counting seeds empty copy store! produce)
         (fill-in-order counting seeds empty copy store! produce begin))
        ((_ (index start step done?) ((seed initial) ...) empty copy store! produce finish)
         (let ((mark (capture-mark)))
           (let loop ((index start) (result empty) (due (and (%can-capture?) (vector start)))
                      (seed initial) ...)
             (if done?
                 (finish (if (captured-since? mark) (copy result) result))
                 (with-results (object seed ...) produce
                   (let* ((first-time? (or (not (%can-capture?)) (eq? (vector-ref due 0) index)))
                          (result (if first-time? result (copy result)))
                          (due (if first-time? due (vector index))))
                     (store! result index object)
                     (when (%can-capture?) (vector-set! due 0 (%+ index step)))
                     (loop (%+ index step) result due seed ...)))))))))

    ;; A piece is a character or a string. A string is copied, since the program may change it.
    (define (checked-piece operation object)
      (cond ((char? object) object)
            ((string? object) (%string-copy object 0 (string-length object)))
            (else (%raise (%make-error
                           (string-append (symbol->string operation) ": the procedure must return"
                                          " a character or a string, got")
                           (list object))))))

    ;; `strings` has pairs of an index and the string to put there, from the last index back.
    (define (splice chars strings)
      (let loop ((end (string-length chars)) (rest strings) (parts '()))
        (if (null? rest)
            (%apply string-append (cons (%substring chars 0 end) parts))
            (let ((index (car (car rest))))
              (loop index (cdr rest)
                    (cons (cdr (car rest)) (cons (%substring chars (%+ index 1) end) parts)))))))

    ;; Joins the pieces that `piece-at` gives. Nearly all are characters, so it fills a string with
    ;; those, and only notes the others.
    (define-syntax tabulate-pieces
      (syntax-rules ()
        ((_ operation length piece-at)
         (let ((end length))
           (fill-in-order (index 0 1 (%>= index end)) ((strings '())) (%make-string end #\space)
                          (lambda (chars) (%string-copy chars 0 end)) string-set!
                          (let ((piece (piece-at index)))
                            (values (if (char? piece) piece #\space)
                                    (if (char? piece)
                                        strings
                                        (cons (cons index (checked-piece operation piece))
                                              strings))))
                          (lambda (chars) (if (null? strings) chars (splice chars strings))))))))))
