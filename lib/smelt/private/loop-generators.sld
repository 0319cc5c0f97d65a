;; The generators of SRFI 42. Each is a macro whose first operand, `then`, is an unfinished use of
;; another macro. It finishes that use with a description of its loop, in the full form of `:do`:
;;
;;   (:do (let outer-bindings command ...) loop-bindings enter?
;;        (let inner-bindings command ...) repeat? steps)
;;
;; The outer commands are put in a body, so those below include definitions.
(define-library (smelt private loop-generators)
  (import (scheme base) (only (scheme read) read) (smelt private checks)
          (only (smelt primitives) %fail-argument) (only (srfi 1) every))
  (export : :-dispatch-ref :-dispatch-set! :char-range :dispatched :do :generator-proc :integers
          :let :list :parallel :port :range :real-range :string :until :vector :while
          dispatch-union make-initial-:-dispatch)
  (begin
    (define-syntax :do
      (syntax-rules ()
        ((_ then bindings enter? steps) (:do then (let ()) bindings enter? (let ()) #t steps))
        ((_ (then ...) outer bindings enter? inner repeat? steps)
         (then ... (:do outer bindings enter? inner repeat? steps)))))

    ;;; Generators made of others

    (define-syntax :parallel
      (syntax-rules ()
        ((_ then) (:do then () #t ()))
        ((_ then (generator . operands) other ...)
         (generator (join-others then (other ...)) . operands))))

    (define-syntax join-others
      (syntax-rules ()
        ((_ (then ...) () loop) (then ... loop))
        ((_ then ((generator . operands) other ...) loop)
         (generator (join-two (join-others then (other ...)) loop) . operands))))

    (define-syntax join-two
      (syntax-rules ()
        ((_ then
            (_ (_ (outer ...) before ...) (binding ...) enter? (_ (inner ...) command ...) repeat?
               (step ...))
            (_ (_ outer2 . before2) bindings2 enter2? (_ inner2 . commands2) repeat2? steps2))
         (:do then (let (outer ... . outer2) before ... . before2) (binding ... . bindings2)
              (and enter? enter2?) (let (inner ... . inner2) command ... . commands2)
              (and repeat? repeat2?) (step ... . steps2)))))

    (define-syntax :until
      (syntax-rules ()
        ((_ then (generator . operands) test) (generator (stop-after then test) . operands))))

    (define-syntax stop-after
      (syntax-rules ()
        ((_ then test (_ outer bindings enter? inner repeat? steps))
         (:do then outer bindings enter? inner (and (not test) repeat?) steps))))

    (define-syntax :while
      (syntax-rules ()
        ((_ then (generator . operands) test) (generator (stop-before then test ()) . operands))))

    ;; The test sees the inner variables, so they are bound as a part of `enter?`. Each gets a
    ;; second variable that carries its value from there to the payload.
    (define-syntax stop-before
      (syntax-rules ()
        ((_ then test (done ...)
            (_ outer bindings enter? (_ ((variable value) . inner) . commands) repeat? steps))
         (stop-before then test (done ... (variable value saved))
                      (:do outer bindings enter? (let inner . commands) repeat? steps)))
        ((_ then test ((variable value saved) ...)
            (_ (_ (outer ...) . before) bindings enter? (_ () command ...) repeat? steps))
         (:do then (let (outer ... (saved #f) ...) . before) bindings
              (and enter? (let ((variable value) ...) command ... (set! saved variable) ... test))
              (let ((variable saved) ...)) repeat? steps))))

    (define-syntax with-index
      (syntax-rules ()
        ((_ then counter generator) (:parallel then generator (:integers counter)))))

    ;;; Typed generators

    (define-syntax :let
      (syntax-rules (index)
        ((_ then variable (index counter) expression)
         (with-index then counter (:let variable expression)))
        ((_ then variable expression)
         (:do then (let ((value expression))) () #t (let ((variable value))) #f ()))))

    (define-syntax :integers
      (syntax-rules (index)
        ((_ then variable (index counter)) (with-index then counter (:integers variable)))
        ((_ then variable) (:do then ((variable 0)) #t ((+ variable 1))))))

    (define-syntax :list
      (syntax-rules (index)
        ((_ then variable (index counter) . lists)
         (with-index then counter (:list variable . lists)))
        ((_ then variable elements)
         (:do then (let ((all elements))) ((rest all))
              (or (pair? rest) (begin (check-end ':list 1 rest) #f))
              (let ((variable (car rest)))) #t ((cdr rest))))
        ((_ then variable first second other ...)
         (:list then variable
                (joined ':list list? "a list" append (list first second other ...))))))

    (define (joined operation valid? description join parts)
      (do ((rest parts (cdr rest)) (position 1 (+ position 1))) ((null? rest) (apply join parts))
        (check-argument operation position valid? description (car rest))))

    (define-syntax indexed
      (syntax-rules ()
        ((_ (name valid? description join size-of element-at) then variable sequence)
         (:do then (let ((all sequence))
                     (check-argument 'name 1 valid? description all)
                     (define size (size-of all)))
              ((position 0)) (< position size) (let ((variable (element-at all position)))) #t
              ((+ position 1))))
        ((_ (name valid? description join . others) then variable first second other ...)
         (name then variable
               (joined 'name valid? description join (list first second other ...))))))

    (define-syntax :string
      (syntax-rules (index)
        ((_ then variable (index counter) . strings)
         (with-index then counter (:string variable . strings)))
        ((_ then variable first other ...)
         (indexed (:string string? "a string" string-append string-length string-ref)
                  then variable first other ...))))

    (define-syntax :vector
      (syntax-rules (index)
        ((_ then variable (index counter) . vectors)
         (with-index then counter (:vector variable . vectors)))
        ((_ then variable first other ...)
         (indexed (:vector vector? "a vector" vector-append vector-length vector-ref)
                  then variable first other ...))))

    (define-syntax check-bounds
      (syntax-rules ()
        ((_ name valid? description start stop step)
         (begin (unless (valid? start) (fail-bound 'name description start))
                (unless (valid? stop) (fail-bound 'name description stop))
                (unless (valid? step) (fail-bound 'name description step))
                (when (zero? step) (fail-step 'name))))))

    (define (fail-bound name description object)
      (error (string-append (symbol->string name) ": expected " description ", got") object))

    (define (fail-step name) (%fail-argument name 3 "a step other than zero" 0))

    (define-syntax before?
      (syntax-rules () ((_ value stop step) (if (> step 0) (< value stop) (> value stop)))))

    (define-syntax :range
      (syntax-rules (index)
        ((_ then variable (index counter) . bounds)
         (with-index then counter (:range variable . bounds)))
        ((_ then variable to) (:range then variable 0 to 1))
        ((_ then variable from to) (:range then variable from to 1))
        ((_ then variable from to by)
         (:do then (let ((start from) (stop to) (step by))
                     (check-bounds :range exact-integer? "an exact integer" start stop step))
              ((variable start)) (before? variable stop step) (let ()) #t ((+ variable step))))))

    (define-syntax :real-range
      (syntax-rules (index)
        ((_ then variable (index counter) . bounds)
         (with-index then counter (:real-range variable . bounds)))
        ((_ then variable to) (:real-range then variable 0 to 1))
        ((_ then variable from to) (:real-range then variable from to 1))
        ((_ then variable from to by)
         (:do then (let ((start from) (stop to) (step by))
                     (check-bounds :real-range real? "a real number" start stop step)
                     (define first
                       (if (and (exact? start) (exact? stop) (exact? step)) start (inexact start)))
                     (define limit (/ (- stop first) step)))
              ((count 0)) (< count limit) (let ((variable (+ first (* step count))))) #t
              ((+ count 1))))))

    (define (code-of position char)
      (check-argument ':char-range position char? "a character" char)
      (char->integer char))

    ;; The surrogates are not characters.
    (define (next-code code) (if (= code #xD7FF) #xE000 (+ code 1)))

    (define-syntax :char-range
      (syntax-rules (index)
        ((_ then variable (index counter) from to)
         (with-index then counter (:char-range variable from to)))
        ((_ then variable from to)
         (:do then (let ((first (code-of 1 from)) (last (code-of 2 to))))
              ((code first)) (<= code last) (let ((variable (integer->char code)))) #t
              ((next-code code))))))

    (define-syntax :port
      (syntax-rules (index)
        ((_ then variable (index counter) . operands)
         (with-index then counter (:port variable . operands)))
        ((_ then variable source) (:port then variable source read))
        ((_ then variable source reader)
         (:do then (let ((port source) (next reader))
                     (check-argument ':port 1 input-port? "an input port" port)
                     (check-procedure ':port 2 next))
              ((variable (next port))) (not (eof-object? variable)) (let ()) #t ((next port))))))

    ;;; Generator procedures, which return their argument when they have no more

    (define-syntax :generator-proc
      (syntax-rules ()
        ((_ (generator . operands)) (generator (as-procedure element) element . operands))))

    (define (exhausted end) end)

    (define-syntax as-procedure
      (syntax-rules ()
        ((_ element
            (_ (_ outer before ...) bindings enter? (_ inner command ...) repeat? (step ...)))
         (let outer
           before ...
           (let ((resume #f))
             (let loop bindings
               (set! resume
                     (lambda (end)
                       (set! resume exhausted)
                       (if enter?
                           (let inner
                             command ...
                             (set! resume
                                   (lambda (end)
                                     (set! resume exhausted)
                                     (when repeat? (loop step ...))
                                     (resume end)))
                             element)
                           end))))
             (lambda (end) (resume end)))))))

    (define-record-type end-marker (make-end) end?)
    (define the-end (make-end))

    (define (procedure-for name dispatch arguments)
      (check-procedure name 1 dispatch)
      (let ((next (dispatch arguments)))
        (if (procedure? next)
            next
            (error (string-append (symbol->string name) ": no generator runs through") arguments))))

    (define-syntax :dispatched
      (syntax-rules (index)
        ((_ then variable (index counter) . operands)
         (with-index then counter (:dispatched variable . operands)))
        ((_ then variable dispatch first other ...)
         (:do then (let ((next (procedure-for ':dispatched dispatch (list first other ...)))))
              ((value (next the-end))) (not (end? value)) (let ((variable value))) #t
              ((next the-end))))))

    (define (initial-dispatch arguments)
      (define count (length arguments))
      (define (bound position default)
        (if (< position count) (list-ref arguments position) default))
      (define-syntax over-range
        (syntax-rules ()
          ((_ generator) (:generator-proc (generator (if (= count 1) 0 (car arguments))
                                                     (bound 1 (car arguments))
                                                     (bound 2 1))))))
      (cond ((= count 0) 'SRFI42)
            ((every list? arguments) (:generator-proc (:list (apply append arguments))))
            ((every string? arguments) (:generator-proc (:string (apply string-append arguments))))
            ((every vector? arguments) (:generator-proc (:vector (apply vector-append arguments))))
            ((> count 3) #f)
            ((every exact-integer? arguments) (over-range :range))
            ((every real? arguments) (over-range :real-range))
            ((> count 2) #f)
            ((and (= count 2) (every char? arguments))
             (:generator-proc (:char-range (car arguments) (cadr arguments))))
            ((and (input-port? (car arguments)) (procedure? (bound 1 read)))
             (:generator-proc (:port (car arguments) (bound 1 read))))
            (else #f)))

    (define (make-initial-:-dispatch) initial-dispatch)

    (define (dispatch-union first second)
      (define (as-list names) (if (list? names) names (list names)))
      (check-procedure 'dispatch-union 1 first)
      (check-procedure 'dispatch-union 2 second)
      (lambda (arguments)
        (let* ((left (first arguments)) (right (second arguments)))
          (cond ((null? arguments) (append (as-list left) (as-list right)))
                ((and left right) (error "dispatch-union: both dispatchers take" arguments))
                (else (or left right))))))

    ;; In a program that never sets the dispatcher, the optimizer sees that this field stays #f.
    (define-record-type setting (make-setting dispatcher) #f
      (dispatcher setting-dispatcher set-setting-dispatcher!))
    (define current (make-setting #f))

    (define (:-dispatch-ref) (or (setting-dispatcher current) initial-dispatch))

    (define (:-dispatch-set! dispatch)
      (check-procedure ':-dispatch-set! 1 dispatch)
      (set-setting-dispatcher! current dispatch))

    (define (dispatch-on . arguments) (procedure-for ': (:-dispatch-ref) arguments))

    ;; Under the initial dispatcher, the common cases need no generator procedure. The loop chooses
    ;; its case on each trip, and where the types are known only one case is left.
    (define-syntax :
      (syntax-rules (index)
        ((_ then variable (index counter) . operands)
         (with-index then counter (: variable . operands)))
        ((_ then variable operand)
         (:do then
              (let ((source operand))
                (define usual? (not (setting-dispatcher current)))
                (define range? (and usual? (exact-integer? source)))
                (define in-vector? (and usual? (vector? source)))
                (define in-list? (and usual? (not range?) (not in-vector?) (list? source)))
                (define next (and (not (or range? in-vector? in-list?)) (dispatch-on source))))
              ((place (cond ((or range? in-vector?) 0) (in-list? source) (else (next the-end)))))
              (cond (range? (< place source))
                    (in-vector? (< place (vector-length source)))
                    (in-list? (pair? place))
                    (else (not (end? place))))
              (let ((variable (cond (in-vector? (vector-ref source place))
                                    (in-list? (car place))
                                    (else place)))))
              #t
              ((cond ((or range? in-vector?) (+ place 1))
                     (in-list? (cdr place))
                     (else (next the-end))))))
        ((_ then variable from to)
         (range-or-dispatch then variable (start from) (stop to) (step 1) (dispatch-on start stop)))
        ((_ then variable from to by)
         (range-or-dispatch then variable (start from) (stop to) (step by)
                            (dispatch-on start stop step)))
        ((_ then variable first other ...)
         (:dispatched then variable (:-dispatch-ref) first other ...))))

    (define-syntax range-or-dispatch
      (syntax-rules ()
        ((_ then variable (start from) (stop to) (step by) dispatch)
         (:do then
              (let ((start from) (stop to) (step by))
                (define range?
                  (and (not (setting-dispatcher current)) (exact-integer? start)
                       (exact-integer? stop) (exact-integer? step) (not (= step 0))))
                (define next (and (not range?) dispatch)))
              ((value (if range? start (next the-end))))
              (if range? (before? value stop step) (not (end? value)))
              (let ((variable value))) #t ((if range? (+ value step) (next the-end)))))))))
