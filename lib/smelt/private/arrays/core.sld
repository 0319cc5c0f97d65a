;; The three forms of array, and access to single elements. Each form is a record type of its own,
;; so that flow analysis can tell which reach a place and drop the code for the others.
(define-library (smelt private arrays core)
  (import (scheme base) (scheme case-lambda) (only (smelt primitives) %fail-argument)
          (only (srfi 1) every) (smelt private checks) (smelt private arrays intervals)
          (smelt private arrays storage))
  (export specialized-array-default-safe? specialized-array-default-mutable? make-array array?
          array-domain array-getter array-dimension mutable-array? array-setter array-freeze!
          array-empty? make-specialized-array make-specialized-array-from-data
          (rename specialized? specialized-array?) array-storage-class array-indexer array-body
          array-safe? array-packed? array-ref array-set!
          allocate-array body body-index check-array check-indices check-mutable check-specialized
          class domain-of fail-element make-mapped mapped? mapped-kernel mapped-operands
          offset packed-strides share storage-options store! strides with-body)
  (begin
    ;; The element at the lower bounds is at `offset` in the body, and a step along an axis moves by
    ;; its stride. Every access is checked, whatever `safe?` says.
    (define-record-type specialized-array
      (make-specialized %private-domain class body offset strides mutable? safe?)
      specialized?
      (%private-domain specialized-domain)
      (class class)
      (body body)
      (offset offset)
      (strides strides)
      (mutable? specialized-mutable? set-specialized-mutable!)
      (safe? specialized-safe?))

    (define-record-type generalized-array (make-generalized %private-domain getter setter)
      generalized?
      (%private-domain generalized-domain)
      (getter generalized-getter)
      (setter generalized-setter set-generalized-setter!))

    ;; The result of `array-map`. Its kernel is (lambda (open) reader), where a reader is a
    ;; procedure from a column to an element, and `open` gives a reader for an operand.
    (define-record-type mapped-array (make-mapped %private-domain operands kernel) mapped?
      (%private-domain mapped-domain)
      (operands mapped-operands)
      (kernel mapped-kernel))

    (define (array? object) (or (specialized? object) (mapped? object) (generalized? object)))

    (define (mutable-array? object)
      (if (specialized? object)
          (specialized-mutable? object)
          (and (generalized? object) (generalized-setter object) #t)))

    (define (domain-of operation position array)
      (cond ((specialized? array) (specialized-domain array))
            ((mapped? array) (mapped-domain array))
            ((generalized? array) (generalized-domain array))
            (else (%fail-argument operation position "an array" array))))

    (define (check-array operation position object)
      (check-argument operation position array? "an array" object))
    (define (check-mutable operation object)
      (check-argument operation 1 mutable-array? "a mutable array" object))
    (define (check-specialized operation object)
      (check-argument operation 1 specialized? "a specialized array" object))

    (define (array-domain array) (domain-of 'array-domain 1 array))
    (define (array-dimension array) (dimension (domain-of 'array-dimension 1 array)))
    (define (array-empty? array) (interval-empty? (domain-of 'array-empty? 1 array)))

    (define (array-freeze! array)
      (check-array 'array-freeze! 1 array)
      (cond ((specialized? array) (set-specialized-mutable! array #f))
            ((generalized? array) (set-generalized-setter! array #f)))
      array)

    (define make-array
      (case-lambda
        ((domain getter)
         (check-interval 'make-array 1 domain)
         (check-procedure 'make-array 2 getter)
         (make-generalized domain getter #f))
        ((domain getter setter)
         (let ((array (make-array domain getter)))
           (check-procedure 'make-array 3 setter)
           (set-generalized-setter! array setter)
           array))))

    ;;; Making specialized arrays

    (define (checked-boolean operation position object)
      (check-argument operation position boolean? "a boolean" object)
      object)

    (define (boolean-parameter name initial)
      (make-parameter initial (lambda (object) (checked-boolean name 1 object))))

    (define specialized-array-default-safe? (boolean-parameter 'specialized-array-default-safe? #f))
    (define specialized-array-default-mutable?
      (boolean-parameter 'specialized-array-default-mutable? #t))

    (define (check-class operation position object)
      (check-argument operation position storage-class? "a storage class" object))

    ;; The class, mutability and safety that the optional arguments from `position` on ask for.
    ;; Those left out are the model's if that is a specialized array.
    (define (storage-options operation position options model)
      (let ((count (length options))
            (inherits? (specialized? model)))
        (define (flag index default)
          (if (> count index)
              (checked-boolean operation (+ position index) (list-ref options index))
              default))
        (when (> count 3) (fail operation "too many arguments:" (list-tail options 3)))
        (when (> count 0) (check-class operation position (car options)))
        (values (cond ((> count 0) (car options))
                      (inherits? (class model))
                      (else generic-storage-class))
                (flag 1 (if inherits?
                            (specialized-mutable? model)
                            (specialized-array-default-mutable?)))
                (flag 2
                      (if inherits? (specialized-safe? model) (specialized-array-default-safe?))))))

    (define (packed-strides domain)
      (let ((strides (make-vector (dimension domain) 1)))
        (do ((axis (- (dimension domain) 1) (- axis 1)))
            ((< axis 1) strides)
          (vector-set! strides (- axis 1) (* (vector-ref strides axis) (width domain axis))))))

    (define (packed-array domain class body mutable? safe?)
      (make-specialized domain class body 0 (packed-strides domain) mutable? safe?))

    (define (filled-array domain class fill mutable? safe?)
      (packed-array domain class ((storage-class-maker class) (volume domain) fill) mutable? safe?))

    (define (allocate-array operation position options domain model)
      (let-values (((class mutable? safe?) (storage-options operation position options model)))
        (filled-array domain class (storage-class-default class) mutable? safe?)))

    (define make-specialized-array
      (case-lambda
        ((domain) (make-specialized-array domain generic-storage-class))
        ((domain class)
         (check-class 'make-specialized-array 2 class)
         (make-specialized-array domain class (storage-class-default class)))
        ((domain class fill)
         (make-specialized-array domain class fill (specialized-array-default-safe?)))
        ((domain class fill safe?)
         (check-interval 'make-specialized-array 1 domain)
         (check-class 'make-specialized-array 2 class)
         (check-argument 'make-specialized-array 3 (storage-class-checker class)
                         "a value that the storage class can hold" fill)
         (filled-array domain class fill #t (checked-boolean 'make-specialized-array 4 safe?)))))

    (define (make-specialized-array-from-data data . options)
      (let-values (((class mutable? safe?)
                    (storage-options 'make-specialized-array-from-data 2 options #f)))
        (check-argument 'make-specialized-array-from-data 1 (storage-class-data? class)
                        "data of the storage class" data)
        (let ((body ((storage-class-data->body class) data)))
          (packed-array (make-interval (vector ((storage-class-length class) body)))
                        class body mutable? safe?))))

    (define (share array domain offset strides)
      (make-specialized domain (class array) (body array) offset strides
                        (specialized-mutable? array) (specialized-safe? array)))

    (define (with-body array body)
      (make-specialized (specialized-domain array) (class array) body (offset array) (strides array)
                        (specialized-mutable? array) (specialized-safe? array)))

    ;;; The parts of a specialized array

    (define (specialized operation object)
      (check-specialized operation object)
      object)

    (define (array-storage-class array) (class (specialized 'array-storage-class array)))
    (define (array-body array) (body (specialized 'array-body array)))
    (define (array-safe? array) (specialized-safe? (specialized 'array-safe? array)))

    ;; This does not check the indices.
    (define (body-index array indices)
      (do ((rest indices (cdr rest))
           (axis 0 (+ axis 1))
           (index (offset array)
                  (+ index (* (vector-ref (strides array) axis)
                              (- (car rest)
                                 (vector-ref (lowers (specialized-domain array)) axis))))))
          ((null? rest) index)))

    (define (array-indexer array)
      (check-specialized 'array-indexer array)
      (lambda indices
        (unless (and (= (length indices) (array-dimension array)) (every exact-integer? indices))
          (fail 'array-indexer "expected an exact integer for each axis, got" indices))
        (body-index array indices)))

    ;; The stride of an axis that has a single index is never used.
    (define (array-packed? array)
      (let ((domain (specialized-domain (specialized 'array-packed? array))))
        (let loop ((axis (- (dimension domain) 1)) (step 1))
          (or (< axis 0)
              (eq? (volume domain) 0)
              (and (or (= (width domain axis) 1) (= (vector-ref (strides array) axis) step))
                   (loop (- axis 1) (* step (width domain axis))))))))

    ;;; Single elements

    (define (fail-indices operation indices)
      (fail operation "the indices must be within the array's domain, got" indices))

    (define (fail-element operation object)
      (fail operation "the array's storage class cannot hold" object))

    (define (within? domain axis index)
      (and (exact-integer? index)
           (<= (vector-ref (lowers domain) axis) index)
           (< index (vector-ref (uppers domain) axis))))

    (define-syntax check-some
      (syntax-rules ()
        ((_ operation domain count (index axis) ...)
         (unless (and (eq? (dimension domain) count) (within? domain axis index) ...)
           (fail-indices operation (list index ...))))))

    (define (check-indices operation domain indices)
      (let loop ((rest indices) (axis 0))
        (if (and (pair? rest) (< axis (dimension domain)) (within? domain axis (car rest)))
            (loop (cdr rest) (+ axis 1))
            (unless (and (null? rest) (= axis (dimension domain)))
              (fail-indices operation indices)))))

    (define-syntax locate
      (syntax-rules ()
        ((_ array domain (index axis) ...)
         (+ (offset array)
            (* (vector-ref (strides array) axis) (- index (vector-ref (lowers domain) axis)))
            ...))))

    (define (fetch array index) ((storage-class-getter (class array)) (body array) index))

    (define (store! operation class body index object)
      (if ((storage-class-checker class) object)
          ((storage-class-setter class) body index object)
          (fail-element operation object)))

    (define (mapped-ref array element-of)
      (((mapped-kernel array) (lambda (operand) (lambda (column) (element-of operand)))) 0))

    ;; A procedure of (array leading ... index ...) that checks the indices and then uses the macro
    ;; (access array position (call ...) leading ... index ...). `call` is `apply` or nothing.
    (define-syntax indexing
      (syntax-rules ()
        ((_ operation access leading ...)
         (case-lambda
           ((array leading ... i) (access-some operation access array (leading ...) 1 (i 0)))
           ((array leading ... i j)
            (access-some operation access array (leading ...) 2 (i 0) (j 1)))
           ((array leading ... i j k)
            (access-some operation access array (leading ...) 3 (i 0) (j 1) (k 2)))
           ((array leading ... . indices)
            (check-indices operation (domain-of operation 1 array) indices)
            (access array (body-index array indices) (apply) leading ... indices))))))

    (define-syntax access-some
      (syntax-rules ()
        ((_ operation access array (leading ...) count (index axis) ...)
         (let ((domain (domain-of operation 1 array)))
           (check-some operation domain count (index axis) ...)
           (access array (locate array domain (index axis) ...) () leading ... index ...)))))

    (define-syntax reading
      (syntax-rules ()
        ((_ array position (call ...) index ...)
         (cond ((specialized? array) (fetch array position))
               ((mapped? array)
                (mapped-ref array (lambda (operand) (call ... array-ref operand index ...))))
               (else (call ... (generalized-getter array) index ...))))))

    (define-syntax writing
      (syntax-rules ()
        ((_ array position (call ...) object index ...)
         (begin
           (check-mutable 'array-set! array)
           (if (specialized? array)
               (store! 'array-set! (class array) (body array) position object)
               (call ... (generalized-setter array) object index ...))))))

    (define array-ref (indexing 'array-ref reading))
    (define array-set! (indexing 'array-set! writing object))

    (define-syntax accessor
      (syntax-rules ()
        ((_ access array leading ...)
         (case-lambda ((leading ... i) (access array leading ... i))
                      ((leading ... i j) (access array leading ... i j))
                      ((leading ... i j k) (access array leading ... i j k))
                      ((leading ... . indices) (apply access array leading ... indices))))))

    (define (array-getter array)
      (check-array 'array-getter 1 array)
      (if (generalized? array) (generalized-getter array) (accessor array-ref array)))

    (define (array-setter array)
      (check-mutable 'array-setter array)
      (if (generalized? array) (generalized-setter array) (accessor array-set! array object)))))
