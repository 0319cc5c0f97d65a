;; The loop that runs a `step` of spellings.scm.
(let ((count (string->number (cadr (command-line)))))
  (do ((i 0 (+ i 1))
       (s 0 (bitwise-and (step s i) #xFFFFFF)))
      ((= i count) (display s) (newline))))
