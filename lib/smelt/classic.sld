;; The names that textbooks, and the Schemes that they were written for, take for granted.
;; docs/classic.md lists them. Each import with `only` is read when one of its names is first used,
;; so a program pays for none of the libraries that it leaves alone.
(define-library (smelt classic)
  (import (scheme base) (smelt private checks) (only (smelt primitives) %fail-argument)
          (only (scheme repl) interaction-environment)
          (only (scheme time) current-jiffy current-second jiffies-per-second)
          (only (scheme write) display write)
          (only (srfi 27) random-integer random-real)
          (only (srfi 1) alist-copy alist-delete any append! append-map append-reverse break
                circular-list concatenate cons* count delete delete! delete-duplicates drop
                drop-right drop-while eighth every fifth filter filter! filter-map find find-tail
                first fold fold-right fourth iota last last-pair list-index list-tabulate
                lset-adjoin lset-difference lset-intersection lset-union ninth partition reduce
                reduce-right remove remove! reverse! second seventh sixth span split-at take
                take-right take-while tenth third unfold zip)
          (only (srfi 2) and-let*)
          (only (srfi 8) receive)
          (only (srfi 13) string-concatenate string-contains string-index string-join string-null?
                string-pad string-pad-right string-prefix? string-reverse string-suffix?)
          (only (srfi 26) cut cute)
          (only (srfi 31) rec)
          (only (srfi 48) format)
          (only (srfi 69) hash-table->alist hash-table-copy hash-table-delete! hash-table-exists?
                hash-table-keys hash-table-ref hash-table-ref/default hash-table-set!
                hash-table-size hash-table-update! hash-table-update!/default hash-table-values
                hash-table-walk hash-table? make-hash-table)
          (only (srfi 111) box box? set-box! unbox)
          (only (srfi 132) list-sort)
          (only (srfi 151) arithmetic-shift bitwise-and bitwise-ior bitwise-not bitwise-xor)
          (only (smelt syntax) bound-identifier=? datum->syntax er-macro-transformer
                free-identifier=? generate-temporaries identifier-syntax identifier? quasisyntax
                syntax syntax->datum syntax-case syntax-violation unsyntax unsyntax-splicing
                with-syntax)
          (only (smelt private core) use-modules)
          (only (smelt private eval) defined? environment-bound?)
          (only (smelt private macros) define-macro defmacro gensym)
          (only (smelt private pretty) pretty-print)
          (only (smelt private classic data) 2d-get 2d-get-alist-x 2d-get-alist-y 2d-put! 2d-remove!
                andmap atom? build-list del-assoc del-assq del-assv delq except-last-pair
                except-last-pair! fold-left get get-coercion list-head list-search-positive
                make-equal-hash-table make-initialized-vector make-strong-eqv-hash-table ormap put
                put-coercion reduce-left rest sort sort! string-head string-search-all
                string-search-forward string-tail sublist subvector symbol-append symbol<?
                vector-grow vector-head vector-tail assp)
          (only (smelt private classic streams) cons-stream list->stream stream stream->list
                stream-append stream-car stream-cdr stream-filter stream-for-each stream-head
                stream-length stream-map stream-pair? stream-ref stream-tail))
  (export -1+ 1+ 2d-get 2d-get-alist-x 2d-get-alist-y 2d-put! 2d-remove! alist-copy alist-delete
          and-let* andmap any append! append-map append-reverse arithmetic-shift assert atom?
          bitwise-and bitwise-ior bitwise-not bitwise-xor bound-identifier=? box box? break
          build-list call-with-output-string ceiling->exact circular-list compose concatenate
          condition/report-string cons* cons-stream count cube current-milliseconds current-time cut
          cute datum->syntax define-macro defined? defmacro del-assoc del-assq del-assv delete
          delete! delete-duplicates delq displayln drop drop-right drop-while eighth
          environment-bound? er-macro-transformer every exact-nonnegative-integer? exact-rational?
          except-last-pair except-last-pair! false false? fifth filter filter! filter-map find
          find-tail first floor->exact fluid-let fold fold-left fold-right format fourth
          free-identifier=? generate-temporaries gensym get get-coercion get-universal-time
          hash-table->alist hash-table-copy hash-table-delete! hash-table-exists? hash-table-keys
          hash-table-ref hash-table-ref/default hash-table-set! hash-table-size hash-table-update!
          hash-table-update!/default hash-table-values hash-table-walk hash-table? identifier-syntax
          identifier? identity iota last last-pair letcc list->stream list-head list-index
          list-search-positive list-sort list-tabulate load-option lset-adjoin lset-difference
          lset-intersection lset-union make-equal-hash-table make-hash-table make-initialized-vector
          make-strong-eqv-hash-table named-lambda nil ninth ormap parallel-execute partition pi
          pretty-print print printf put put-coercion quasisyntax random random-integer random-real
          real-time rec receive reduce reduce-left reduce-right remove remove! rest reverse!
          round->exact runtime second set-box! seventh sixth sort sort! span split-at stream
          stream->list stream-append stream-car stream-cdr stream-filter stream-for-each stream-head
          stream-length stream-map stream-pair? stream-ref stream-tail string-concatenate
          string-contains string-head string-index string-join string-null? string-pad
          string-pad-right string-prefix? string-reverse string-search-all string-search-forward
          string-suffix? string-tail sublist subvector symbol-append symbol<? syntax syntax->datum
          syntax-case syntax-violation take take-right take-while tenth third time true
          truncate->exact unbox unfold unspecified? unsyntax unsyntax-splicing use-modules
          user-initial-environment vector-grow vector-head vector-tail void with-output-to-string
          with-syntax without-interrupts write-line write-to-string zip (rename 1+ add1)
          (rename 1+ inc) assp (rename any exists) (rename every for-all) (rename find-tail memp)
          (rename remove remp) (rename delq remq) (rename -1+ 1-) (rename -1+ dec) (rename -1+ sub1)
          (rename call/cc call-with-escape-continuation) (rename cons* list*)
          (rename define define-integrable) (rename fold foldl) (rename fold-right foldr)
          (rename hash-table-delete! hash-table/remove!)
          (rename hash-table-ref/default hash-table/get) (rename hash-table-set! hash-table/put!)
          (rename hash-table-size hash-table/count) (rename lambda λ) (rename letcc let/cc)
          (rename build-list make-initialized-list) (rename nil empty) (rename nil null)
          (rename nil stream-nil) (rename nil the-empty-stream) (rename null? empty?)
          (rename null? empty-stream?) (rename null? stream-null?) (rename pretty-print pp)
          (rename real-time real-time-clock) (rename runtime system-clock) (rename sort merge-sort)
          (rename stream-car stream-first) (rename stream-cdr stream-rest)
          (rename string-pad string-pad-left)
          (rename user-initial-environment system-global-environment)
          (rename flush-output-port flush-output) (rename flush-output-port force-output)
          (rename square sqr) (rename hash-table-keys hash-table/key-list)
          (rename hash-table-values hash-table/datum-list)
          (rename make-equal-hash-table make-string-hash-table)
          (rename write-to-string object->string) (rename arithmetic-shift ash)
          (rename unspecified? void?))
  (begin
    (define nil '())
    (define true #t)
    (define false #f)
    (define user-initial-environment (interaction-environment))

    (define (identity object) object)
    (define (false? object) (eq? object #f))
    (define (void . ignored) (if #f #f))
    (define (unspecified? object) (eq? object (void)))

    (define (compose . procedures)
      (let loop ((rest procedures) (position 1))
        (if (null? rest)
            values
            (let ((outer (car rest)))
              (check-procedure 'compose position outer)
              (if (null? (cdr rest))
                  outer
                  (let ((inner (loop (cdr rest) (+ position 1))))
                    (lambda arguments
                      (call-with-values (lambda () (apply inner arguments)) outer))))))))

    ;; MIT Scheme loads these on request. Here their names are always at hand.
    (define (load-option name)
      (unless (memq name '(format hash-table))
        (%fail-argument 'load-option 1 "format or hash-table" name)))

    ;;; Numbers

    (define pi 3.141592653589793)

    (define-syntax on-number
      (syntax-rules ()
        ((_ name valid? description (number) result)
         (lambda (number)
           (check-argument 'name 1 valid? description number)
           result))))

    (define 1+ (on-number 1+ number? "a number" (number) (+ number 1)))
    (define -1+ (on-number -1+ number? "a number" (number) (- number 1)))
    (define cube (on-number cube number? "a number" (number) (* number number number)))

    (define-syntax to-exact
      (syntax-rules ()
        ((_ name round)
         (on-number name rational? "a finite number" (number) (exact (round number))))))

    (define ceiling->exact (to-exact ceiling->exact ceiling))
    (define floor->exact (to-exact floor->exact floor))
    (define round->exact (to-exact round->exact round))
    (define truncate->exact (to-exact truncate->exact truncate))

    (define (exact-rational? object) (and (rational? object) (exact? object)))
    (define (exact-nonnegative-integer? object) (and (exact-integer? object) (>= object 0)))

    (define (random limit)
      (cond ((and (exact-integer? limit) (> limit 0)) (random-integer limit))
            ((and (rational? limit) (> limit 0)) (* limit (random-real)))
            (else (%fail-argument 'random 1 "a positive number" limit))))

    ;;; Time

    (define (runtime) (/ (inexact (current-jiffy)) (jiffies-per-second)))
    (define (real-time) (* 1000 (runtime)))

    (define (current-time) (exact (floor (current-second))))
    (define (current-milliseconds) (exact (floor (* 1000 (current-second)))))

    (define seconds-from-1900-to-1970 2208988800)
    (define (get-universal-time) (+ (current-time) seconds-from-1900-to-1970))

    ;; The report goes to the error port, so that a program's output is the same on every run.
    (define (call-timed form thunk)
      (let ((start (real-time)))
        (call-with-values thunk
          (lambda results
            (let ((elapsed (- (real-time) start)) (port (current-error-port)))
              (write form port)
              (write-string " took " port)
              (write (/ (round (* 1000 elapsed)) 1000) port)
              (write-string " ms\n" port)
              (apply values results))))))

    (define-syntax time
      (syntax-rules ()
        ((_ expression) (call-timed 'expression (lambda () expression)))))

    ;;; Output

    (define (call-with-output-string procedure)
      (check-procedure 'call-with-output-string 1 procedure)
      (let ((port (open-output-string)))
        (procedure port)
        (get-output-string port)))

    (define (with-output-to-string thunk)
      (check-procedure 'with-output-to-string 1 thunk)
      (call-with-output-string (lambda (port) (parameterize ((current-output-port port)) (thunk)))))

    (define (write-to-string object) (call-with-output-string (lambda (port) (write object port))))

    (define (write-line object . port)
      (apply write object port)
      (apply newline port))

    (define (displayln object . port)
      (apply display object port)
      (apply newline port))

    (define (print . objects)
      (for-each display objects)
      (newline))

    (define (printf template . objects)
      (check-argument 'printf 1 string? "a string" template)
      (apply format #t template objects))

    ;;; Errors

    (define (assert holds . details)
      (or holds (apply error (if (null? details) "assertion failed" "assertion failed:") details)))

    (define (condition/report-string condition)
      (check-argument 'condition/report-string 1 error-object? "an error object" condition)
      (call-with-output-string
       (lambda (port)
         (display (error-object-message condition) port)
         (for-each (lambda (irritant) (write-char #\space port) (write irritant port))
                   (error-object-irritants condition)))))

    ;;; Control

    ;; One after another is one of the orders in which processes may run.
    (define (parallel-execute . thunks)
      (do ((rest thunks (cdr rest)) (position 1 (+ position 1))) ((null? rest))
        (check-procedure 'parallel-execute position (car rest))
        ((car rest))))

    (define (without-interrupts thunk)
      (check-procedure 'without-interrupts 1 thunk)
      (thunk))

    (define-syntax letcc
      (syntax-rules ()
        ((_ name first other ...) (call/cc (lambda (name) first other ...)))))

    (define-syntax named-lambda
      (syntax-rules ()
        ((_ (name . parameters) first other ...) (lambda parameters first other ...))))

    (define-syntax fluid-let
      (syntax-rules ()
        ((_ ((variable expression) ...) first other ...)
         (swap-around ((variable expression) ...) () first other ...))))

    ;; Gives each variable a second one, which holds its value on the other side of the body.
    (define-syntax swap-around
      (syntax-rules ()
        ((_ ((variable expression) binding ...) (done ...) . body)
         (swap-around (binding ...) (done ... (variable saved expression)) . body))
        ((_ () ((variable saved expression) ...) . body)
         (let ((saved expression) ...)
           (define (swap!)
             (let ((current variable)) (set! variable saved) (set! saved current))
             ...
             #f)
           (dynamic-wind swap! (lambda () . body) swap!)))))))
