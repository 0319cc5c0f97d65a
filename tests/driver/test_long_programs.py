"""Procedures and constants too long for the C compiler to take whole."""

import re

from driver.workspace import IMPORTS, Workspace
from harness.processes import SMELT

INPUT = "(define input (string->number (cadr (command-line))))\n"


class LongPrograms(Workspace):
    def build(self, source: str) -> str:
        """Returns the IR."""
        self.write("main.scm", IMPORTS + INPUT + source)
        outcome = self.smelt("build", "--verify", "--dump-ir", "main.scm", "-o", "main")
        self.assertEqual((outcome.status, outcome.stderr), (0, ""))
        return outcome.stdout

    def assert_agrees(self, *inputs: int) -> None:
        for argument in map(str, inputs):
            self.assertEqual(
                self.command("./main", argument), self.command(SMELT, "main.scm", argument)
            )

    def pieces(self, ir: str, name: str) -> int:
        return len(re.findall(rf"^\(function {name}\.", ir, re.MULTILINE))

    def choose(self, clauses: int) -> str:
        tests = "\n".join(f"((eqv? (car x) {i}.5) (cons {i} (cdr x)))" for i in range(clauses))
        return f"""(define (choose x) (vector (cond {tests} (else (car (cdr x))))))
                   (for-each (lambda (f) (write (f (cons (+ input 0.5) 'rest))))
                             (vector->list (vector-append (vector choose))))"""

    def test_a_long_cond_is_cut(self) -> None:
        self.assertGreater(self.pieces(self.build(self.choose(700)), "choose"), 4)
        self.assert_agrees(0, 350, 699, 700)

    def test_a_shorter_one_is_not(self) -> None:
        self.assertEqual(self.pieces(self.build(self.choose(200)), "choose"), 1)

    def test_tail_calls_from_a_long_case_stay_tail_calls(self) -> None:
        arms = " ".join(f"(({i}) (next (cons {i} (cdr x)) (+ n 1)))" for i in range(700))
        ir = self.build(f"""
            (define next #f)
            (define (step x n)
              (if (= n 3000000) x (case (modulo n 701) {arms} (else (next x (+ n 1))))))
            (set! next (vector-ref (vector-append (vector step)) 0))
            (write (next (list 0) input))""")
        self.assertGreater(self.pieces(ir, "step"), 4)
        self.assert_prints(self.command("./main", "0", SMELT_HEAP_MAX="16M"), "(420)")

    def test_a_long_table_of_calls(self) -> None:
        calls = "".join(f",(f {i})" for i in range(260))
        self.build(f"""
            (define again #f)
            (define (mark i) (if (= i input) (call/cc (lambda (k) (set! again k) i)) i))
            (define f (vector-ref (vector-append (vector mark -)) 0))
            (define tables '())
            (let ((table (vector 'a {calls.replace(",", "")} `(b {calls} . ,input))))
              (set! tables (cons table tables))
              (if (null? (cdr tables)) (again 'again)))
            (write tables)""")
        numbers = " ".join(map(str, range(260)))
        first = f"#(a {numbers} (b {numbers} . 258))"
        second = first.replace("258 259 .", "again 259 .")
        self.assert_prints(self.command("./main", "258"), f"({second} {first})")
        self.assert_agrees(3, 258)

    def test_a_large_constant(self) -> None:
        items = " ".join(f's{i} "{i}λ" {i}.5 #({i} #\\a) {i}e300 {10**30 + i}' for i in range(2000))
        source = f"""(define data '#0=({items} . #0#))
                     (write (map (lambda (f) (f (list-tail data input)))
                                 (list car cadr (lambda (x) 1))))"""
        for compiler in self.environment["CC"], "clang":
            self.environment["CC"] = compiler
            self.build(source)
            self.assert_agrees(0, 2, 11998, 12000)
        emitted = self.smelt("build", "--emit-c", "main.scm", "-o", "/dev/stdout").stdout
        self.assertIn(".quad", emitted)
