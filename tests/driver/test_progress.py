"""The line of progress on a terminal. A step is slow since it waits until the test has seen it."""

import fcntl
import os
import pty
import re
import select
import signal
import struct
import subprocess
import termios

from driver.workspace import IMPORTS, Workspace, terminal_environment
from harness.processes import ROOT, SECONDS_UNTIL_HUNG, SMELT, finish, start

ERASE = "\r\x1b[K"
WAITING_MACRO = """(import (scheme base) (scheme file) (smelt syntax))
(define-syntax wait (lambda (form) (call-with-input-file "gate" read-char) #f))
(wait)
"""


class Progress(Workspace):
    def setUp(self) -> None:
        super().setUp()
        # Held open at both ends, so that only reading it waits.
        os.mkfifo(self.folder / "gate")
        self.gate = os.open(self.folder / "gate", os.O_RDWR)
        self.addCleanup(os.close, self.gate)

    def launch(self, *words: str, columns: int = 80, **environment: str) -> None:
        self.terminal, other_end = pty.openpty()
        self.addCleanup(os.close, self.terminal)
        fcntl.ioctl(other_end, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))
        self.process = subprocess.Popen(
            [SMELT, *words],
            cwd=self.folder,
            env=terminal_environment(**{**self.environment, **environment}),
            stdin=subprocess.DEVNULL,
            stdout=other_end,
            stderr=other_end,
        )
        self.addCleanup(self.process.wait)
        self.addCleanup(self.process.terminate)
        os.close(other_end)
        self.output = ""

    def read_more(self) -> bool:
        ready = select.select([self.terminal], [], [], SECONDS_UNTIL_HUNG)[0]
        self.assertTrue(ready, self.output)
        try:
            self.output += os.read(self.terminal, 4096).decode("latin-1")
        except OSError:  # the other end has been closed
            return False
        return True

    def await_progress(self, text: str) -> None:
        while f"{ERASE}smelt: {text}" not in self.output:
            self.assertTrue(self.read_more(), self.output)

    def final_screen(self, status: int) -> str:
        while self.read_more():
            pass
        self.assertEqual(self.process.wait(), status, self.output)
        return "\n".join(line.split(ERASE)[-1] for line in self.output.split("\r\n"))

    def open_gate(self) -> None:
        os.write(self.gate, b"\n")

    def test_it_is_gone_before_the_program_runs(self) -> None:
        self.set_compiler(before_linking="read line <gate")
        self.launch("run", "main.scm")
        self.await_progress("linking (")
        self.open_gate()
        self.assertEqual(self.final_screen(0), "hello")
        self.assertNotIn("(0 s)", self.output)

    def test_explain(self) -> None:
        # Each unit that passes the gate opens it for the next.
        script = 'case "$*" in */hot*.c*) read line <gate; echo >gate;; esac; exec cc "$@"'
        compiler = f"sh {self.write('slow', script)}"
        self.launch("explain", str(ROOT / "bench/loop-nest.scm"), CC=compiler)
        self.await_progress("compiling C")
        self.open_gate()
        self.assertRegex(self.final_screen(0), r"\A(/.*loop-nest.scm:\d+:\d+: .*\n)+\Z")

    def test_the_c_compilers_messages_are_whole(self) -> None:
        self.set_compiler("printf 'half ' >&2; read line <gate; echo more >&2; exit 1")
        self.launch("build", "main.scm")
        self.await_progress("linking")
        self.open_gate()
        self.assertRegex(self.final_screen(1), r"\Ahalf more\nsmelt: the C compiler .*\n\Z")

    def test_a_compile_error_is_whole(self) -> None:
        self.write("main.scm", WAITING_MACRO + "(if)")
        self.open_gate()
        message = self.smelt("build", "main.scm").stderr
        self.launch("build", "main.scm")
        self.await_progress("expanding")
        self.open_gate()
        screen = self.final_screen(1)
        self.assertEqual(re.sub("\x1b\\[[0-9;]*m", "", screen), message)
        self.assertNotEqual(screen, message, "it has lost its colour")

    def test_an_interrupt_erases_it(self) -> None:
        self.set_compiler(before_linking="read line <gate")
        for source, step in (IMPORTS, "linking"), (WAITING_MACRO, "expanding"):
            self.write("main.scm", source)
            self.launch("build", "main.scm")
            self.await_progress(step)
            self.process.terminate()
            self.assertEqual(self.final_screen(-signal.SIGTERM), "")

    def test_it_fits_a_narrow_terminal(self) -> None:
        self.set_compiler(before_linking="read line <gate")
        self.launch("build", "main.scm", columns=12)
        self.await_progress("link")
        self.open_gate()
        self.assertEqual(self.final_screen(0), "")
        self.assertEqual(max(map(len, self.output.split(ERASE))), 11)

    def test_none_without_a_terminal(self) -> None:
        # The first build waits for as long as a later one takes to show its progress.
        self.set_compiler(before_linking="echo waiting >&2; read line <gate")
        quiet = start([SMELT, "build", "main.scm", "-o", "quiet"], self.folder, self.environment)
        assert quiet.stderr
        self.assertEqual(os.read(quiet.stderr.fileno(), 100), b"waiting\n")
        self.launch("build", "main.scm")
        self.await_progress("linking")
        self.open_gate()
        self.open_gate()
        self.assertEqual(self.final_screen(0), "waiting\n")
        self.assert_prints(finish(quiet), "")
