;; Libraries that disagree on a name can be imported together, so long as that name is not used.
(import (scheme base) (scheme char) (scheme write) (srfi 13) (srfi 69) (srfi 125))

(write (list (string-upcase "Maß") (< (hash 'key 3) 3))) ; expect: ("MASS" #t)
