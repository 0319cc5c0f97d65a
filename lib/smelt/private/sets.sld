;; The sets of SRFI 113.
(define-library (smelt private sets)
  (include-template "sets" "set")
  (export (rename checked checked-set) new-set)
  (begin
    (define (limited count) (if (> count 0) 1 0))
    (define (count-in leaf) 1)
    (define (size-of trie) (trie-size trie))))
