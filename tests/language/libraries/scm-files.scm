;; A library may be in a file that ends in .scm, but not every such file is a library.
(import (scheme base) (scheme eval) (scheme write) (support in-scm-file))

(write (list suffix
             (eval 'suffix (environment '(support in-scm-file)))
             (cond-expand ((library (support no-library)) 'found) (else 'missing))))
; expect: ("scm" "scm" missing)
