; arguments: -vv --top=3 in.log
(import (scheme base) (scheme write) (scheme process-context) (srfi 37) (smelt options))
(include "../syntax/support/show.scm")

;;; SRFI 37

(define (note option name argument seen count) (values (cons (list name argument) seen) (+ count 1)))

(define (folded . words)
  (let-values (((seen count)
                (args-fold words
                           (list (option '(#\a "all") #f #f note) (option '(#\r "required") #t #f note)
                                 (option '(#\o "optional") #f #t note))
                           (lambda (option name argument seen count)
                             (values (cons (list 'unknown (option-names option) argument) seen) count))
                           (lambda (word seen count) (values (cons word seen) count))
                           '() 0)))
    (show count (reverse seen))))

(folded "-aar" "-x" "-rb" "-" "-ob" "-o" "c" "--" "-a" "--")
; expect: (6 ((#\a #f) (#\a #f) (#\r "-x") (#\r "b") "-" (#\o "b") (#\o #f) "c" "-a" "--"))
(folded "--required" "a" "--required=b=c" "--optional" "" "--optional=" "--all" "-xa" "--new=1" "-r")
; expect: (7 (("required" "a") ("required" "b=c") ("optional" #f) "" ("optional" "") ("all" #f) (unknown (#\x) #f) (#\a #f) (unknown ("new") "1") (#\r #f)))

;;; (smelt options)

(define (parse words)
  (define-options
    (program "Summarizes logs." 'name "logs" 'version "1.2" 'arguments words)
    (flag verbose "Say more." 'short #\v 'repeated #t)
    (flag dry? "Change nothing, and say at some length what would have been changed otherwise." 'long "dry-run")
    (option top "How many to show." 'short #\n 'type 'integer 'default 10 'placeholder "N")
    (option style "The output." 'type '(text json) 'default 'text)
    (option scale "Factors." 'type 'number 'repeated #t)
    (operand others "More logs." 'repeated #t)
    (operand log "The log." 'type (lambda (name) (and (not (string=? name "")) name))))
  (show verbose dry? top style scale others log))

;; `exit` runs this thunk, which escapes from it.
(define (try . words)
  (call/cc (lambda (escape)
             (dynamic-wind values
                           (lambda () (parameterize ((current-error-port (current-output-port))) (parse words)))
                           (lambda () (escape #f))))))

(parse (cdr (command-line))) ; expect: (2 #f 3 text () () "in.log")
(try "a" "--style" "json" "-n1" "-n" "-2" "--scale=1.5" "--scale=2" "--dry-run" "--" "-b" "c")
; expect: (0 #t -2 json (1.5 2) ("a" "-b") "c")
(try "--version") ; expect: logs 1.2
(try "--bad" "-h")
; expect: Usage: logs [OPTION]... [OTHERS]... LOG
; expect: Summarizes logs.
; expect:
; expect: Operands:
; expect:   OTHERS             More logs.
; expect:   LOG                The log.
; expect:
; expect: Options:
; expect:   -v, --verbose      Say more. (may be repeated)
; expect:       --dry-run      Change nothing, and say at some length what would have been
; expect:                      changed otherwise.
; expect:   -n, --top N        How many to show. (default: 10)
; expect:       --style STYLE  The output. (one of text, json; default: text)
; expect:       --scale SCALE  Factors. (may be repeated)
; expect:   -h, --help         Show this help.
; expect:       --version      Show the version.
(for-each (lambda (words) (apply try words))
          '(() ("--dry") ("-5") ("a" "-n") ("a" "--dry-run=no") ("a" "-n1.5") ("a" "--style=x") ("")))
; expect: logs: LOG is missing
; expect: Try 'logs --help'.
; expect: logs: unknown option --dry; did you mean --dry-run?
; expect: Try 'logs --help'.
; expect: logs: unknown option -5; put -- before a negative number
; expect: Try 'logs --help'.
; expect: logs: --top needs a value
; expect: Try 'logs --help'.
; expect: logs: --dry-run takes no value
; expect: Try 'logs --help'.
; expect: logs: --top must be an integer, not "1.5"
; expect: Try 'logs --help'.
; expect: logs: --style must be one of text, json, not "x"
; expect: Try 'logs --help'.
; expect: logs: LOG cannot be ""
; expect: Try 'logs --help'.

(show-error (let () (define-options (program "") (flag help "")) help))
; expect: define-options: two options have the name "help"

(define-options (program "Takes nothing." 'name "bare" 'arguments '("extra")))
; status: 2
; stderr: bare: unexpected operand "extra"
