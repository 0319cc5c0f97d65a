;; A file that is loaded at the top level is a part of the program, even if that has an import.
(import (scheme base) (scheme load) (scheme write) (prefix (srfi 1) list:))

(define size 3)
(load "support/loaded-part.scm")
(twice (write numbers)) ; expect: (0 1 2)(0 1 2)
