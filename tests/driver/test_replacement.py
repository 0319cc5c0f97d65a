"""Replacing a file in one step, and the progress bar."""

import signal

from driver.workspace import Workspace
from harness.processes import SMELT

REPLACE = """(import (scheme base) (scheme write) (scheme file) (scheme process-context)
                     (srfi 170) (smelt file) (smelt process))
    (display (call/cc (lambda (escape)
      (call-with-replacement-file "{name}"
        (lambda (port) (write-string "new" port) (flush-output-port port) {body})))))"""


class Replacement(Workspace):
    def setUp(self) -> None:
        super().setUp()
        self.file = self.write("data/file", "old")

    def assert_holds(self, text: str) -> None:
        files = {path.name: path.read_text() for path in self.file.parent.iterdir()}
        self.assertEqual(files, {"file": text})

    def test_keeps_links_and_permissions(self) -> None:
        self.file.chmod(0o640)
        (self.folder / "link").symlink_to("data/file")
        body = """(close-port port) (set-current-directory! "data")
                  (call-with-input-file "file" read-line)"""
        self.write("main.scm", REPLACE.format(name="link", body=body))
        for command in ["main.scm"], ["run", "main.scm"]:
            self.file.write_text("old")
            self.assert_prints(self.smelt(*command), "old")
            self.assert_holds("new")
            self.assertEqual(self.file.stat().st_mode & 0o777, 0o640)
            self.assertTrue((self.folder / "link").is_symlink())

    def test_makes_a_missing_file(self) -> None:
        self.file.unlink()
        self.assert_prints(self.smelt("-e", REPLACE.format(name="data/file", body="1")), "1")
        self.assert_holds("new")

    def test_any_other_ending_leaves_the_old_file_alone(self) -> None:
        kill = '(close-port port) (run-process (list "kill" (number->string (pid))))'
        for body, status in [("(escape 1)", 0), ("(car 1)", 70), ("(emergency-exit 3)", 3),
                             (kill, -signal.SIGTERM)]:
            outcome = self.command(SMELT, "-e", REPLACE.format(name="data/file", body=body))
            self.assertEqual(outcome.status, status)
            self.assert_holds("old")

    def test_a_guard_that_declines_passes_the_same_object_on(self) -> None:
        program = """(import (scheme base) (smelt file))
            (with-exception-handler
              (lambda (problem) (if (string? problem) (write-string problem) (raise problem)))
              (lambda ()
                (guard (problem ((number? problem) 1))
                  (call-with-replacement-file "data/file"
                    (lambda (port) (raise-continuable "first"))))))"""
        outcome = self.smelt("-e", program)
        self.assertEqual((outcome.stdout, outcome.status), ("first", 70))
        self.assertIn("an escape has discarded the new text", outcome.stderr)
        self.assert_holds("old")

    def test_refuses_what_is_no_file(self) -> None:
        for name, message in ("data", "not a regular file"), ("no/file", 'directory: "no/file"'):
            self.assert_fails(self.smelt("-e", REPLACE.format(name=name, body="1")), 70, message)


class ProgressBar(Workspace):
    def test_draws_only_when_asked_or_on_a_terminal(self) -> None:
        program = """(import (scheme base) (scheme write) (smelt progress))
            (define (work advance!) (advance!) (advance! 2) 'done)
            (display (call-with-progress 4 work))
            (call-with-progress 4 work 'label "a\\nb" 'show #t)
            (call-with-progress #f work 'show #t)"""
        outcome = self.smelt("-e", program)
        self.assertEqual(outcome.stdout, "done")
        self.assertRegex(outcome.stderr, r"\A\s\x1b\[\?7la b   0% \[ {20}\] 0/4 0:\d\d\x1b")
        self.assertRegex(outcome.stderr, r"a b  75% \[#{15} {5}\] 3/4 0:\d\d\x1b\[K\x1b\[\?7h\n")
        self.assertRegex(outcome.stderr, r"7l3 0:\d\d\x1b\[K\x1b\[\?7h\n\Z")
