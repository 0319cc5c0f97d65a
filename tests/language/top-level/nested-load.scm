;; A file is looked for in the current folder, and then beside the one that loads it.
(call-with-output-file "value.scm" (lambda (port) (write '(display "current ") port)))
(load "support/parts/inner/loader.scm")
(write from-library-folder) ; expect: current library-folder
