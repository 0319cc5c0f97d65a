"""Programs against full disks, closed pipes and scarce descriptors, in both engines."""

import signal
from pathlib import Path

from driver.workspace import Workspace
from harness.processes import SMELT, Outcome

PROGRAM = """
(import (scheme base) (scheme file) (scheme process-context) (scheme read) (scheme write)
        (srfi 170) (smelt process))
(define (save) (write 'saved (open-output-file "saved")))
(define (open-on-the-way-down depth)
  (if (= depth 0) 0 (begin (save) (- depth (open-on-the-way-down (- depth 1))))))
(case (string->symbol (cadr (command-line)))
  ((short) (save) (display "short") (exit 0))
  ((endless) (save) (let loop () (display "endless\\n") (loop)))
  ((dropped-full) (write 'lost (open-output-file "/dev/full")) (open-on-the-way-down 100))
  ((loop) (do ((count 0 (+ count 1))) ((= count 1000)) (save)))
  ((directories)
   (do ((count 0 (+ count 1))) ((= count 1000))
     (open-directory "/")
     ((make-directory-files-generator "/")))
   (save))
  ((pipes) (do ((count 0 (+ count 1))) ((= count 50)) (start-process '("true") 'output 'pipe)))
  ((line) (write (read-line)))
  ((recursion) (open-on-the-way-down 1000))
  ((all-kept)
   (let ((kept '()))
     (guard (error ((file-error? error) (set! kept (length kept))))
       (let loop () (set! kept (cons (open-input-file "/dev/null") kept)) (loop)))
     (save)))
  ((filter)
   (guard (error ((file-error? error) (save) (exit 3)))
     (let loop () (unless (eof-object? (read-char)) (display "x") (loop)))))
  ((read) (let loop () (unless (eof-object? (read)) (loop)))))
"""


class Ports(Workspace):
    def check_engine(self, *program: str | Path) -> None:
        def shell(script: str) -> Outcome:
            (self.folder / "saved").unlink(missing_ok=True)
            return self.command("bash", "-o", "pipefail", "-c", script, "bash", *program)

        def assert_saved() -> None:
            self.assertEqual((self.folder / "saved").read_text(), "saved")

        for script, reason in {
            '"$@" short >/dev/full': "standard output: No space left on device",
            '"$@" endless >/dev/full': "standard output: No space left on device",
            '"$@" endless >&-': "standard output: Bad file descriptor",
            'ulimit -n 32; "$@" dropped-full': "/dev/full: No space left on device",
        }.items():
            with self.subTest(script):
                self.assert_fails(shell(script), 70, f"cannot write to {reason}")
                assert_saved()

        outcome = shell('"$@" endless | head -n 1')
        self.assertEqual(outcome, Outcome(128 + signal.SIGPIPE, "endless\n", ""))
        assert_saved()
        for name in ("loop", "recursion", "directories", "all-kept"):
            self.assert_prints(shell(f'ulimit -n 32; "$@" {name}'), "")
            assert_saved()
        inherited = " ".join(f"{number}</dev/null" for number in range(10, 45))
        for name in ("loop", "directories", "pipes"):
            self.assert_prints(shell(f'ulimit -n 64; "$@" {name} {inherited}'), "")
        self.assert_prints(shell('echo \ufeff12 | "$@" line'), '"12"')
        self.assertEqual(shell('echo a | "$@" filter >/dev/full'), Outcome(3, "", ""))
        assert_saved()

        # The parenthesis is many buffers before the end, where its fault shows.
        self.write("long", "\ufeff" + "a\r\n" * 50000 + "λ (" + "b\n" * 50000)
        self.write("short", "\ufeffλ (b\n")
        for script, place in {
            '"$@" read <long': "line 50001, column 3",
            '{ read -r; "$@" read; } <long': "line 50001, column 3",
            '"$@" read <short': "line 1, column 3",
            'cat short | "$@" read': "line 1, column 3",
            'cat long | "$@" read': "byte 150006",
        }.items():
            with self.subTest(script):
                self.assert_fails(shell(script), 70, f"never closed, at {place} of standard input")

    def test_interpreted(self) -> None:
        self.check_engine(SMELT, self.write("main.scm", PROGRAM))

    def test_compiled(self) -> None:
        self.write("main.scm", PROGRAM)
        self.assertEqual(self.smelt("build", "main.scm", "-o", "program").status, 0)
        self.check_engine("./program")
