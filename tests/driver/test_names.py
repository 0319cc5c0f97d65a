"""Names of files that are not UTF-8, in both engines."""

import os

from driver.workspace import Workspace

NAMES = [
    b"caf\xe9",
    b"caf\xe8",
    "café".encode(),
    "caf\U0010FEE9".encode(),  # the character that stands for the byte E9
    b"\xed\xa0\x80",
    b"\xf4",
]

PROGRAM = """
(import (scheme base) (scheme file) (scheme process-context) (scheme read)
        (scheme write) (srfi 132) (srfi 170) (smelt process))
(include "part\\x10FEE9;.scm")
(define (number-in name) (call-with-input-file name read))
(define (through-text name)
  (let ((port (open-output-string)))
    (write (string->symbol name) port)
    (symbol->string (read (open-input-bytevector (string->utf8 (get-output-string port)))))))
(define paths (map (lambda (name) (string-append "files/" name)) (directory-files "files")))
(define (for-all find) (list-sort < (map find paths)))
(define argument (cadr (command-line)))
(create-symlink argument "link")
(write (list part
             (for-all (lambda (path) (number-in (through-text path))))
             (for-all (lambda (path) (string->number (process-output->string (list "cat" path)))))
             (for-all (lambda (path) (number-in (real-path path))))
             (number-in argument)
             (number-in (get-environment-variable "FILE"))
             (number-in (cdr (assoc "FILE" (get-environment-variables))))
             (number-in (read-symlink "link"))
             (process-output->string '("sh" "-c" "cat $F") 'environment `(("F" . ,argument)))
             (file-exists? (car (command-line)))))
(delete-file "link")
"""


class Names(Workspace):
    def test_every_name_opens_its_file(self) -> None:
        paths = [os.fsdecode(b"files/" + name) for name in NAMES]
        for number, path in enumerate(paths):
            self.write(path, str(number))
        folder, part = os.fsdecode(b"d\xe9j\xe0"), os.fsdecode(b"part\xe9.scm")
        self.write(f"{folder}/{part}", "(define part 'included)")
        self.write(f"{folder}/main.scm", PROGRAM)
        self.assert_prints(self.smelt("build", f"{folder}/main.scm"), "")
        expected = "(included " + "(0 1 2 3 4 5) " * 3 + '0 1 1 0 "0" #t)'
        self.assert_prints(self.smelt(f"{folder}/main.scm", paths[0], FILE=paths[1]), expected)
        self.assert_prints(self.command(f"{folder}/main", paths[0], FILE=paths[1]), expected)

    def test_load(self) -> None:
        folder, loaded = os.fsdecode(b"d\xe9j\xe0"), os.fsdecode(b"caf\xe9.scm")
        self.write(loaded, "(display 1)")
        self.write(f"{folder}/part.scm", "(display 2)")
        self.write(f"{folder}/main.scm", '(load (cadr (command-line))) (include "part.scm")')
        self.assert_prints(self.smelt(f"{folder}/main.scm", loaded), "12")
        self.assert_prints(self.smelt("run", f"{folder}/main.scm", loaded), "12")
