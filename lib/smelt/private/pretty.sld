;; `pretty-print`, which writes a datum over as many lines as it needs, indented as code is.
(define-library (smelt private pretty)
  (import (scheme base) (scheme case-lambda) (scheme write) (smelt private checks)
          (only (srfi 13) string-contains))
  (export pretty-print)
  (begin
    (define line-width 79)

    (define (written object)
      (let ((port (open-output-string)))
        (write object port)
        (get-output-string port)))

    ;; The text that stands for the head of a form such as (quote x), or #f.
    (define (abbreviation form)
      (and (pair? (cdr form))
           (null? (cddr form))
           (case (car form)
             ((quote) "'")
             ((quasiquote) "`")
             ((unquote) ",")
             ((unquote-splicing) ",@")
             (else #f))))

    ;; The columns that are left of `room` after the object is written on one line. It stops as soon
    ;; as that is negative, so measuring a large object costs no more than measuring a line.
    (define (room-after object room)
      (cond ((< room 0) room)
            ((vector? object)
             (if (> (vector-length object) room) -1 (room-after (vector->list object) (- room 1))))
            ((not (pair? object)) (- room (string-length (written object))))
            ((abbreviation object)
             => (lambda (text) (room-after (cadr object) (- room (string-length text)))))
            (else (let loop ((rest object) (room (- room 1)))
                    (cond ((or (null? rest) (< room 0)) room)
                          ((pair? rest) (loop (cdr rest) (- (room-after (car rest) room) 1)))
                          (else (room-after rest (- room 3))))))))

    ;; For a form that has a body, how many operands come before that. Otherwise #f.
    (define (operands-before-body form)
      (case (car form)
        ((let) (if (and (pair? (cdr form)) (symbol? (cadr form))) 2 1))
        ((case define define-record-type define-syntax define-values do guard lambda let*
          let*-values let-syntax let-values letrec letrec* letrec-syntax parameterize syntax-rules
          unless when)
         1)
        ((begin case-lambda) 0)
        (else #f)))

    (define (atom? object) (not (or (pair? object) (vector? object))))

    (define (all-atoms? elements)
      (or (not (pair? elements)) (and (atom? (car elements)) (all-atoms? (cdr elements)))))

    ;; Each of these takes the column at which it starts, and returns the one at which it ends.
    (define (put text column port)
      (write-string text port)
      (+ column (string-length text)))

    (define (new-line indent port)
      (newline port)
      (put (make-string indent #\space) 0 port))

    (define (fits? object column) (>= (room-after object (- line-width column)) 0))

    ;; The elements after the first. `beside` of them follow on the same line, and the others start
    ;; lines at `indent`, though atoms fill a line if there is nothing else.
    (define (put-others elements column beside indent port)
      (let ((fills? (all-atoms? elements)))
        (let loop ((rest elements) (column column) (beside beside))
          (cond ((null? rest) (put ")" column port))
                ((pair? rest)
                 (let ((start (if (or (> beside 0) (and fills? (fits? (car rest) (+ column 2))))
                                  (put " " column port)
                                  (new-line indent port))))
                   (loop (cdr rest) (put-object (car rest) start port) (- beside 1))))
                (else (put ")" (put-object rest (put " . " column port) port) port))))))

    ;; A call has its operands under the first of them, unless that would leave them little room.
    (define (put-list form column port)
      (let* ((is-flat (fits? form column))
             (end (put-object (car form) (put "(" column port) port)))
        (cond (is-flat (put-others (cdr form) end line-width column port))
              ((operands-before-body form)
               => (lambda (count) (put-others (cdr form) end count (+ column 2) port)))
              ((and (symbol? (car form)) (< end (quotient line-width 2)))
               (put-others (cdr form) end 1 (+ end 1) port))
              (else (put-others (cdr form) end 0 (+ column 1) port)))))

    (define (put-object object column port)
      (cond ((atom? object) (put (written object) column port))
            ((vector? object)
             (let ((elements (vector->list object)) (column (put "#" column port)))
               (if (null? elements) (put "()" column port) (put-list elements column port))))
            ((abbreviation object)
             => (lambda (text) (put-object (cadr object) (put text column port) port)))
            (else (put-list object column port))))

    ;; A datum with a cycle, which `write` gives a label, stays on one line.
    (define pretty-print
      (case-lambda
        ((object) (pretty-print object (current-output-port)))
        ((object port)
         (check-argument 'pretty-print 2 output-port? "an output port" port)
         (let ((text (written object)))
           (if (string-contains text "#0=") (write-string text port) (put-object object 0 port)))
         (newline port))))))
