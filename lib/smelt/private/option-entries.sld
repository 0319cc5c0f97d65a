;; The flags, options and operands that a program declares to (smelt options), and their help.
(define-library (smelt private option-entries)
  (import (scheme base) (scheme char) (scheme write) (only (srfi 1) every filter fold remove)
          (only (srfi 13) string-join string-pad-right string-tokenize) (smelt private keywords))
  (export make-entry entry-kind entry-short entry-type entry-default entry-required?
          entry-repeated? entry-long entry-title operand? choices write-help)
  (begin
    (define-record-type entry
      (new-entry kind long help short type placeholder default required? repeated?) #f
      (kind entry-kind) (long entry-long) (help entry-help) (short entry-short) (type entry-type)
      (placeholder entry-placeholder) (default entry-default) (required? entry-required?)
      (repeated? entry-repeated?))

    (define (type? object)
      (or (memq object '(string integer number))
          (procedure? object)
          (and (pair? object) (list? object) (every symbol? object))))

    (define (make-entry kind name help . settings)
      (define (setting key default valid?)
        (checked-option 'define-options settings key default valid?))
      (check-options 'define-options
                     (case kind
                       ((flag) '(short long repeated))
                       ((option) '(short long type placeholder default required repeated))
                       ((operand) '(type placeholder default required repeated))
                       (else (error "define-options: expected flag, option or operand, got" kind)))
                     settings)
      (unless (string? help) (error "define-options: expected a string of help, got" help))
      (let* ((long (setting 'long (symbol->string name) string?))
             (repeated? (setting 'repeated #f boolean?))
             (default (option settings 'default
                              (cond ((not repeated?) #f) ((eq? kind 'flag) 0) (else '()))))
             (has-default? (eq? (option settings 'default settings) default)))
        (new-entry kind long help
                   (setting 'short #f (lambda (char) (and (char? char) (not (char=? char #\-)))))
                   (setting 'type 'string type?)
                   (setting 'placeholder (string-upcase long) string?)
                   default
                   (setting 'required (and (eq? kind 'operand) (not repeated?) (not has-default?))
                            boolean?)
                   repeated?)))

    (define (operand? entry) (eq? (entry-kind entry) 'operand))

    ;; What messages call it.
    (define (entry-title entry)
      (if (operand? entry) (entry-placeholder entry) (string-append "--" (entry-long entry))))

    (define (choices entry)
      (string-append "one of " (string-join (map symbol->string (entry-type entry)) ", ")))

    ;;; Help

    (define page-width 80)
    (define widest-synopsis 30)

    (define (synopsis entry)
      (if (operand? entry)
          (entry-title entry)
          (string-append (if (entry-short entry)
                             (string #\- (entry-short entry) #\, #\space)
                             "    ")
                         (entry-title entry)
                         (if (eq? (entry-kind entry) 'option) (value-text entry) ""))))

    (define (value-text entry) (string-append " " (entry-placeholder entry)))

    (define (usage-text entry)
      (let ((text (string-append (entry-title entry) (if (operand? entry) "" (value-text entry)))))
        (string-append (if (entry-required? entry) text (string-append "[" text "]"))
                       (if (entry-repeated? entry) "..." ""))))

    (define (displayed object)
      (let ((port (open-output-string)))
        (display object port)
        (get-output-string port)))

    (define (explanation entry)
      (let* ((default (entry-default entry))
             (notes
              (filter values
                      (list (and (pair? (entry-type entry)) (choices entry))
                            (and (not (eq? (entry-kind entry) 'flag))
                                 (or (number? default) (symbol? default) (string? default))
                                 (not (equal? default ""))
                                 (string-append "default: " (displayed default)))
                            (and (entry-repeated? entry) (not (operand? entry))
                                 "may be repeated")))))
        (if (null? notes)
            (entry-help entry)
            (string-append (entry-help entry) " (" (string-join notes "; ") ")"))))

    ;; The output has reached the column `margin`, at which further lines start too.
    (define (write-filled text margin)
      (fold (lambda (word column)
              (let ((start (cond ((= column margin) column)
                                 ((< (+ column (string-length word)) page-width)
                                  (write-char #\space)
                                  (+ column 1))
                                 (else (newline)
                                       (write-string (make-string margin #\space))
                                       margin))))
                (write-string word)
                (+ start (string-length word))))
            margin
            (string-tokenize text))
      (newline))

    (define (write-section title entries width)
      (unless (null? entries)
        (write-string (string-append "\n" title ":\n"))
        (for-each (lambda (entry)
                    (let ((text (string-append "  " (synopsis entry))) (margin (+ width 4)))
                      (write-string (if (<= (string-length (synopsis entry)) width)
                                        (string-pad-right text margin)
                                        (string-append text "\n" (make-string margin #\space))))
                      (write-filled (explanation entry) margin)))
                  entries)))

    (define (write-help program description entries)
      (let ((operands (filter operand? entries))
            (options (remove operand? entries))
            (width (fold (lambda (entry width)
                           (let ((length (string-length (synopsis entry))))
                             (if (<= length widest-synopsis) (max length width) width)))
                         0
                         entries)))
        (write-string (string-join `("Usage:" ,program "[OPTION]..."
                                     ,@(map usage-text (filter entry-required? options))
                                     ,@(map usage-text operands))))
        (write-string (string-append "\n" description "\n"))
        (write-section "Operands" operands width)
        (write-section "Options" options width)))))
