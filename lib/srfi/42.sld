;; SRFI 42, eager comprehensions. Each is a fold over nested loops, which carry the result so far as
;; a variable. The generators are in (smelt private loop-generators).
(define-library (srfi 42)
  (import (scheme base) (smelt private checks) (only (smelt primitives) %fail-argument)
          (smelt private loop-generators) (only (srfi 1) concatenate)
          (only (srfi 13) string-concatenate))
  (export any?-ec append-ec do-ec every?-ec first-ec fold-ec fold3-ec last-ec list-ec max-ec min-ec
          product-ec string-append-ec string-ec sum-ec vector-ec vector-of-length-ec
          : :-dispatch-ref :-dispatch-set! :char-range :dispatched :do :generator-proc :integers
          :let :list :parallel :port :range :real-range :string :until :vector :while
          dispatch-union make-initial-:-dispatch)
  (begin
    ;; For each binding of the qualifiers, the value of `step` becomes that of the variable
    ;; `result`. It stops early once `done?` holds.
    (define-syntax for-qualifiers
      (syntax-rules (and begin if nested not or)
        ((_ result done? () step) step)
        ((_ result done? ((nested inner ...) . others) step)
         (for-qualifiers result done? (inner ... . others) step))
        ((_ result done? ((if test) . others) step)
         (if test (for-qualifiers result done? others step) result))
        ((_ result done? ((not test) . others) step)
         (for-qualifiers result done? ((if (not test)) . others) step))
        ((_ result done? ((and test ...) . others) step)
         (for-qualifiers result done? ((if (and test ...)) . others) step))
        ((_ result done? ((or test ...) . others) step)
         (for-qualifiers result done? ((if (or test ...)) . others) step))
        ((_ result done? ((begin command ...) . others) step)
         (begin command ... (for-qualifiers result done? others step)))
        ((_ result done? ((generator . operands) . others) step)
         (generator (run-loop result done? (for-qualifiers result done? others step)) . operands))
        ((_ result done? (other . others) step)
         (syntax-error "a qualifier of a comprehension is a generator or a filter:" other))))

    (define-syntax run-loop
      (syntax-rules ()
        ((_ result done? payload
            (_ (_ outer outer-command ...) (binding ...) enter? (_ inner inner-command ...) repeat?
               (next ...)))
         (let outer
           outer-command ...
           (let loop ((result result) binding ...)
             (if enter?
                 (let inner
                   inner-command ...
                   (let ((result payload))
                     (if (and (not done?) repeat?) (loop result next ...) result)))
                 result))))))

    (define-syntax accumulate
      (syntax-rules ()
        ((_ (result initial) done? qualifiers step)
         (let ((result initial)) (for-qualifiers result done? qualifiers step)))))

    ;; The result so far, where there has been no element yet.
    (define-record-type nothing (make-nothing) nothing?)
    (define no-element (make-nothing))

    (define-syntax do-ec
      (syntax-rules ()
        ((_ qualifier ... command)
         (begin (accumulate (result #f) #f (qualifier ...) (begin command #f))
                (if #f #f)))))

    (define-syntax fold-ec
      (syntax-rules ()
        ((_ initial qualifier ... element combine)
         (accumulate (result initial) #f (qualifier ...) (combine element result)))))

    (define-syntax fold3-ec
      (syntax-rules ()
        ((_ if-empty qualifier ... element start combine)
         (let ((final (accumulate (result no-element) #f (qualifier ...)
                        (let ((value element))
                          (if (nothing? result) (start value) (combine value result))))))
           (if (nothing? final) if-empty final)))))

    (define-syntax list-ec
      (syntax-rules ()
        ((_ qualifier ... element) (reverse (fold-ec '() qualifier ... element cons)))))

    (define-syntax element-of
      (syntax-rules ()
        ((_ name valid? description element)
         (let ((value element))
           (if (valid? value) value (fail-element 'name description value))))))

    (define (fail-element name description value)
      (error (string-append (symbol->string name) ": each element must be " description ", got")
             value))

    (define-syntax append-ec
      (syntax-rules ()
        ((_ qualifier ... element)
         (concatenate (list-ec qualifier ... (element-of append-ec list? "a list" element))))))

    (define-syntax string-ec
      (syntax-rules ()
        ((_ qualifier ... element)
         (list->string
          (list-ec qualifier ... (element-of string-ec char? "a character" element))))))

    (define-syntax string-append-ec
      (syntax-rules ()
        ((_ qualifier ... element)
         (string-concatenate
          (list-ec qualifier ... (element-of string-append-ec string? "a string" element))))))

    (define-syntax vector-ec
      (syntax-rules ()
        ((_ qualifier ... element) (list->vector (list-ec qualifier ... element)))))

    (define (vector-to-fill size)
      (check-count 'vector-of-length-ec 1 size)
      (make-vector size #f))

    (define (fail-length vector)
      (%fail-argument 'vector-of-length-ec 1 "the number of elements" (vector-length vector)))

    (define-syntax vector-of-length-ec
      (syntax-rules ()
        ((_ size qualifier ... element)
         (let* ((vector (vector-to-fill size))
                (count (accumulate (position 0) #f (qualifier ...)
                         (let ((value element))
                           (unless (< position (vector-length vector)) (fail-length vector))
                           (vector-set! vector position value)
                           (+ position 1)))))
           (if (= count (vector-length vector)) vector (fail-length vector))))))

    (define-syntax sum-ec
      (syntax-rules () ((_ qualifier ... element) (fold-ec 0 qualifier ... element +))))

    (define-syntax product-ec
      (syntax-rules () ((_ qualifier ... element) (fold-ec 1 qualifier ... element *))))

    (define-syntax min-ec
      (syntax-rules ()
        ((_ qualifier ... element)
         (fold3-ec (error "min-ec: there are no elements") qualifier ... element min min))))

    (define-syntax max-ec
      (syntax-rules ()
        ((_ qualifier ... element)
         (fold3-ec (error "max-ec: there are no elements") qualifier ... element max max))))

    (define-syntax any?-ec
      (syntax-rules ()
        ((_ qualifier ... test) (accumulate (found? #f) found? (qualifier ...) (if test #t #f)))))

    (define-syntax every?-ec
      (syntax-rules () ((_ qualifier ... test) (not (any?-ec qualifier ... (not test))))))

    (define-syntax first-ec
      (syntax-rules ()
        ((_ default qualifier ... element)
         (let* ((otherwise default)
                (final (accumulate (result no-element) (not (nothing? result)) (qualifier ...)
                         element)))
           (if (nothing? final) otherwise final)))))

    (define-syntax last-ec
      (syntax-rules ()
        ((_ default qualifier ... element)
         (accumulate (result default) #f (qualifier ...) element))))))
