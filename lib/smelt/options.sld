;; A program's command line, from a declaration that also gives its help and its error messages.
(define-library (smelt options)
  (import (scheme base) (scheme process-context) (scheme write)
          (only (srfi 1) count every filter find remove split-at)
          (only (srfi 13) string-every string-index-right string-prefix?)
          (rename (srfi 37) (option make-option)) (srfi 111)
          (smelt private keywords) (smelt private option-entries))
  (export define-options usage-error)
  (begin
    (define-syntax define-options
      (syntax-rules ()
        ((_ (head description setting ...) (kind name help entry-setting ...) ...)
         (define-values (name ...)
           (parse-options 'head description (list setting ...)
                          (list (make-entry 'kind 'name help entry-setting ...) ...))))))

    ;;; Errors

    (define declared-name (box #f))

    (define (program-name)
      (or (unbox declared-name)
          (let ((path (car (command-line))))
            (string-copy path (+ (or (string-index-right path #\/) -1) 1)))))

    (define (usage-error message . irritants)
      (let ((port (open-output-string)))
        (write-string (string-append (program-name) ": " message) port)
        (for-each (lambda (irritant) (write-char #\space port) (write irritant port)) irritants)
        (write-string (string-append "\nTry '" (program-name) " --help'.\n") port)
        (write-string (get-output-string port) (current-error-port))
        (exit 2)))

    (define (reject-unknown name entries)
      (let* ((title (if (char? name) (string #\- name) (string-append "--" name)))
             (near (filter (lambda (entry) (string-prefix? title (entry-title entry))) entries)))
        (usage-error (string-append "unknown option " title
                                    (cond ((and (char? name) (char<=? #\0 name #\9))
                                           "; put -- before a negative number")
                                          ((= (length near) 1)
                                           (string-append "; did you mean "
                                                          (entry-title (car near)) "?"))
                                          (else ""))))))

    ;;; Values

    ;; Scheme's own syntax would also take 1/0 and #e1e999999999, and read 1d2 as 100.
    (define (decimal text marks)
      (and (string-every (lambda (char) (or (char<=? #\0 char #\9) (memv char marks))) text)
           (let ((number (string->number text)))
             (and (rational? number) number))))

    (define (convert entry text)
      (define (reject expected)
        (usage-error (string-append (entry-title entry) expected) text))
      (let ((type (entry-type entry)))
        (case type
          ((string) text)
          ((integer) (or (decimal text '(#\+ #\-)) (reject " must be an integer, not")))
          ((number) (or (decimal text '(#\+ #\- #\. #\e #\E)) (reject " must be a number, not")))
          (else (if (procedure? type)
                    (or (type text) (reject " cannot be"))
                    (or (find (lambda (choice) (string=? text (symbol->string choice))) type)
                        (reject (string-append " must be " (choices entry) ", not"))))))))

    (define (value-of entry texts)
      (cond ((null? texts)
             (when (entry-required? entry)
               (usage-error (string-append (entry-title entry) " is missing")))
             (entry-default entry))
            ((eq? (entry-kind entry) 'flag) (or (not (entry-repeated? entry)) (length texts)))
            (else (let ((converted (map (lambda (text) (convert entry text)) texts)))
                    (if (entry-repeated? entry) converted (car (reverse converted)))))))

    ;;; Parsing. What the command line gives is gathered as pairs of an entry and a text.

    ;; Those that are not required take only the words that the required ones can spare.
    (define (share-operands entries words)
      (if (null? entries)
          (if (null? words) '() (usage-error "unexpected operand" (car words)))
          (let* ((entry (car entries))
                 (spare (max (- (length words) (count entry-required? (cdr entries)))
                             (if (and (entry-required? entry) (pair? words)) 1 0))))
            (let-values (((taken rest)
                          (split-at words (if (entry-repeated? entry) spare (min spare 1)))))
              (append (map (lambda (word) (cons entry word)) taken)
                      (share-operands (cdr entries) rest))))))

    (define (names-of entry)
      (cons (entry-long entry) (if (entry-short entry) (list (entry-short entry)) '())))

    (define (entry->option entry)
      (let ((flag? (eq? (entry-kind entry) 'flag)))
        (make-option (names-of entry) (not flag?) #f
                     (lambda (option name text given)
                       (cons (cons entry text) given)))))

    (define (check-distinct names)
      (when (pair? names)
        (when (member (car names) (cdr names))
          (error "define-options: two options have the name" (car names)))
        (check-distinct (cdr names))))

    ;; An unknown option is a pair of #f and its name, and an operand is a string.
    (define (gather arguments options)
      (reverse (args-fold arguments (map entry->option options)
                          (lambda (option name text given) (cons (cons #f name) given))
                          cons
                          '())))

    (define (check-given given options)
      (let ((entry (car given)) (text (cdr given)))
        (cond ((not entry) (reject-unknown text options))
              ((eq? (entry-kind entry) 'flag)
               (when text (usage-error (string-append (entry-title entry) " takes no value"))))
              ((not text) (usage-error (string-append (entry-title entry) " needs a value"))))))

    (define (parse-options head description settings entries)
      (define (setting key default valid?)
        (checked-option 'define-options settings key default valid?))
      (unless (and (eq? head 'program) (string? description))
        (error "define-options: the first clause must be program and a description, got" head))
      (check-options 'define-options '(name version arguments) settings)
      (set-box! declared-name (setting 'name #f string?))
      (let* ((version (setting 'version #f string?))
             (arguments (setting 'arguments (cdr (command-line))
                                 (lambda (words) (and (list? words) (every string? words)))))
             (help-flag (apply make-entry 'flag 'help "Show this help."
                               (if (memv #\h (map entry-short entries)) '() '(short #\h))))
             (version-flag (make-entry 'flag 'version "Show the version."))
             (all (append entries (list help-flag) (if version (list version-flag) '())))
             (options (remove operand? all)))
        (check-distinct (apply append (map names-of options)))
        (let* ((gathered (gather arguments options)) (given (filter pair? gathered)))
          (cond ((assq help-flag given) (write-help (program-name) description all) (exit 0))
                ((assq version-flag given)
                 (write-string (string-append (program-name) " " version "\n"))
                 (exit 0)))
          (for-each (lambda (each) (check-given each options)) given)
          (let ((given (append given
                               (share-operands (filter operand? all) (filter string? gathered)))))
            (apply values
                   (map (lambda (entry)
                          (value-of entry (map cdr (filter (lambda (each) (eq? (car each) entry))
                                                           given))))
                        entries))))))))
