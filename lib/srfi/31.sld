;; SRFI 31, `rec`: an expression that can refer to its own value.
(define-library (srfi 31)
  (import (smelt private syntax))
  (export rec)
  (begin
    (define-syntax rec
      (syntax-rules ()
        ((_ target first other ...) (let () (define target first other ...) (name-in target)))))

    (define-syntax name-in
      (syntax-rules ()
        ((_ (name . parameters)) name)
        ((_ name) name)))))
