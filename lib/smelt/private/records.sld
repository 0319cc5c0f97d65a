;; Record types as values: SRFI 99's procedures, and those that a `define-record-type` with a parent
;; calls (src/expand/record.c). src/runtime/data/record.h has the layout.
(define-library (smelt private records)
  (import (scheme base) (scheme case-lambda) (smelt private checks)
          (only (smelt primitives) %fail-argument %record-blank %record-instance? %record-slot
                %record-slot-set! %record-type-derive %record-type-of %record-type-slot
                %record-type?))
  (export make-rtd record-rtd record? rtd-accessor rtd-all-field-names rtd-constructor
          rtd-field-mutable? rtd-field-names rtd-mutator rtd-name rtd-parent rtd-predicate rtd?
          constructor-of inherit own-accessor own-mutator pattern-accessor pattern-mutator
          predicate-of)
  (begin
    ;;; Types

    (define (number-of type) (%record-type-slot type 0))
    (define (name-of type) (%record-type-slot type 1))
    (define (slot-names type) (%record-type-slot type 2))
    (define (parent-of type) (%record-type-slot type 4))
    (define (mutability type) (%record-type-slot type 5))

    (define (rtd? object) (and (%record-type? object) (mutability object) #t))

    (define (checked operation type)
      (check-argument operation 1 rtd? "a record type" type)
      type)

    ;; A type's own fields are its last, apart from a hidden slot, whose name is #f.
    (define (end-of-fields type)
      (let ((count (vector-length (slot-names type))))
        (if (and (> count 0) (not (vector-ref (slot-names type) (- count 1)))) (- count 1) count)))

    (define (first-own-slot type) (- (end-of-fields type) (vector-length (mutability type))))

    ;; The slots of all the fields, those of the ancestors first.
    (define (field-slots type)
      (let gather ((type type) (later '()))
        (if type
            (do ((slot (- (end-of-fields type) 1) (- slot 1)) (slots later (cons slot slots)))
                ((< slot (first-own-slot type)) (gather (parent-of type) slots)))
            later)))

    (define (slot-name type slot) (vector-ref (slot-names type) slot))

    ;; A field hides any of the same name that an ancestor has.
    (define (slot-of operation type field)
      (let search ((slots (reverse (field-slots type))))
        (cond ((null? slots)
               (error (string-append (symbol->string operation) ": " (symbol->string (name-of type))
                                     " has no field")
                      field))
              ((eq? field (slot-name type (car slots))) (car slots))
              (else (search (cdr slots))))))

    (define (mutable-slot? type slot)
      (if (< slot (first-own-slot type))
          (mutable-slot? (parent-of type) slot)
          (vector-ref (mutability type) (- slot (first-own-slot type)))))

    ;;; Making types

    ;; Every type that has no ancestor in the source takes the number of this one.
    (define-record-type base #f #f)

    ;; The hidden slot of a parent from the source stays, because its procedures read it. It gets a
    ;; name, since the printer shows all but the last slot.
    (define (inherited-slot-names parent)
      (cond ((not parent) #())
            ((or (parent-of parent) (eqv? (number-of parent) (number-of base)))
             (vector-copy (slot-names parent) 0 (end-of-fields parent)))
            (else (vector-map (lambda (name) (or name 'parent)) (slot-names parent)))))

    (define (derive name fields mutable parent)
      (%record-type-derive (or parent base) name
                           (vector-append (inherited-slot-names parent) fields #(#f))
                           parent mutable))

    (define (inherit name fields mutable parent)
      (unless (or (not parent) (rtd? parent))
        (error (string-append "define-record-type: the parent of " (symbol->string name)
                              " must be a record type, got")
               parent))
      (derive name fields mutable parent))

    (define (field-specifier? object)
      (or (symbol? object)
          (and (list? object) (= (length object) 2) (memq (car object) '(mutable immutable))
               (symbol? (cadr object)))))

    (define (check-distinct operation position names)
      (do ((rest (vector->list names) (cdr rest))) ((null? rest))
        (when (memq (car rest) (cdr rest))
          (%fail-argument operation position "a vector that names no field twice" names))))

    (define make-rtd
      (case-lambda
        ((name specifiers) (make-rtd name specifiers #f))
        ((name specifiers parent)
         (check-argument 'make-rtd 1 symbol? "a symbol" name)
         (check-argument 'make-rtd 2 vector? "a vector of fields" specifiers)
         (vector-for-each
          (lambda (specifier)
            (check-argument 'make-rtd 2 field-specifier? "a vector of fields" specifier))
          specifiers)
         (when parent (check-argument 'make-rtd 3 rtd? "a record type or #f" parent))
         (let ((fields (vector-map (lambda (field) (if (pair? field) (cadr field) field))
                                   specifiers)))
           (check-distinct 'make-rtd 2 fields)
           (derive name fields
                   (vector-map (lambda (field) (or (symbol? field) (eq? (car field) 'mutable)))
                               specifiers)
                   parent)))))

    ;;; Their procedures. Each takes the name that its errors give.

    (define (fail-count name slots contents)
      (error (string-append (symbol->string name) ": expects " (number->string (length slots))
                            (if (= (length slots) 1) " argument" " arguments") ", got")
             (length contents)))

    ;; A call with a few arguments makes no list of them.
    (define-syntax fixed-constructor
      (syntax-rules ()
        ((_ name type slots (slot field) ...)
         (let-values (((slot ...) (apply values slots)))
           (case-lambda
             ((field ...) (let ((record (%record-blank type)))
                            (%record-slot-set! record slot field) ...
                            record))
             (contents (fail-count name slots contents)))))))

    (define (constructor-of name type fields)
      (when fields (check-distinct name 2 fields))
      (let ((slots (if fields
                       (map (lambda (field) (slot-of name type field)) (vector->list fields))
                       (field-slots type))))
        (case (length slots)
          ((1) (fixed-constructor name type slots (i a)))
          ((2) (fixed-constructor name type slots (i a) (j b)))
          ((3) (fixed-constructor name type slots (i a) (j b) (k c)))
          ((4) (fixed-constructor name type slots (i a) (j b) (k c) (l d)))
          (else (lambda contents
                  (unless (= (length contents) (length slots)) (fail-count name slots contents))
                  (let ((record (%record-blank type)))
                    (for-each (lambda (slot field) (%record-slot-set! record slot field))
                              slots contents)
                    record))))))

    (define (predicate-of type) (lambda (object) (%record-instance? object type)))

    (define (check-instance name type object)
      (unless (%record-instance? object type)
        (%fail-argument name 1 (string-append "a record of type " (symbol->string (name-of type)))
                        object)))

    (define (accessor-of name type slot)
      (lambda (record)
        (check-instance name type record)
        (%record-slot record slot)))

    (define (mutator-of name type slot)
      (lambda (record contents)
        (check-instance name type record)
        (%record-slot-set! record slot contents)))

    (define (own-accessor name type index) (accessor-of name type (+ (first-own-slot type) index)))
    (define (own-mutator name type index) (mutator-of name type (+ (first-own-slot type) index)))

    ;; A pattern gives a field by its name or by its position.
    (define (slot-in-pattern type field)
      (cond ((symbol? field) (slot-of 'match type field))
            ((< field (length (field-slots type))) (list-ref (field-slots type) field))
            (else (error "match: the pattern has more fields than" (name-of type)))))

    (define (pattern-accessor type field) (accessor-of 'match type (slot-in-pattern type field)))
    (define (pattern-mutator type field) (mutator-of 'match type (slot-in-pattern type field)))

    (define rtd-constructor
      (case-lambda
        ((type) (constructor-of (name-of (checked 'rtd-constructor type)) type #f))
        ((type fields)
         (checked 'rtd-constructor type)
         (check-argument 'rtd-constructor 2 vector? "a vector of field names" fields)
         (check-distinct 'rtd-constructor 2 fields)
         (vector-for-each (lambda (field) (slot-of 'rtd-constructor type field)) fields)
         (constructor-of (name-of type) type fields))))

    (define (rtd-predicate type) (predicate-of (checked 'rtd-predicate type)))

    (define (rtd-accessor type field)
      (accessor-of field type (slot-of 'rtd-accessor (checked 'rtd-accessor type) field)))

    (define (rtd-mutator type field)
      (let ((slot (slot-of 'rtd-mutator (checked 'rtd-mutator type) field)))
        (unless (mutable-slot? type slot) (%fail-argument 'rtd-mutator 2 "a mutable field" field))
        (mutator-of field type slot)))

    ;;; Inspection

    (define (record? object) (rtd? (%record-type-of object)))

    (define (record-rtd record)
      (check-argument 'record-rtd 1 record? "a record" record)
      (%record-type-of record))

    (define (rtd-name type) (name-of (checked 'rtd-name type)))
    (define (rtd-parent type) (parent-of (checked 'rtd-parent type)))

    (define (rtd-field-names type)
      (checked 'rtd-field-names type)
      (vector-copy (slot-names type) (first-own-slot type) (end-of-fields type)))

    (define (rtd-all-field-names type)
      (checked 'rtd-all-field-names type)
      (list->vector (map (lambda (slot) (slot-name type slot)) (field-slots type))))

    (define (rtd-field-mutable? type field)
      (mutable-slot? type (slot-of 'rtd-field-mutable? (checked 'rtd-field-mutable? type) field)))))
