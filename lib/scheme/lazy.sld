;; Promises. A promise is in one of four states, which say what its content is:
;;
;;   done      its value
;;   delayed   a thunk that gives its value
;;   chained   a thunk that gives another promise, whose value it is to have
;;   merged    the promise that has taken over its work
;;
;; Forcing a chained promise merges the next one into it and goes round again, so a chain of any
;; length is forced in constant space.
(define-library (scheme lazy)
  (import (smelt primitives) (smelt private syntax))
  (export delay delay-force force make-promise promise?)
  (begin
    (define-record-type promise (new-promise %private-state content) plain-promise?
      (%private-state promise-state set-promise-state!)
      (content promise-content set-promise-content!))

    (define-syntax delay
      (syntax-rules () ((_ expression) (new-promise 'delayed (lambda () expression)))))

    (define-syntax delay-force
      (syntax-rules () ((_ expression) (new-promise 'chained (lambda () expression)))))

    ;; The tail of a `cons-stream` is a procedure with a promise inside.
    (define (promise-inside object) (and (procedure? object) (%promise-inside object)))

    (define (promise? object) (or (plain-promise? object) (and (promise-inside object) #t)))

    (define (make-promise object)
      (if (promise? object) object (new-promise 'done object)))

    (define (done? promise) (eq? (promise-state promise) 'done))

    (define (become! promise state content)
      (set-promise-state! promise state)
      (set-promise-content! promise content))

    (define (representative promise)
      (if (eq? (promise-state promise) 'merged)
          (representative (promise-content promise))
          promise))

    (define (merge! promise next)
      (unless (eq? promise next)
        (become! promise (promise-state next) (promise-content next))
        (unless (done? next) (become! next 'merged promise))))

    ;; The thunk may force this same promise. The value that is found first then stands.
    (define (advance! promise)
      (let* ((state (promise-state promise))
             (result ((promise-content promise)))
             (promise (representative promise)))
        (cond ((done? promise))
              ((eq? state 'delayed) (become! promise 'done result))
              ((plain-promise? result) (merge! promise (representative result)))
              ((promise-inside result) => (lambda (next) (merge! promise (representative next))))
              (else (%fail-argument 'delay-force 1 "a promise" result)))))

    (define (compute promise)
      (let ((promise (representative promise)))
        (cond ((done? promise) (promise-content promise))
              (else (advance! promise) (compute promise)))))

    (define (force object)
      (cond ((plain-promise? object) (if (done? object) (promise-content object) (compute object)))
            ((promise-inside object) => compute)
            (else object)))))
