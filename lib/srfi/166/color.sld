;; The colors and styles of SRFI 166, as ANSI control sequences.
(define-library (srfi 166 color)
  (import (scheme base) (only (smelt primitives) %fail-argument) (smelt private show state)
          (only (srfi 166 base) each-in-list))
  (export as-black as-red as-green as-yellow as-blue as-magenta as-cyan as-white as-color
          as-true-color as-bold as-italic as-underline on-black on-red on-green on-yellow on-blue
          on-magenta on-cyan on-white on-color on-true-color)
  (begin
    ;; Each holds the code that is in force, so that an inner formatter can put it back.
    (define foreground (make-state-variable "foreground" "39"))
    (define background (make-state-variable "background" "49"))
    (define weight (make-state-variable "weight" "22"))
    (define slant (make-state-variable "slant" "23"))
    (define underline (make-state-variable "underline" "24"))

    (define (emit-code code state) (emit (string-append "\x1B;[" code "m") state))

    (define (styled variable code objects)
      (let ((body (binding variable code (each-in-list objects))))
        (formatter (state)
          (emit-code code state)
          (run body state)
          (emit-code (value-of state variable) state))))

    (define (as-black . objects) (styled foreground "30" objects))
    (define (as-red . objects) (styled foreground "31" objects))
    (define (as-green . objects) (styled foreground "32" objects))
    (define (as-yellow . objects) (styled foreground "33" objects))
    (define (as-blue . objects) (styled foreground "34" objects))
    (define (as-magenta . objects) (styled foreground "35" objects))
    (define (as-cyan . objects) (styled foreground "36" objects))
    (define (as-white . objects) (styled foreground "37" objects))
    (define (on-black . objects) (styled background "40" objects))
    (define (on-red . objects) (styled background "41" objects))
    (define (on-green . objects) (styled background "42" objects))
    (define (on-yellow . objects) (styled background "43" objects))
    (define (on-blue . objects) (styled background "44" objects))
    (define (on-magenta . objects) (styled background "45" objects))
    (define (on-cyan . objects) (styled background "46" objects))
    (define (on-white . objects) (styled background "47" objects))
    (define (as-bold . objects) (styled weight "1" objects))
    (define (as-italic . objects) (styled slant "3" objects))
    (define (as-underline . objects) (styled underline "4" objects))

    (define (check-components operation most components)
      (for-each (lambda (position component)
                  (unless (and (exact-integer? component) (<= 0 component most))
                    (%fail-argument operation position
                                    (string-append "an exact integer from 0 to "
                                                   (number->string most))
                                    component)))
                '(1 2 3) components))

    ;; The 216 mixed colors come after the 16 that have names.
    (define (palette-code operation prefix red green blue)
      (check-components operation 5 (list red green blue))
      (string-append prefix ";5;" (number->string (+ 16 (* 36 red) (* 6 green) blue))))

    (define (true-code operation prefix red green blue)
      (check-components operation 255 (list red green blue))
      (string-append prefix ";2;" (number->string red) ";" (number->string green) ";"
                     (number->string blue)))

    (define (as-color red green blue . objects)
      (styled foreground (palette-code 'as-color "38" red green blue) objects))
    (define (on-color red green blue . objects)
      (styled background (palette-code 'on-color "48" red green blue) objects))
    (define (as-true-color red green blue . objects)
      (styled foreground (true-code 'as-true-color "38" red green blue) objects))
    (define (on-true-color red green blue . objects)
      (styled background (true-code 'on-true-color "48" red green blue) objects))))
