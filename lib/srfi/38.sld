;; SRFI 38, data with shared structure, under its long names and its short ones.
(define-library (srfi 38)
  (import (only (scheme read) read) (only (scheme write) write-shared))
  (export (rename read read-with-shared-structure) (rename read read/ss)
          (rename write-shared write-with-shared-structure) (rename write-shared write/ss)))
