"""Warnings of calls that are certain to fail."""

import random
import re

from driver.test_errors import headings
from driver.workspace import Workspace
from harness.processes import ROOT

PRELUDE = """(import (scheme base) (scheme write) (scheme read) (srfi 1) (smelt match))
(define-record-type point (make-point x) point? (x point-x))
(define-record-type cell (make-cell x) cell? (x cell-x))
(define (head list) (car list))
(define three (make-vector 3 0))
(define (main unknown)
"""

WARNINGS = {
    "(head 1 2)": "head: expects 1 argument, got 2",
    "(cons 1)": "cons: expects 2 arguments, got 1",
    "((lambda (a . b) a))": "anonymous procedure: expects at least 1 argument, got 0",
    "(make-vector)": "make-vector: no clause takes 0 arguments",
    "(make-point)": "make-point: expects 1 argument, got 0",
    "(5 3)": "attempt to call something that is not a procedure: 5",
    "((+ unknown 1))": "attempt to call something that is not a procedure: a number",
    "(car '())": "car: argument 1 must be a pair, got ()",
    '(+ unknown "a")': '+: argument 2 must be a number, got "a"',
    "(* unknown 2 'a)": "*: argument 3 must be a number, got a",
    "(+ 1 (newline))": "+: argument 2 must be a number, got an unspecified value",
    "(string-length (length unknown))": "string-length: argument 1 must be a string, "
    "got an exact integer",
    "(string-append unknown #\\a)": "string-append: argument 2 must be a string, got #\\a",
    "(length three)": "length: argument 1 must be a list, got a vector",
    "(fold + 0 5)": "fold: argument 3 must be a proper list, got 5",
    "(point-x (make-cell 1))": "point-x: argument 1 must be a record of type point, "
    "got a record of type cell",
    "(vector-ref three 3)": "vector-ref: argument 2 must be an index in range, got 3; "
    "the length is 3",
    "(string-ref unknown -1)": "string-ref: argument 2 must be an index in range, got -1",
    '(substring "abc" 1 4)': "substring: the range must lie between 0 and 3, got 1 4",
    "(modulo unknown 0)": "modulo: division by zero",
}

INNOCENT = [
    "(vector-ref three 2)",
    "(/ unknown 0.0)",
    "(car (if unknown 5 '(1)))",
    "(if #f (car 5))",
    "(let ((x 5)) (set! x unknown) (car x))",
    "(let ((f car)) (set! f cons) (f 1 2))",
    "(let ((car (lambda (a b) a))) (car 1 2))",
    "(let ((x #f)) (when x (car x)))",
    "(let* ((x 5) (ok? (lambda () (unknown x))) (ok (ok?))) (if ok (car x)))",
    "(let ((x 5) (ok #f)) (set! ok (pair? x)) (if ok (car x)))",
    "(let ((find (lambda (key) #f))) (when (find unknown) (car (find unknown))))",
    "(match 5 ((a . b) a) (#(a) a) (_ 0))",
    "(let-syntax ((size (syntax-rules () ((_ x) (if (unknown x) (length x) 0))))) (size 5))",
    "(let ((f (lambda (x) (if (pair? x) (car x) x)))) (f 5))",
    "(let ((f (lambda (x) (unknown) (car x)))) (f 5))",
    "(let ((f (lambda (x) (unless (pair? x) (error \"no\")) (car x)))) (f 5))",
    "(let ((f (lambda (x) (when unknown (car x))))) (f 5))",
    "(let ((x '(1))) (set-cdr! x x) (cadr x))",
    "(let loop ((x 5)) (if unknown (loop '(1)) (car x)))",
    "(letrec ((a (lambda () (b))) (b (lambda () (a)))) (car (a)))",
    "(error \"on purpose\")",
]

LIBRARIES = ["scheme/base", "scheme/char", "scheme/inexact", "scheme/cxr"]
LIBRARIES += [f"srfi/{number}" for number in (1, 4, 13, 14, 69, 132, 133, 143, 144, 151, 158)]
KEYWORDS = """... => _ and begin case cond cond-expand define define-record-type define-syntax
    define-values do else guard if include include-ci lambda let let* let*-values let-syntax
    let-values letrec letrec* letrec-syntax or parameterize quasiquote quote set! syntax-error
    syntax-rules unless unquote unquote-splicing when let-string-start+end""".split()
OPERANDS = """0 1 3 -1 256 1.5 1/2 #t #f #\\a 'a "" "abc"
    '() '(1) '(1 2) '#() '#(1 2) #u8(1) car +"""
COMPUTED = ["(list 1)", "(vector)", "(make-string 2)", "(lambda () 1)", "(lambda (a b) a)"]


