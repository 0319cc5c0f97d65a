;; SRFI 170, the POSIX interface. Most of it is foreign calls; src/runtime/posix has the rest.
(define-library (srfi 170)
  (import (scheme base) (scheme case-lambda) (scheme char) (scheme process-context) (srfi 4)
          (only (srfi 151) bitwise-and) (smelt foreign) (smelt private times)
          (smelt private checks) (smelt private system)
          (only (smelt private control) %make-parameter)
          (only (smelt primitives) %bytes->name %descriptor->port %fail-argument %file-space
                %file-status %group-entry %next-directory-name %port-descriptor %settle-files
                %system-error-number %user-entry))
  (export posix-error? posix-error-name posix-error-message
          binary-input textual-input binary-output textual-output binary-input/output
          buffer-none buffer-block buffer-line
          open/append open/create open/exclusive open/nofollow open/truncate open-file fd->port
          create-directory create-fifo create-hard-link create-symlink read-symlink rename-file
          delete-directory set-file-owner owner/unchanged group/unchanged
          set-file-times time/now time/unchanged truncate-file set-file-mode
          file-info file-info? file-info:device file-info:inode file-info:mode file-info:nlinks
          file-info:uid file-info:gid file-info:rdev file-info:size file-info:blksize
          file-info:blocks file-info:atime file-info:mtime file-info:ctime
          file-info-directory? file-info-fifo? file-info-symlink? file-info-regular?
          file-info-socket? file-info-device?
          directory-files make-directory-files-generator open-directory read-directory
          close-directory real-path file-space
          temp-file-prefix create-temp-file call-with-temporary-filename
          umask set-umask! current-directory set-current-directory! pid nice
          user-uid user-gid user-effective-uid user-effective-gid user-supplementary-gids
          user-info user-info? user-info:name user-info:uid user-info:gid user-info:home-dir
          user-info:shell user-info:full-name user-info:parsed-full-name
          group-info group-info? group-info:name group-info:gid
          posix-time monotonic-time set-environment-variable! delete-environment-variable!
          terminal?)
  (begin
    ;; A foreign call would take #f for NULL, and would not name the operation.
    (define (checked-name operation position name)
      (c-string operation position name)
      name)

    (define-syntax define-on-name
      (syntax-rules ()
        ((_ (operation name (type parameter) ...) function)
         (define (operation name parameter ...)
           (checked-name 'operation 1 name)
           (call-system 'operation function (string name) (type parameter) ...)))))

    (define-syntax define-on-names
      (syntax-rules ()
        ((_ operation function)
         (define (operation first second)
           (checked-name 'operation 1 first)
           (checked-name 'operation 2 second)
           (call-system 'operation function (string first) (string second))))))

    (define (name-or-descriptor operation file)
      (if (port? file) (descriptor-of operation 1 file) (c-string operation 1 file)))

    ;; The string that C has allocated at the address, which is 0 if that failed.
    (define (take-string address operation . irritants)
      (when (zero? address) (apply fail-in-system operation irritants))
      (let ((text (pointer->string address)))
        (foreign-free address)
        text))

    ;;; Errors

    (define (posix-error? object) (and (%system-error-number object) #t))

    (define (error-number operation object)
      (or (%system-error-number object) (%fail-argument operation 1 "a POSIX error" object)))

    (define (posix-error-name object)
      (string->symbol
       (or (call-c string "strerrorname_np" (int (error-number 'posix-error-name object)))
           "EUNKNOWN")))

    (define (posix-error-message object)
      (call-c string "strerror" (int (error-number 'posix-error-message object))))

    ;;; Ports

    (define binary-input 'binary-input)
    (define textual-input 'textual-input)
    (define binary-output 'binary-output)
    (define textual-output 'textual-output)
    (define binary-input/output 'binary-input/output)
    (define buffer-none 'buffer-none)
    (define buffer-block 'buffer-block)
    (define buffer-line 'buffer-line)
    (define open/append 1)
    (define open/create 2)
    (define open/exclusive 4)
    (define open/nofollow 8)
    (define open/truncate 16)
    (define open/directory 32)

    (define (uses-of operation type)
      (case type
        ((binary-input) reads-bytes)
        ((textual-input) reads-text)
        ((binary-output) writes-bytes)
        ((textual-output) writes-text)
        ((binary-input/output) (+ reads-bytes writes-bytes))
        (else (%fail-argument operation 2 "a port type" type))))

    (define (flush-policy-of operation position buffering)
      (case buffering
        ((buffer-block) 0)
        ((buffer-line) 1)
        ((buffer-none) 2)
        (else (%fail-argument operation position "a buffer mode" buffering))))

    (define (below limit) (lambda (bits) (and (exact-integer? bits) (< -1 bits limit))))

    (define open-file
      (case-lambda
        ((name type flags) (open-file name type flags #o666))
        ((name type flags permissions) (open-file name type flags permissions buffer-block))
        ((name type flags permissions buffering)
         (check-argument 'open-file 3 (below (* 2 open/truncate)) "a sum of open/ flags" flags)
         (check-argument 'open-file 4 (below #o10000) "permission bits" permissions)
         (let* ((path (c-string 'open-file 1 name))
                (uses (uses-of 'open-file type))
                (policy (flush-policy-of 'open-file 5 buffering))
                (descriptor (open-descriptor 'open-file name uses flags permissions)))
           (%descriptor->port descriptor uses policy path)))))

    (define fd->port
      (case-lambda
        ((descriptor type) (fd->port descriptor type buffer-block))
        ((descriptor type buffering)
         (check-count 'fd->port 1 descriptor)
         (let ((name (string-append "descriptor " (number->string descriptor))))
           (or-fail (%descriptor->port descriptor (uses-of 'fd->port type)
                                       (flush-policy-of 'fd->port 3 buffering)
                                       (c-string 'fd->port 1 name))
                    'fd->port descriptor)))))

    (define (terminal? port)
      (check-argument 'terminal? 1 port? "a port" port)
      (= 1 (call-c int "isatty" (int (%port-descriptor port)))))

    ;;; The file system

    (define-syntax creating
      (syntax-rules ()
        ((_ operation function default)
         (case-lambda
           ((name) (operation name default))
           ((name permissions)
            (checked-name 'operation 1 name)
            (call-system 'operation function (string name) (unsigned permissions)))))))

    (define create-directory (creating create-directory "mkdir" #o775))
    (define create-fifo (creating create-fifo "mkfifo" #o664))
    (define-on-names create-hard-link "link")
    (define-on-names create-symlink "symlink")
    (define-on-names rename-file "rename")
    (define-on-name (delete-directory name) "rmdir")
    (define-on-name (set-file-mode name (unsigned mode)) "chmod")
    (define-on-name (set-file-owner name (unsigned user) (unsigned group)) "chown")
    (define owner/unchanged #xFFFFFFFF)
    (define group/unchanged #xFFFFFFFF)

    (define (read-symlink name)
      (checked-name 'read-symlink 1 name)
      (let try ((room 256))
        (let* ((bytes (make-bytevector room))
               (length (call-c ssize_t "readlink" (string name) (bytevector bytes) (size_t room))))
          (cond ((negative? length) (fail-in-system 'read-symlink name))
                ((< length room) (%bytes->name bytes length))
                (else (try (* 2 room)))))))

    (define (real-path name)
      (checked-name 'real-path 1 name)
      (take-string (call-c pointer "realpath" (string name) (pointer 0)) 'real-path name))

    (define (truncate-file file length)
      (%settle-files)
      (if (port? file)
          (let ((descriptor (descriptor-of 'truncate-file 1 file)))
            (call-system 'truncate-file "ftruncate" (int descriptor) (int64 length)))
          (let ((name (checked-name 'truncate-file 1 file)))
            (call-system 'truncate-file "truncate" (string name) (int64 length)))))

    (define (file-space file)
      (or-fail (%file-space (name-or-descriptor 'file-space file)) 'file-space file))

    ;;; Times. A `struct timespec` is two 64-bit integers, and the constants are Linux's.

    (define time/now 'time/now)
    (define time/unchanged 'time/unchanged)
    (define utime-now #x3FFFFFFF)
    (define utime-omit #x3FFFFFFE)
    (define at-fdcwd -100)

    (define (timespec-fields position time)
      (cond ((eq? time time/now) (list 0 utime-now))
            ((eq? time time/unchanged) (list 0 utime-omit))
            ((and (time? time) (eq? (time-type time) time-utc))
             (list (time-second time) (time-nanosecond time)))
            (else (%fail-argument 'set-file-times position "a time of type time-utc" time))))

    (define set-file-times
      (case-lambda
        ((name) (set-file-times name time/now time/now))
        ((name accessed modified)
         (checked-name 'set-file-times 1 name)
         (let ((times (list->s64vector
                       (append (timespec-fields 2 accessed) (timespec-fields 3 modified)))))
           (when (negative?
                  (call-c int "utimensat" (int at-fdcwd) (string name) (s64vector times) (int 0)))
             (fail-in-system 'set-file-times name))))))

    (define (posix-time) (current-time time-utc))
    (define (monotonic-time) (current-time time-monotonic))

    ;;; File information

    (define-record-type file-status
      (make-file-info device inode mode nlinks uid gid rdev size blksize blocks atime mtime ctime)
      file-info?
      (device file-info:device) (inode file-info:inode) (mode file-info:mode)
      (nlinks file-info:nlinks) (uid file-info:uid) (gid file-info:gid) (rdev file-info:rdev)
      (size file-info:size) (blksize file-info:blksize) (blocks file-info:blocks)
      (atime file-info:atime) (mtime file-info:mtime) (ctime file-info:ctime))

    (define (file-info file follow?)
      (let ((fields
             (or-fail (%file-status (name-or-descriptor 'file-info file) follow?) 'file-info file)))
        (define (time-at index)
          (make-time time-utc (vector-ref fields (+ index 1)) (vector-ref fields index)))
        (apply make-file-info (append (vector->list fields 0 10) (map time-at '(10 12 14))))))

    (define (file-type info) (bitwise-and (file-info:mode info) #o170000))
    (define (file-info-fifo? info) (= (file-type info) #o010000))
    (define (file-info-directory? info) (= (file-type info) #o040000))
    (define (file-info-regular? info) (= (file-type info) #o100000))
    (define (file-info-symlink? info) (= (file-type info) #o120000))
    (define (file-info-socket? info) (= (file-type info) #o140000))
    (define (file-info-device? info) (and (memv (file-type info) '(#o020000 #o060000)) #t))

    ;;; Directories

    ;; The stream is #f once it has been closed.
    (define-record-type directory (make-directory %private-stream dot-files?) directory?
      (%private-stream directory-stream set-directory-stream!)
      (dot-files? directory-dot-files?))

    (define (open-listing operation name dot-files?)
      (let* ((path (c-string operation 1 name))
             (descriptor (open-descriptor operation name reads-bytes open/directory 0)))
        (make-directory (%descriptor->port descriptor reads-bytes 0 path) dot-files?)))

    (define-syntax with-optional-dot-files
      (syntax-rules ()
        ((_ operation use)
         (case-lambda ((name) (operation name #f))
                      ((name dot-files?) (use (open-listing 'operation name dot-files?)))))))

    (define (open-stream operation directory)
      (or (and (directory? directory) (directory-stream directory))
          (%fail-argument operation 1 "an open directory" directory)))

    (define (read-directory directory)
      (let ((name (or-fail (%next-directory-name (open-stream 'read-directory directory))
                           'read-directory)))
        (if (and (string? name)
                 (if (directory-dot-files? directory)
                     (member name '("." ".."))
                     (char=? (string-ref name 0) #\.)))
            (read-directory directory)
            name)))

    (define (close-directory directory)
      (let ((stream (open-stream 'close-directory directory)))
        (set-directory-stream! directory #f)
        (close-port stream)))

    (define (next-or-close directory)
      (let ((name (if (directory-stream directory) (read-directory directory) (eof-object))))
        (when (and (eof-object? name) (directory-stream directory)) (close-directory directory))
        name))

    (define (remaining-names directory)
      (let ((name (next-or-close directory)))
        (if (eof-object? name) '() (cons name (remaining-names directory)))))

    (define open-directory (with-optional-dot-files open-directory values))
    (define directory-files (with-optional-dot-files directory-files remaining-names))

    (define make-directory-files-generator
      (with-optional-dot-files make-directory-files-generator
                               (lambda (directory) (lambda () (next-or-close directory)))))

    ;;; Temporary files

    (define (default-prefix)
      (string-append (or (get-environment-variable "TMPDIR") "/tmp") "/" (number->string (pid))))

    (define temp-file-prefix
      (%make-parameter 'temp-file-prefix default-prefix
                       (lambda (prefix) (checked-name 'temp-file-prefix 1 prefix))))

    (define (random-suffix)
      (let ((bits (make-u64vector 1)))
        (call-system 'call-with-temporary-filename "getentropy" (u64vector bits) (size_t 8))
        (string-append "." (number->string (u64vector-ref bits 0) 36))))

    (define (already-exists? object)
      (and (posix-error? object) (eq? (posix-error-name object) 'EEXIST)))

    (define call-with-temporary-filename
      (case-lambda
        ((maker) (call-with-temporary-filename maker (temp-file-prefix)))
        ((maker prefix)
         (checked-name 'call-with-temporary-filename 2 prefix)
         (let try ((tries-left 100))
           (let ((results (guard (object ((already-exists? object) '(#f)))
                            (call-with-values
                                (lambda () (maker (string-append prefix (random-suffix))))
                              list))))
             (cond ((or (null? results) (car results)) (apply values results))
                   ((> tries-left 1) (try (- tries-left 1)))
                   (else (error "call-with-temporary-filename: no name would do, with the prefix"
                                prefix))))))))

    (define (create-temp-file . prefix)
      (apply call-with-temporary-filename
             (lambda (name)
               (close-port (open-file name binary-output (+ open/create open/exclusive) #o600))
               name)
             prefix))

    ;;; The process

    (define (exchange-umask mask) (call-c unsigned "umask" (unsigned mask)))
    (define (umask) (let ((mask (exchange-umask #o777))) (exchange-umask mask) mask))
    (define (set-umask! mask) (exchange-umask mask) (if #f #f))

    (define (current-directory)
      (take-string (call-c pointer "getcwd" (pointer 0) (size_t 0)) 'current-directory))

    (define-on-name (set-current-directory! name) "chdir")
    (define (pid) (call-c int "getpid"))
    (define (user-uid) (call-c unsigned "getuid"))
    (define (user-gid) (call-c unsigned "getgid"))
    (define (user-effective-uid) (call-c unsigned "geteuid"))
    (define (user-effective-gid) (call-c unsigned "getegid"))

    ;; A niceness of -1 is told from a failure only by `errno`.
    (define nice
      (case-lambda
        (() (nice 1))
        ((change)
         (set-foreign-errno! 0)
         (let ((niceness (call-c int "nice" (int change))))
           (if (and (= niceness -1) (not (zero? (foreign-errno))))
               (fail-in-system 'nice change)
               niceness)))))

    (define (user-supplementary-gids)
      (let* ((count (call-c int "getgroups" (int 0) (u32vector #f)))
             (groups (make-u32vector count)))
        (call-system 'user-supplementary-gids "getgroups" (int count) (u32vector groups))
        (u32vector->list groups)))

    (define (set-environment-variable! name text)
      (checked-name 'set-environment-variable! 1 name)
      (checked-name 'set-environment-variable! 2 text)
      (when (negative? (call-c int "setenv" (string name) (string text) (int 1)))
        (fail-in-system 'set-environment-variable! name)))

    (define-on-name (delete-environment-variable! name) "unsetenv")

    ;;; Users and groups

    (define-record-type user (make-user-info name uid gid home-dir shell full-name) user-info?
      (name user-info:name) (uid user-info:uid) (gid user-info:gid) (home-dir user-info:home-dir)
      (shell user-info:shell) (full-name user-info:full-name))

    (define-record-type group (make-group-info name gid) group-info?
      (name group-info:name) (gid group-info:gid))

    (define (look-up operation find make key)
      (let ((fields (find (cond ((string? key) (c-string operation 1 key))
                                ((and (exact-integer? key) (<= 0 key #xFFFFFFFF)) key)
                                (else (%fail-argument operation 1 "a name or an id" key))))))
        (cond (fields (apply make (vector->list fields)))
              ((zero? (foreign-errno)) #f)
              (else (fail-in-system operation key)))))

    (define (user-info key) (look-up 'user-info %user-entry make-user-info key))
    (define (group-info key) (look-up 'group-info %group-entry make-group-info key))

    (define (split text separator)
      (let loop ((start 0) (end 0))
        (cond ((= end (string-length text)) (list (substring text start end)))
              ((char=? (string-ref text end) separator)
               (cons (substring text start end) (loop (+ end 1) (+ end 1))))
              (else (loop start (+ end 1))))))

    (define (capitalized name)
      (if (and (positive? (string-length name)) (char<=? #\a (string-ref name 0) #\z))
          (string-append (string (char-upcase (string-ref name 0))) (string-copy name 1))
          name))

    (define (user-info:parsed-full-name user)
      (let* ((parts (split (or (user-info:full-name user) "") #\,))
             (pieces (split (car parts) #\&))
             (name (capitalized (user-info:name user))))
        (cons (apply string-append (car pieces)
                     (map (lambda (piece) (string-append name piece)) (cdr pieces)))
              (cdr parts))))))
