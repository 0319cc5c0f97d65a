;; SRFI 78, lightweight testing.
(define-library (srfi 78)
  (import (scheme base) (scheme write) (smelt private checks) (only (srfi 42) :let first-ec))
  (export check check-ec check-passed? check-report check-reset! check-set-mode!)
  (begin
    (define-record-type tally (make-tally mode correct failed first-failure) #f
      (mode tally-mode set-tally-mode!)
      (correct tally-correct set-tally-correct!)
      (failed tally-failed set-tally-failed!)
      (first-failure tally-first-failure set-tally-first-failure!))

    (define totals (make-tally 'report 0 0 #f))

    (define-record-type failure (make-failure form actual expected) #f
      (form failure-form)
      (actual failure-actual)
      (expected failure-expected))

    (define (mode? object) (memq object '(off summary report-failed report)))
    (define (mode-among? . modes) (memq (tally-mode totals) modes))

    (define (check-set-mode! mode)
      (check-argument 'check-set-mode! 1 mode? "off, summary, report-failed or report" mode)
      (set-tally-mode! totals mode))

    (define (check-reset!)
      (set-tally-correct! totals 0)
      (set-tally-failed! totals 0)
      (set-tally-first-failure! totals #f))

    (define (check-passed? count)
      (check-count 'check-passed? 1 count)
      (and (= (tally-failed totals) 0) (= (tally-correct totals) count)))

    ;;; Reports

    (define (write-result form actual)
      (newline)
      (write form)
      (display " => ")
      (write actual))

    (define (write-failure failure)
      (write-result (failure-form failure) (failure-actual failure))
      (display " ; *** failed ***\n ; expected result: ")
      (write (failure-expected failure))
      (newline))

    (define (check-report)
      (unless (mode-among? 'off)
        (for-each display (list "\n; *** checks *** : " (tally-correct totals) " correct, "
                                (tally-failed totals) " failed."))
        (cond ((and (tally-first-failure totals) (mode-among? 'report-failed 'report))
               (display " First failed example:\n")
               (write-failure (tally-first-failure totals)))
              (else (newline)))))

    (define (note-failure! failure)
      (set-tally-failed! totals (+ (tally-failed totals) 1))
      (unless (tally-first-failure totals) (set-tally-first-failure! totals failure))
      (when (mode-among? 'report-failed 'report) (write-failure failure)))

    (define (note-success! form actual cases)
      (set-tally-correct! totals (+ (tally-correct totals) 1))
      (when (mode-among? 'report)
        (if (= cases 0) (begin (newline) (write form)) (write-result form actual))
        (display " ; correct")
        (unless (= cases 1) (for-each display (list " (" cases " cases checked)")))
        (newline)))

    ;;; Checks

    (define (run-check form same? expected compute)
      (let ((actual (compute)))
        (if (same? actual expected)
            (note-success! form actual 1)
            (note-failure! (make-failure form actual expected)))))

    (define-syntax check
      (syntax-rules (=>)
        ((_ expression => expected) (check expression (=> equal?) expected))
        ((_ expression (=> same?) expected)
         (unless (mode-among? 'off)
           (run-check 'expression same? expected (lambda () expression))))))

    (define-syntax check-ec
      (syntax-rules (=>)
        ((_ part ... => expected) (check-ec part ... (=> equal?) expected ()))
        ((_ part ... (=> same?) expected) (check-ec part ... (=> same?) expected ()))
        ((_ part ... => expected arguments) (check-ec part ... (=> equal?) expected arguments))
        ((_ qualifier ... expression (=> same?) expected (argument ...))
         (unless (mode-among? 'off)
           (let* ((cases 0)
                  (latest #f)
                  (failure (first-ec #f qualifier ... (:let compare same?) (:let wanted expected)
                                     (:let actual expression)
                                     (begin (set! cases (+ cases 1)) (set! latest actual))
                                     (not (compare actual wanted))
                                     (make-failure
                                      (with-arguments (list (list 'argument argument) ...)
                                                      'expression)
                                      actual wanted))))
             (if failure (note-failure! failure) (note-success! 'expression latest cases)))))))

    (define (with-arguments bindings form) (if (null? bindings) form (list 'let bindings form)))))
