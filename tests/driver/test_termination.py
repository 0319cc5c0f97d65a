"""Buffered output is saved however the process ends, in both engines."""

import fcntl
import os
import select
import signal
import subprocess
from pathlib import Path
from typing import Sequence

from driver.workspace import Workspace
from harness.processes import SECONDS_UNTIL_HUNG, SMELT, Outcome, finish, start

PROGRAM = """
(import (scheme base) (scheme file) (scheme process-context) (scheme write) (smelt foreign)
        (smelt process))
(define file (open-output-file "saved"))
(define (announce) (write-char #\\! (current-error-port)))
(write-string "file" file)
(write-char #\\o)
(case (string->symbol (cadr (command-line)))
  ((spin) (announce) (let loop () (loop)))
  ((wait) (announce) (read-u8))
  ((count)
   (do ((count 0 (+ count 1))) (#f)
     (when (= count 20000) (announce))
     (write (list count 'λ) file)))
  ((flood) (let loop () (write-char #\\x) (loop)))
  ((stalled)
   (let ((pipe (process-input (start-process '("sh" "-c" "read line <gate") 'input 'pipe
                                             'output 'null 'error 'null))))
     (write-string (make-string 100000 #\\x) pipe)
     (announce)
     (let loop () (loop))))
  ((exit) ((foreign-procedure "exit" (int) void) 3))
  ((exit-well) ((foreign-procedure "exit" (int) void) 0))
  ((fork)
   (if (zero? ((foreign-procedure "fork" () int)))
       ((foreign-procedure "exit" (int) void) 0)
       ((foreign-procedure "wait" (pointer) int) 0)))
  ((fail) (error "failed"))
  ((end) #t))
"""
SIGNALS = signal.SIGINT, signal.SIGTERM, signal.SIGHUP


class Termination(Workspace):
    program: Sequence[str | Path]

    def launch(self, case: str, disposition: str = "--default-signal") -> subprocess.Popen[bytes]:
        """Returns once the program has announced that it is ready."""
        process = start(["env", disposition, *self.program, case], self.folder, self.environment)
        self.addCleanup(process.kill)
        assert process.stderr
        self.assertEqual(os.read(process.stderr.fileno(), 1), b"!")
        return process

    def saved(self) -> str:
        return (self.folder / "saved").read_text()

    def check_signals(self) -> None:
        for number in SIGNALS:
            for case in "spin", "wait":
                process = self.launch(case)
                process.send_signal(number)
                process.wait(SECONDS_UNTIL_HUNG)
                self.assertEqual(finish(process), Outcome(-number, "o", ""))
                self.assertEqual(self.saved(), "file")

            process = self.launch("count")
            process.send_signal(number)
            process.send_signal(number)
            self.assertEqual(finish(process), Outcome(-number, "o", ""))
            text = self.saved()
            whole = "file" + "".join(f"({count} |λ|)" for count in range(text.count("(")))
            self.assertTrue(len(text) > 100000 and text == whole, text[-30:])

            process = self.launch("wait", "--ignore-signal=INT,TERM,HUP")
            process.send_signal(number)
            self.assertEqual(finish(process), Outcome(0, "o", ""))

    def check_readers_that_stop(self) -> None:
        # The program is within a write that can never finish.
        reading, writing = os.pipe()
        fcntl.fcntl(writing, fcntl.F_SETPIPE_SZ, 4096)
        with subprocess.Popen([*self.program, "flood"], cwd=self.folder, stdout=writing) as process:
            self.addCleanup(process.kill)
            select.select([reading], [], [])
            process.terminate()
            self.assertEqual(process.wait(SECONDS_UNTIL_HUNG), -signal.SIGTERM)
        os.close(reading)
        os.close(writing)
        self.assertEqual(self.saved(), "file")

        # It is the flush that cannot finish.
        os.mkfifo(self.folder / "gate")
        process = self.launch("stalled")
        process.terminate()
        outcome = finish(process)
        self.write("gate", "\n")
        self.assertEqual((outcome, self.saved()), (Outcome(-signal.SIGTERM, "o", ""), "file"))

    def check_exits(self) -> None:
        for case, status in ("exit", 3), ("fork", 0):
            outcome = self.command(*self.program, case)
            self.assertEqual((outcome, self.saved()), (Outcome(status, "o", ""), "file"))
        outcome = self.command("sh", "-c", '"$@" exit-well >/dev/full', "sh", *self.program)
        self.assert_fails(outcome, 70, "cannot write to standard output")

        reading, writing = os.pipe()
        os.close(reading)
        for case, status in ("end", -signal.SIGPIPE), ("exit", -signal.SIGPIPE), ("fail", 70):
            ended = subprocess.run(
                [*self.program, case], cwd=self.folder, stdout=writing, stderr=subprocess.PIPE
            )
            self.assertEqual((ended.returncode, bool(ended.stderr)), (status, status == 70))
            self.assertEqual(self.saved(), "file")
        os.close(writing)

    def check_engine(self, *program: str | Path) -> None:
        self.program = program
        self.check_signals()
        self.check_readers_that_stop()
        self.check_exits()

    def test_interpreted(self) -> None:
        self.check_engine(SMELT, self.write("main.scm", PROGRAM))

    def test_compiled(self) -> None:
        self.write("main.scm", PROGRAM)
        outcome = self.smelt("build", "main.scm", "-o", "program", SMELT_CFLAGS="-O2")
        self.assert_prints(outcome, "")
        self.check_engine("./program")