def exports_of(library: str) -> list[str]:
    text = re.sub(r";.*", "", (ROOT / "lib" / f"{library}.sld").read_text())
    text = re.sub(r"\(rename \S+\s+([^\s()]+)\)", r"\1", text)
    return [name for names in re.findall(r"\(export\s([^()]*)\)", text) for name in names.split()]


class Warnings(Workspace):
    def warnings(self, *calls: str) -> list[str]:
        self.write("main.scm", PRELUDE + "\n".join(calls) + ")")
        outcome = self.smelt("check", "main.scm")
        self.assertEqual((outcome.status, outcome.stdout), (0, ""), outcome.stderr)
        return headings(outcome)

    def test_each_kind(self) -> None:
        for call, message in WARNINGS.items():
            self.assertEqual(self.warnings(call), [f"7:1: warning: this call will fail: {message}"])

    def test_calls_that_may_succeed(self) -> None:
        for call in INNOCENT:
            self.assertEqual(self.warnings(call), [], call)

    def test_a_failure_inside_the_procedure(self) -> None:
        self.assertEqual(
            self.warnings("(head 5)", "(map (lambda (a b) a) (list unknown))"),
            [
                "7:1: warning: this call of head will fail: car: argument 1 must be a pair, got 5",
                "4:21: note: it fails here",
                "8:1: warning: this call of map will fail: anonymous procedure: "
                "expects 2 arguments, got 1",
            ],
        )

    def test_one_mistake_gets_one_warning(self) -> None:
        self.assertEqual(
            self.warnings("(define (f) (if (car 5) 1 2))", "(string-length (f))", "(f)"),
            ["7:17: warning: this call will fail: car: argument 1 must be a pair, got 5"],
        )

    def test_mistakes_that_other_systems_let_pass(self) -> None:
        for form, message in [
            ("(case unknown (else 1) ((1) 2))", "7:15: warning: the else clause of case is not"),
            ("(let-syntax ((m (syntax-rules () ((_) 1 2)))) 3)", "7:34: warning: this rule has"),
        ]:
            (warning,) = self.warnings(form)
            self.assertIn(message, warning)
        self.write("main.scm", "(import (scheme base) (rename (scheme write) (write when)))")
        self.assertEqual(
            headings(self.smelt("check", "main.scm")),
            ["1:23: warning: when is imported twice, with different meanings; this one holds"],
        )

    def test_only_check_and_build_warn(self) -> None:
        self.write("main.scm", '(define (f) (car 5))\n(display "hello")')
        built = self.smelt("build", "main.scm")
        self.assertEqual(built, self.smelt("check", "main.scm"))
        self.assertEqual(
            (built.status, built.stderr),
            (
                0,
                "main.scm:1:13: warning: this call will fail: "
                "car: argument 1 must be a pair, got 5\n"
                "    1 | (define (f) (car 5))\n"
                "      |             ^\n",
            ),
        )
        self.assert_prints(self.command("./main"), "hello")
        self.assert_prints(self.smelt("main.scm"), "hello")
        self.assert_prints(self.smelt("run", "main.scm"), "hello")

    def test_a_variable_that_an_exported_macro_assigns(self) -> None:
        self.write(
            "a.sld",
            "(define-library (a) (import (scheme base)) (export start! get) (begin (define x 0)\n"
            "(define (get) (car x)) (define-syntax start! (syntax-rules () ((_) (set! x '(1)))))))",
        )
        self.assert_prints(self.smelt("check", "a.sld"), "")

    def test_every_random_call_that_is_warned_of_fails(self) -> None:
        generator = random.Random(1)
        operands = re.findall(r"'?(?:#u8|#)?\(.*?\)|\S+", OPERANDS) + COMPUTED
        for library in LIBRARIES:
            names = exports_of(library)
            imports = f"(import (scheme base) (prefix ({library.replace('/', ' ')}) t:))\n"
            calls = [
                f"(t:{name} {' '.join(generator.choices(operands, k=count))})"
                for name in names
                for count in (0, 1, 1, 1, 2, 2, 2, 3, 3, 4)
                if name not in KEYWORDS
            ]
            self.write("main.scm", imports + "\n".join(calls))
            outcome = self.smelt("check", "main.scm")
            self.assertEqual(outcome.status, 0, outcome.stderr[-2000:])
            lines = re.findall(r"^main\.scm:(\d+):1: warning", outcome.stderr, re.MULTILINE)
            self.assertGreater(len(lines), len(calls) / 4, library)
            tries = [
                f'(guard (e (#t 0)) {calls[int(line) - 2]} (write-string "{line} "))'
                for line in lines
            ]
            self.write("tries.scm", imports + "\n".join(tries))
            outcome = self.smelt("tries.scm")
            self.assertEqual([calls[int(line) - 2] for line in outcome.stdout.split()], [])
            self.assertEqual(outcome.status, 0, outcome.stderr)
