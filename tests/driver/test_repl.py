"""The REPL, through a real terminal."""

import os
import pty
import select
import signal
import subprocess
import termios

from driver.workspace import Workspace, library
from harness.processes import SMELT

PATIENCE_SECONDS = 120
CONTROL_C, CONTROL_D, UP, TAB = "\x03", "\x04", "\x1b[A", "\t"


class Repl(Workspace):
    def start(self, script: str = 'exec "$0"', greeting: str = "\r> ") -> None:
        self.terminal, far_end = pty.openpty()
        self.addCleanup(os.close, self.terminal)
        # With --ctty the terminal controls the process, so Ctrl-C becomes a signal.
        self.process = subprocess.Popen(
            ["setsid", "--ctty", "sh", "-c", script, SMELT],
            stdin=far_end,
            stdout=far_end,
            stderr=far_end,
            cwd=self.folder,
            env={**os.environ, "HOME": str(self.root), "TERM": "vt100", "NO_COLOR": "1"},
        )
        os.close(far_end)
        self.addCleanup(self.process.wait)
        self.addCleanup(self.process.kill)
        self.unread = b""
        self.await_text(greeting)

    def await_text(self, text: str) -> None:
        while text.encode() not in self.unread:
            ready = select.select([self.terminal], [], [], PATIENCE_SECONDS)[0]
            self.assertTrue(ready, f"expected {text!r}, got {self.unread!r}")
            self.unread += os.read(self.terminal, 4096)
        self.unread = self.unread[self.unread.index(text.encode()) + len(text.encode()):]

    def press(self, keys: str, response: str) -> None:
        os.write(self.terminal, keys.encode())
        self.await_text(response)

    def enter(self, line: str, response: str = "") -> None:
        self.press(line + "\n", response)
        self.await_text("\r> ")

    def test_definitions_imports_and_errors(self) -> None:
        self.write("own.sld", library("own", "imported"))
        self.start()
        self.enter("(define (f) (g)) (define (g) 1)")
        self.press("(define (g)\n", "\r  ")
        self.enter('(string-upcase "λ"))')
        self.enter("(values (f) (+ 1 2))", '"Λ"\r\n3\r\n')
        self.enter("(car 0)", "error: car: argument 1 must be a pair, got 0")
        self.enter("(let)", "<repl>:1:1: error: malformed let")
        self.enter("answer", "error: unbound name: answer")
        self.enter("vector-lenght", "unbound name: vector-lenght; did you mean vector-length?")
        self.enter("(xcons 1 2)", "unbound name: xcons; import it from (srfi 1)")
        self.enter("(letrec ((a b) (b 1)) a)", "variable used before its definition: b")
        self.enter("(import (own) (srfi 1)) (cons answer (iota 2))", '("imported" 0 1)')
        self.press("(exit 3)\n", "")
        self.assertEqual(self.process.wait(PATIENCE_SECONDS), 3)

    def test_the_editor_has_the_terminal_when_the_prompt_shows(self) -> None:
        self.start()
        for _ in range(50):
            self.assertFalse(termios.tcgetattr(self.terminal)[3] & termios.ICANON)
            self.press(CONTROL_C, "\r> ")

    def test_interrupts(self) -> None:
        self.start()
        self.enter("(define (announce) (write (* 6 7)) (flush-output-port))")
        for endless in ["(guard (e (#t 1)) (let loop () (loop)))", "(read-char)"]:
            self.press(f"(begin (announce) {endless})\n", "42")
            self.press(CONTROL_C, "error: interrupted")
            self.await_text("\r> ")
        self.press("(unfinished\n", "\r  ")
        self.press("mo", "mo")
        self.press(CONTROL_C, "\r> ")
        self.enter("(announce)", "42")

    def test_completion_and_history(self) -> None:
        self.start()
        self.enter("(define (my-square-root x) (sqrt x))")
        self.press(f"(my-sq{TAB}", "uare-root")
        self.enter(" (* 3 27))", "\n9\r\n")
        self.press(f"(string-c{TAB}", "string-copy!")
        self.press(CONTROL_C, "\r> ")
        self.enter("(* 11 11)", "121")
        self.enter(UP, "121")
        self.press(CONTROL_D, "")
        self.assertEqual(self.process.wait(PATIENCE_SECONDS), 0)
        self.start()
        self.enter(UP, "121")

    def test_a_pasted_tab_is_text(self) -> None:
        self.start()
        self.enter(f'(list 1{TAB}2 "my{TAB}")', '(1 2 "my\\t")')

    def test_history_keeps_what_another_repl_has_saved(self) -> None:
        self.start()
        self.enter("1")
        history = self.root / ".smelt_history"
        self.assertEqual(history.stat().st_mode & 0o777, 0o600)
        history.write_text(history.read_text() + "other\n")
        for line in ["2", "2", "3"]:
            self.enter(line)
        self.assertEqual(history.read_text().splitlines()[1:], ["1", "other", "2", "3"])
        history.write_text(history.read_text() + "".join(f"{n}\n" for n in range(2000)))
        self.start()
        self.assertEqual(history.read_text().split()[1:], [str(n) for n in range(1000, 2000)])

    def test_our_keys_outlast_the_choice_of_an_editor(self) -> None:
        self.write("../.editrc", "bind -v\n")
        self.start()
        self.press(f"(string-le{TAB}", "ngth")
        self.press(CONTROL_C, "\r> ")
        self.enter("(* 6 7)", "42")

    def test_being_terminated_spares_the_script_and_the_terminal(self) -> None:
        repl = """sh -c 'echo $$ >pid; exec "$0"' "$0\""""
        self.start(f'before=$(stty -g); {repl}; test $? = 143 && test "$(stty -g)" = "$before"')
        os.kill(int((self.folder / "pid").read_text()), signal.SIGTERM)
        self.assertEqual(self.process.wait(PATIENCE_SECONDS), 0)

    def test_redirected_output_leaves_the_terminal_as_it_was(self) -> None:
        for redirection in [">log", ">log 2>&1"]:
            script = f'before=$(stty -g); "$0" {redirection}; test "$(stty -g)" = "$before"'
            self.start(script, "")
            self.press("(* 6 7) (exit)\n", "")
            self.assertEqual(self.process.wait(PATIENCE_SECONDS), 0)
            self.assertRegex((self.folder / "log").read_text(), r"^Smelt .*\n42\n$")
