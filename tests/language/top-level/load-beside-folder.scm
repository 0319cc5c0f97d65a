;; A folder does not hide the file that has its name with ".scm" added.
(load "support/parts")
(display beside-the-folder) ; expect: found
(newline)

;; If there is no such file, the error is about the folder.
(call-with-current-continuation
  (lambda (return)
    (with-exception-handler
      (lambda (condition) (display (error-object-message condition)) (return #f))
      (lambda () (load "."))))) ; expect: cannot read .: Is a directory
