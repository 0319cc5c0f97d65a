;; SRFI 115, and a constructor from the usual syntax of regular expressions.
(define-library (smelt regex)
  (import (scheme base) (srfi 115) (only (smelt private checks) check-argument)
          (only (smelt private regex compiled) ->regexp))
  (export string->regexp
          regexp regexp? rx regexp->sre char-set->sre valid-sre? regexp-matches regexp-matches?
          regexp-search regexp-fold regexp-extract regexp-split regexp-partition regexp-replace
          regexp-replace-all regexp-match? regexp-match-count regexp-match-submatch
          regexp-match-submatch-start regexp-match-submatch-end regexp-match->list)
  (begin
    (define (string->regexp text)
      (check-argument 'string->regexp 1 string? "a string" text)
      (->regexp 'string->regexp (list 'pcre text)))))
