(define (make-file name text)
  (call-with-output-file name (lambda (port) (write (list 'print text) port))))

(make-file "1.1.scm" "with the extension")
(load "1.1") ; expect: with the extension
(make-file "1.1" "as it is named")
(load "1.1") ; expect: as it is named

;; This one is beside the program.
(print (begin (load "support/parts/inner/value") 'found)) ; expect: found

(guard (failure ((file-error? failure) (print (error-object-message failure))))
  (load "missing")) ; expect: cannot read missing: No such file or directory
