"""The whole report of a run-time error, which is the same in both engines."""

import os
import pty
import subprocess
from pathlib import Path

from driver.workspace import Workspace, terminal_environment
from harness.processes import SMELT

PROGRAM = """\
(import (scheme base) (scheme process-context) (srfi 1) (srfi 69) (smelt foreign) (helper))
(define-record-type point (make-point x y) point? (x point-x) (y point-y))
(define (head x) (car x))
(define (sum items n)
  (if (= n 0)
      (+ 1 (head items))
      (+ 1 (sum items (- n 1)))))
(define (lookup table key) (hash-table-ref table key))
(define (total items) (apply + items))
(define (call-with-two f) (f 1 2))
(define (ping n) (if (= n 0) (error "bottom") (+ 1 (pong n))))
(define (pong n) (* 2 (ping (- n 1))))
(define (norm p) (+ (point-x p) (point-y p)))
(define (heads items) (map (lambda (x) (vector-ref x 0)) items))
(define (forever n) (+ 1 (forever n)))
(define (adder n) (lambda (x) (+ x n)))
(define (walk items) (let loop ((rest items)) (loop (cdr rest))))
(define (slow-then-bad items) (for-each (lambda (n) (make-list n)) items))
(define two (length (command-line)))
(define (bad? x) (if (> two 5) 0 x))
(define sort! (foreign-procedure "qsort" (bytevector size_t size_t pointer) void))
(define (compare a b) (head a))
(define actions (vector head norm 'none (lambda (a b) a)))
(define (dispatch n) (if (< n 0) (+ 1 (dispatch (- n))) ((vector-ref actions n) n n)))
(case (string->symbol (cadr (command-line)))
  ((deep) (sum two 100000))
  ((library) (lookup (make-hash-table) two))
  ((apply) (total (list 1 (bad? 'a))))
  ((arity) (call-with-two (if (> two 5) + cdr)))
  ((long) (ping 100))
  ((record) (norm (if (> two 5) (make-point 1 2) two)))
  ((declined) (guard (e ((string? e) 1))
                (sum two 0)))
  ((callback) (heads (list (vector 1) two)))
  ((runaway) (forever two))
  ((closure) (let ((add (adder (bad? 'n))))
               (add 1)))
  ((loop) (walk (iota two)))
  ((values) (error "huge" (iota 100000) (circular-list 1 2) (make-string 100000 #\\λ)))
  ((raise) (raise (bad? "\\x1b;[2J")))
  ((collected) (slow-then-bad (append (make-list 100 100000) two)))
  ((other-file) (halve (bad? "x")))
  ((c) (sort! (make-bytevector 2) 2 1 (foreign-callback compare (pointer pointer) int)))
  ((space) (dispatch (- two (length (cddr (command-line)))))))
"""

HELPER = """\
(define-library (helper) (export halve) (import (scheme base))
  (begin (define (halve n) (/ n 2))))
"""

