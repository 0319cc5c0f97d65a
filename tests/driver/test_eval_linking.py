"""What a program that calls `eval` takes along of the compiler."""

from driver.workspace import Workspace
from harness.processes import SMELT

PROGRAM = """(import (scheme base) (scheme eval) (scheme write))
    (display (eval '(let loop ((n 3)) (if (= n 0) 'done (loop (- n 1))))
                   (environment '(scheme base))))"""


class Linking(Workspace):
    def test_the_passes_that_only_the_compiler_runs_are_left_out(self) -> None:
        self.write("main.scm", PROGRAM)
        self.assert_prints(self.smelt("build", "main.scm"), "")
        self.assert_prints(self.command("./main"), "done")
        # Each of these is a message in the code of one such pass.
        for message in b"comes after too many other nests", b"has no vector instruction":
            self.assertIn(message, SMELT.read_bytes())
            self.assertNotIn(message, (self.folder / "main").read_bytes())
