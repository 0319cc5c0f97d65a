;; Walking arrays of one domain a row at a time. A row is the elements that differ only in their
;; last index, or all the elements of packed float arrays. Rows and columns are numbered from zero.
;;
;; Whatever depends on the dimension is worked out once for each row, by ordinary procedures. What
;; is done for each element is in closures that the optimizer inlines, so that a walk over float
;; vectors ends as a counted loop of plain accesses with the program's own procedure in it.
(define-library (smelt private arrays rows)
  (import (scheme base) (only (srfi 1) every)
          (only (smelt primitives) %f32vector-set! %f64vector-set! %flonum? %fx+ %fxidentity
                f32vector? f32vector-ref f64vector? f64vector-ref)
          (smelt private arrays intervals) (smelt private arrays storage)
          (smelt private arrays core))
  (export fold-rows kernel-of last-width leaves-of row-reader)
  (begin
    (define (kernel-of array) (if (mapped? array) (mapped-kernel array) (plain-kernel array)))
    (define (plain-kernel array) (lambda (open) (open array)))

    ;; The arrays that the kernel opens.
    (define (leaves-of array) (if (mapped? array) (mapped-operands array) (list array)))

    (define (last-width domain)
      (if (eq? (dimension domain) 0) 1 (width domain (- (dimension domain) 1))))

    (define (last-stride array)
      (let ((count (vector-length (strides array))))
        (if (eq? count 0) 1 (%fxidentity (vector-ref (strides array) (- count 1))))))

    ;; Folds (step axis distance result) over the axes but the last, from the inside out, where the
    ;; distance is that of the row from the lower bound.
    (define (fold-row-axes domain row step seed)
      (let loop ((axis (- (dimension domain) 2)) (row row) (result seed))
        (cond ((< axis 0) result)
              ((= axis 0) (step 0 row result))
              (else (let-values (((outer distance) (floor/ row (width domain axis))))
                      (loop (- axis 1) outer (step axis distance result)))))))

    ;; Any index into a body is a fixnum. Checking that here spares a check for each element.
    ;; Packed arrays have no other row than the first.
    (define (row-start array row) (if (eq? row 0) (offset array) (later-row-start array row)))

    (define (later-row-start array row)
      (%fxidentity (fold-row-axes (array-domain array) row
                                  (lambda (axis distance start)
                                    (+ start (* distance (vector-ref (strides array) axis))))
                                  (offset array))))

    ;;; Rows of any array

    ;; A procedure of (leading ... column) that calls (access leading ... index ...).
    (define-syntax along-row
      (syntax-rules ()
        ((_ domain row access leading ...)
         (let* ((count (dimension domain))
                (first (if (eq? count 0) 0 (vector-ref (lowers domain) (- count 1))))
                (outer (fold-row-axes domain row
                                      (lambda (axis distance indices)
                                        (cons (+ (vector-ref (lowers domain) axis) distance)
                                              indices))
                                      '())))
           (lambda (leading ... column)
             (let ((last (+ first column)))
               (case count
                 ((0) (access leading ...))
                 ((1) (access leading ... last))
                 ((2) (access leading ... (car outer) last))
                 ((3) (access leading ... (car outer) (cadr outer) last))
                 (else (apply access leading ... (append outer (list last)))))))))))

    (define (computed-row array row)
      (if (mapped? array)
          ((mapped-kernel array) (lambda (operand) (row-reader operand row)))
          (let ((getter (array-getter array))) (along-row (array-domain array) row getter))))

    ;; The body of a program's own class may be sparse, with indices beyond the fixnums.
    (define (row-reader array row)
      (if (specialized-array? array)
          (let ((ref (storage-class-getter (class array)))
                (body (body array))
                (start (row-start array row))
                (stride (last-stride array)))
            (lambda (column) (ref body (+ start (* stride column)))))
          (computed-row array row)))

    ;; A writer takes the body, because a copy that is re-entered goes on in a new one.
    (define (row-writer operation array row)
      (if (specialized-array? array)
          (let ((start (row-start array row))
                (stride (last-stride array)))
            (lambda (body column object)
              (store! operation (class array) body (+ start (* stride column)) object)))
          (let* ((setter (array-setter array))
                 (write (along-row (array-domain array) row setter object)))
            (lambda (body column object) (write object column)))))

    ;;; The walk

    ;; The length of the rows if the arrays have one direct class and every row is contiguous in its
    ;; body, or else #f.
    (define (contiguous-length domain arrays)
      (and (every (lambda (array)
                    (and (specialized-array? array)
                         (eq? (class array) (class (car arrays)))
                         (storage-class-direct? (class array))))
                  arrays)
           (if (every array-packed? arrays)
               (volume domain)
               (and (every (lambda (array) (eq? (last-stride array) 1)) arrays)
                    (last-width domain)))))

    (define (each-row domain length seed prepare)
      (do ((row 0 (+ row 1))
           (position 0 (+ position length))
           (result seed (let ((step (prepare row position)))
                          (do ((column 0 (+ column 1))
                               (result result (step column result)))
                              ((>= column length) result)))))
          ((>= position (volume domain)) result)))

    (define-syntax each-float-row
      (syntax-rules ()
        ((_ ref store! operation domain length seed prepare)
         (each-row domain (%fxidentity length) seed
                   (lambda (row position)
                     (prepare (lambda (array)
                                (let ((body (body array)) (start (row-start array row)))
                                  (lambda (column) (ref body (%fx+ start column)))))
                              (lambda (array)
                                (let ((start (row-start array row)))
                                  (lambda (body column object)
                                    (if (%flonum? object)
                                        (store! body (%fx+ start column) object)
                                        (fail-element operation object)))))
                              position))))))

    ;; For each row, (prepare open-reader open-writer position) gives a procedure (step column
    ;; result) to fold along it. It may open any of `arrays`. `position` counts the elements in
    ;; earlier rows. No state is changed, so a step may return more than once.
    (define (fold-rows operation domain arrays seed prepare)
      (let* ((length (contiguous-length domain arrays))
             (sample (and length (body (car arrays)))))
        (cond ((f64vector? sample)
               (each-float-row f64vector-ref %f64vector-set! operation domain length seed prepare))
              ((f32vector? sample)
               (each-float-row f32vector-ref %f32vector-set! operation domain length seed prepare))
              (else
               (each-row domain (last-width domain) seed
                         (lambda (row position)
                           (prepare (lambda (array) (row-reader array row))
                                    (lambda (array) (row-writer operation array row))
                                    position)))))))))