# The first line, then the backtrace.
REPORTS = {
    "deep": """main.scm:3:18: error: car: argument 1 must be a pair, got 2
        main.scm:3:18 in head
        main.scm:6:12 in sum
        main.scm:7:12 in sum (100000 times)
        main.scm:26:11""",
    "library": """main.scm:8:28: error: hash-table-ref: argument 2 must be a key that is in the \
table, got 2
        main.scm:8:28 in lookup
        main.scm:27:14""",
    "apply": """main.scm:9:23: error: +: argument 2 must be a number, got a
        main.scm:9:23 in total
        main.scm:28:12""",
    "arity": """main.scm:10:27: error: cdr: expects 1 argument, got 2
        main.scm:10:27 in call-with-two
        main.scm:29:12""",
    "record": """main.scm:13:21: error: point-x: argument 1 must be a record of type point, got 2
        main.scm:13:21 in norm
        main.scm:31:13""",
    "declined": """main.scm:3:18: error: car: argument 1 must be a pair, got 2
        main.scm:3:18 in head
        main.scm:6:12 in sum
        main.scm:33:17 in lambda
        main.scm:32:15""",
    "callback": """main.scm:14:40: error: vector-ref: argument 1 must be a vector, got 2
        main.scm:14:40 in lambda in heads
        main.scm:14:23 in heads
        main.scm:34:15""",
    "closure": """main.scm:16:31: error: +: argument 2 must be a number, got n
        main.scm:16:31 in lambda in adder
        main.scm:37:16""",
    "loop": """main.scm:17:53: error: cdr: argument 1 must be a pair, got ()
        main.scm:17:53 in loop in walk
        main.scm:17:22 in walk
        main.scm:38:11""",
    "raise": 'main.scm:40:12: error: uncaught exception: "\\x1b;[2J"',
    "collected": """main.scm:18:31: error: for-each: argument 2 must be a proper list, got 2
        main.scm:18:31 in slow-then-bad
        main.scm:41:16""",
    "other-file": """helper.sld:2:28: error: /: argument 1 must be a number, got "x"
        helper.sld:2:28 in halve
        main.scm:42:17""",
    "space": """main.scm:24:57: error: attempt to call something that is not a procedure: none
        main.scm:24:57 in dispatch
        main.scm:44:12""",
}


class RunTimeErrors(Workspace):
    def check(self, *command: str | Path) -> None:
        def report(case: str, *more: str) -> list[str]:
            outcome = self.command(*command, case, *more, SMELT_HEAP_MAX="128M")
            self.assertEqual((outcome.status, outcome.stdout), (70, ""))
            return outcome.stderr.splitlines()

        for case, expected in REPORTS.items():
            message, *trace = expected.splitlines()
            file, line, column = message.split(":")[:3]
            text = (PROGRAM if file == "main.scm" else HELPER).splitlines()[int(line) - 1]
            excerpt = [f"{line:>5} | {text}", f"{'':5} | {'^':>{column}}"]
            calls = ["  at " + call.strip() for call in trace]
            self.assertEqual(report(case), [message, *excerpt, *calls], case)

        lines = report("long")
        self.assertEqual(len(lines), 32)
        self.assertEqual(lines[23], "  ... 174 more calls")
        self.assertEqual(lines[-2:], ["  at main.scm:11:52 in ping", "  at main.scm:30:11"])

        lines = report("runaway")
        self.assertRegex(lines[0], "^main.scm:15:26: error: out of memory .the bound is 128 MB")
        self.assertEqual(lines[-1], "  ... and earlier calls")

        self.assertRegex(
            report("values")[0],
            r'^main.scm:39:13: error: huge \(0 1 [ \d]{290,300}\.\.\. '
            r'#0=\(1 2 \. #0#\) "λ{149}\.\.\.$',
        )
        lines = report("c")
        self.assertEqual(lines[3], "  at main.scm:3:18 in head")
        self.assertEqual(lines[-1], "  at main.scm:43:8")

    def setUp(self) -> None:
        super().setUp()
        self.maxDiff = None
        self.write("main.scm", PROGRAM)
        self.write("helper.sld", HELPER)

    def test_interpreted(self) -> None:
        self.check(SMELT, "main.scm")

    def test_built_stripped_and_without_the_source(self) -> None:
        self.assertEqual(self.smelt("build", "main.scm", SMELT_CFLAGS="-s").status, 0)
        (self.folder / "main.scm").unlink()
        (self.folder / "helper.sld").unlink()
        self.check("./main")

    def test_colour_only_on_a_terminal(self) -> None:
        for settings in terminal_environment(), terminal_environment(NO_COLOR="1"):
            terminal, far_end = pty.openpty()
            subprocess.run(
                [SMELT, "main.scm", "raise"],
                cwd=self.folder,
                env=settings,
                stderr=far_end,
                check=False,
            )
            self.assertEqual(b"\x1b[" in os.read(terminal, 4096), "NO_COLOR" not in settings)
            os.close(terminal)
            os.close(far_end)
