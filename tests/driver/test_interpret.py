"""`smelt FILE`, `smelt -e EXPR` and a program on standard input."""

import os

from driver.workspace import IMPORTS, Workspace, library
from harness.processes import SMELT, Outcome

ECHO = "(write (command-line))"


class Interpret(Workspace):
    def check(self, outcome: Outcome, status: int, stdout: str, stderr: str = "") -> None:
        self.assertEqual((outcome.status, outcome.stdout, outcome.stderr), (status, stdout, stderr))

    def test_file_needs_no_c_compiler(self) -> None:
        self.check(self.smelt("main.scm", CC="/absent"), 0, "hello")

    def test_words_after_the_file_belong_to_the_program(self) -> None:
        self.write("echo.scm", IMPORTS + ECHO)
        self.check(self.smelt("echo.scm", "-e", "--help"), 0, '("echo.scm" "-e" "--help")')

    def test_executable_script(self) -> None:
        text = f"#!/usr/bin/env smelt\n{ECHO}"
        self.command("sh", "-c", "cat >script && chmod +x script", stdin=text)
        path = f"{SMELT.parent}:{os.environ['PATH']}"
        self.check(self.command("./script", "a b", PATH=path), 0, '("./script" "a b")')

    def test_expression(self) -> None:
        self.check(self.smelt("-e", ECHO, "a", "-b"), 0, '("-e" "a" "-b")')
        self.check(self.smelt("-e", "(write (read))", stdin="(1 2)"), 0, "(1 2)")
        self.check(self.smelt("-e", ""), 0, "")
        self.check(self.smelt("-e", "(exit 3)"), 3, "")

    def test_standard_input(self) -> None:
        self.check(self.smelt(stdin=ECHO), 0, '("-")')
        self.check(self.smelt("-", "a", stdin=ECHO), 0, '("-" "a")')

    def test_libraries_are_found_from_the_current_folder(self) -> None:
        self.write("near.sld", library("near", "here"))
        self.write("folder/far.sld", library("far", "there"))
        for name, answer in [("near", "here"), ("far", "there")]:
            program = f"(import (scheme write) ({name})) (display answer)"
            self.check(self.smelt("-I", "folder", "-e", program), 0, answer)

    def test_errors_have_their_place(self) -> None:
        message = ":2:2: error: car: argument 1 must be a pair, got 5\n"
        message += "    2 |  (car 5)\n      |  ^\n"
        program = "(display 1)\n (car 5)"
        self.check(self.smelt("-e", program), 70, "1", "<expression>" + message)
        self.check(self.smelt(stdin=program), 70, "1", "<stdin>" + message)

    def test_nothing_runs_after_an_error_in_the_source(self) -> None:
        outcome = self.smelt("-e", "(display 1) (let 1)")
        self.assertEqual((outcome.status, outcome.stdout), (1, ""))
        self.assertRegex(outcome.stderr, "^<expression>:1:13: malformed let")

    def test_missing_file(self) -> None:
        outcome = self.smelt("absent.scm")
        self.assertEqual(outcome.status, 1)
        self.assertIn("cannot read absent.scm", outcome.stderr)

    def test_options_of_other_commands(self) -> None:
        for words in [["--static", "main.scm"], ["run", "-e", "1"], ["-e", "1", "-e", "2"], ["-e"]]:
            outcome = self.smelt(*words)
            self.assertEqual((outcome.status, outcome.stdout), (2, ""))
            self.assertIn("the option '-", outcome.stderr)

    def test_loop_needs_no_moves_and_no_booleans(self) -> None:
        program = """(define (sum n) (do ((i n (- i 1)) (total 0 (+ total 7))) ((= i 0) total)))
                     (write (list sum sum))"""
        listing = self.smelt("--disassemble", "-e", program).stdout
        routine = listing.split("routine sum.")[1].split("routine")[0]
        loop = [line.split()[1] for line in routine.splitlines()[1:]]
        first = loop.index("smelt_subtract_RI")
        self.assertEqual(loop[first + 1:first + 3], ["smelt_add_RI", "poll"])
        self.assertRegex(loop[first + 3], "^(when|unless)_smelt_equal_numbers_RI$")

    def test_both_sides_of_the_limit_on_registers(self) -> None:
        def with_values(count: int) -> Outcome:
            fresh = "(cons 1 2) " * count
            return self.smelt(stdin=f"(display (length (vector->list\n(vector {fresh}))))")

        self.check(with_values(64000), 0, "64000")
        outcome = with_values(66000)
        self.assertEqual((outcome.status, outcome.stdout), (1, ""))
        self.assertRegex(outcome.stderr, r"^<stdin>:2:\d+: error: .*too many values")
