;; Writing a file so that it is replaced in one step.
(define-library (smelt file)
  (import (scheme base) (scheme file) (only (srfi 13) string-index-right string-prefix?)
          (only (srfi 151) bitwise-and) (srfi 170) (smelt private checks) (smelt private system)
          (only (smelt private ports) taking-descriptors)
          (only (smelt primitives) %descriptor->port %make-provisional! %open-descriptor))
  (export call-with-replacement-file)
  (begin
    (define operation 'call-with-replacement-file)

    ;; The result ends in a slash.
    (define (folder-of path) (string-copy path 0 (+ (string-index-right path #\/) 1)))

    (define (status-of path)
      (guard (problem ((and (posix-error? problem) (eq? (posix-error-name problem) 'ENOENT)) #f))
        (file-info path #f)))

    ;; An absolute path, since the program may change its folder, and past any symbolic links, since
    ;; renaming would replace the link. `real-path` would refuse a file that is yet to be made.
    (define (destination name)
      (let follow ((path name) (folder #f) (links 0))
        (let* ((path (if (string-prefix? "/" path)
                         path
                         (string-append (or folder (string-append (current-directory) "/")) path)))
               (status (status-of path)))
          (cond ((or (not status) (file-info-regular? status)) path)
                ((and (file-info-symlink? status) (< links 40))
                 (follow (read-symlink path) (folder-of path) (+ links 1)))
                (else (error "call-with-replacement-file: this is not a regular file:" name))))))

    ;; The new file has the old one's owner and permissions before it has any contents. Only the
    ;; system's administrator may give a file away, and a group that cannot be kept gets no rights.
    (define (copy-rights! status descriptor)
      (define (give? user group)
        (zero? (call-c int "fchown" (int descriptor) (unsigned user) (unsigned group))))
      (let ((kept (cond ((give? (file-info:uid status) (file-info:gid status)) #o7777)
                        ((give? owner/unchanged (file-info:gid status)) #o3777)
                        (else #o707))))
        (call-system operation "fchmod" (int descriptor)
                     (unsigned (bitwise-and (file-info:mode status) kept)))))

    (define (save-to-disk! descriptor name)
      (when (negative? (call-c int "fsync" (int descriptor))) (fail-in-system operation name)))

    (define (call-with-replacement-file name procedure)
      (c-string operation 1 name)
      (check-procedure operation 2 procedure)
      (let* ((path (destination name)) (status (status-of path)) (may-write 2))
        ;; Renaming asks only for the right to change the folder.
        (when (and status (negative? (call-c int "access" (string path) (int may-write))))
          (fail-in-system operation name))
        (let-values (((temporary descriptor) (create-beside path name (if status #o600 #o666))))
          (define (port-on descriptor port-name)
            (%descriptor->port descriptor (+ writes-text writes-bytes) 0
                               (c-string operation 1 port-name)))
          ;; The procedure may close its port, so another one holds the file. The runtime deletes
          ;; that one's file if the program ends first.
          (let ((holder (port-on descriptor temporary)))
            (%make-provisional! holder)
            (let ((port (port-on (open-descriptor operation temporary writes-bytes open/nofollow 0)
                                 name)))
              ;; Coming back in is no error yet, since `guard` does so to pass on what it declines.
              (dynamic-wind
               (lambda () #f)
               (lambda ()
                 (when status (copy-rights! status descriptor))
                 (let-values ((results (procedure port)))
                   (unless (output-port-open? holder)
                     (error "call-with-replacement-file: an escape has discarded the new text of"
                            name))
                   (close-port port)
                   (save-to-disk! descriptor name)
                   (rename-file temporary path)
                   (apply values results)))
               (lambda ()
                 (when (and (output-port-open? holder) (file-exists? temporary))
                   (delete-file temporary))
                 (close-port holder)
                 (close-port port))))))))

    (define (create-beside path name permissions)
      (call-with-temporary-filename
       (lambda (temporary)
         (values temporary
                 (or-fail (taking-descriptors
                           (%open-descriptor (c-string operation 1 temporary) writes-bytes
                                             (+ open/create open/exclusive) permissions))
                          operation name)))
       (string-append (folder-of path) ".new")))))
