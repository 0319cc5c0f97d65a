; Pairs that are made right after a call of a procedure with no effects, and right before a poll.
; GCC 16 can misplace them: see the heap pointer in src/runtime/mutator.h.
(import (scheme base) (scheme write))

(define (kind object)
  (cond ((eof-object? object) 'end) ((char? object) (char->integer object)) (else object)))

(define-syntax show-first-two
  (syntax-rules ()
    ((_ text ...)
     (begin (let* ((port (open-input-string text))
                   (first (list (kind (read-string 1 port))))
                   (both (cons (kind (read-string 1 port)) first)))
              (write (reverse both)))
            ...))))

(show-first-two "" "a" "ab" "abc" "b" "bc" "c" "cd")
; expect: (end end)("a" end)("a" "b")("a" "b")("b" end)("b" "c")("c" end)("c" "d")
