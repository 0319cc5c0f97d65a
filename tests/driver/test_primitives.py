"""Seeded properties of primitives as the two engines run them."""

import json
import math
import operator
import random
import re
from typing import Callable, Iterator

from driver.workspace import Workspace
from harness.processes import BUILD, ROOT, SMELT

# The calls come on standard input, so that the optimizer knows nothing of their arguments.
CALLER = """
(import (scheme base) (scheme read) (scheme write) (only (srfi 116) ilist)
        (only (srfi 124) make-ephemeron) {imports})
(define (datum text) (lambda () (read (open-input-string text))))
(define samples (vector {samples}))
(define rows (vector {rows}))
(define (outcome row arguments)
  (guard (error ((error-object? error)
                 (cons (error-object-message error) (error-object-irritants error))))
    (let ((result (apply row arguments))) (cons result arguments))))
(let loop ((call (read)))
  (unless (eof-object? call)
    (let ((port (open-output-string))
          (arguments (map (lambda (sample) ((vector-ref samples sample))) (cdr call))))
      (write (outcome (vector-ref rows (car call)) arguments) port)
      (let ((text (get-output-string port)))
        (display (substring text 0 (min 200 (string-length text))))
        (display "\\n")))
    (loop (read))))
"""


def public_names() -> dict[str, str]:
    """For each name that programs can import, a library that has it."""
    libraries: dict[str, str] = {}
    for path in sorted([*ROOT.glob("lib/scheme/*.sld"), *ROOT.glob("lib/srfi/*.sld")]):
        for exports in re.findall(r"\(export\s((?:[^()]|\([^()]*\))*)\)", path.read_text()):
            for name in re.sub(r";.*|\(rename\s+\S+|\)", " ", exports).split():
                libraries.setdefault(name, f"({path.parent.name} {path.stem})")
    return libraries


def quotient(left: int, right: int) -> int:
    return abs(left) // abs(right) * (1 if (left < 0) == (right < 0) else -1)


# Each takes any two integers.
OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "(+ {} {})": operator.add,
    "(- {} {})": operator.sub,
    "(* {} {})": operator.mul,
    "(quotient {} (odd {}))": lambda left, right: quotient(left, right | 1),
    "(remainder {} (odd {}))": lambda left, right: left - (right | 1) * quotient(left, right | 1),
    "(floor-quotient {} (odd {}))": lambda left, right: left // (right | 1),
    "(modulo {} (odd {}))": lambda left, right: left % (right | 1),
    "(- (abs {}) (- {}))": lambda left, right: abs(left) + right,
    "(min {} {})": min,
    "(max {} {})": max,
    "(gcd {} {})": math.gcd,
    "(bitwise-and {} {})": operator.and_,
    "(bitwise-xor {} (bitwise-not {}))": lambda left, right: left ^ ~right,
    "(arithmetic-shift {} (modulo {} 70))": lambda left, right: left << right % 70,
    "(arithmetic-shift {} (- (modulo {} 70)))": lambda left, right: left >> right % 70,
    "(if (< {} {}) 1 -1)": lambda left, right: 1 if left < right else -1,
}

ARITHMETIC = """
(import (scheme base) (scheme read) (scheme write) (srfi 151))
(define-syntax odd (syntax-rules () ((_ number) (bitwise-ior number 1))))
(define formulas (list {formulas}))
(let loop ((a (read)))
  (unless (eof-object? a)
    (let ((b (read))) (for-each (lambda (formula) (write (formula a b)) (newline)) formulas))
    (loop (read))))
"""

Formula = tuple[str, Callable[[int, int], int]]


def near_an_edge(generator: random.Random) -> int:
    power = 1 << generator.choice([0, 0, 1, 30, 31, 59, 60, 60, 60, 61, 63, 64])
    return generator.choice([1, -1]) * power + generator.choice([-2, -1, 0, 0, 1])


def operand(generator: random.Random) -> Formula:
    """Of which the optimizer knows the value, the range, or nothing."""
    edge = near_an_edge(generator)
    leaves: list[Formula] = [
        ("a", lambda a, b: a),
        ("b", lambda a, b: b),
        (str(edge), lambda a, b: edge),
        (f"(+ {edge} (modulo a 4))", lambda a, b: edge + a % 4),
        (f"(modulo b {edge | 1})", lambda a, b: b % (edge | 1)),
    ]
    return generator.choice(leaves)


def combine(template: str, left: Formula, right: Formula) -> Formula:
    function = OPERATIONS[template]
    return template.format(left[0], right[0]), lambda a, b: function(left[1](a, b), right[1](a, b))


def formulas(generator: random.Random) -> Iterator[Formula]:
    for template in OPERATIONS:
        yield combine(template, ("a", lambda a, b: a), ("b", lambda a, b: b))
        for _ in range(4):
            inner = combine(template, operand(generator), operand(generator))
            yield combine(generator.choice(list(OPERATIONS)), inner, operand(generator))
    # A counter, and a sum, that cross the boundary on their way.
    loop = "(do ((i a (+ i 1)) (sum b (+ sum i))) ((= i (+ a 4)) sum))"
    yield loop, lambda a, b: b + sum(range(a, a + 4))


class Primitives(Workspace):
    def run_both(self, source: str, stdin: str, c_flags: str) -> list[list[str]]:
        """The lines that the interpreter prints, and those that the executable does."""
        self.write("main.scm", source)
        self.assert_prints(self.smelt("build", "main.scm", "-o", "main", SMELT_CFLAGS=c_flags), "")
        outputs = []
        commands = {"interpreted": [str(SMELT), "../main.scm"], "compiled": ["../main"]}
        for engine, command in commands.items():
            (self.folder / engine).mkdir()  # some primitives make files
            words = ["env", "--chdir", engine, *command]
            outcome = self.command(*words, stdin=stdin, SMELT_HEAP_MAX="64M")
            self.assertEqual((engine, outcome.status, outcome.stderr), (engine, 0, ""))
            outputs.append(outcome.stdout.split("\n")[:-1])
        return outputs

    def assert_same(self, subjects: list[str], expected: list[str], actual: list[str]) -> None:
        rows = zip(subjects, expected, actual, strict=True)
        differences = [" | ".join(row) for row in rows if row[1] != row[2]]
        self.assertFalse(differences[:1], "\n".join(["", *differences[:30]]))

    def test_engines_agree_on_wrong_types_and_edge_values(self) -> None:
        table = self.command(BUILD / "tests/unit/primitives_test", "--list").stdout
        generator = random.Random(1)
        samples: list[str] = []
        rows: list[str] = []
        calls, subjects, imports = [], [], []
        libraries = public_names()
        for kind, _, text in (line.partition(" ") for line in table.splitlines()):
            if kind != "row":
                quoted = json.dumps(text, ensure_ascii=False)
                samples.append(f"(datum {quoted})" if kind == "datum" else f"(lambda () {text})")
                continue
            # A private primitive is reached through the procedure that wraps it, if one does.
            name, *columns = text.removeprefix("%").split()
            if name not in libraries:
                continue
            imports.append(f"(only {libraries[name]} {name})")
            passing = [column.split(",") for column in columns]
            parameters = " ".join("abcdef"[: len(passing)])
            # Every sample in every position, beside others that pass.
            for position in range(len(passing)):
                for sample in range(len(samples)):
                    chosen = [generator.choice(choices) for choices in passing]
                    chosen[position] = str(sample)
                    calls.append(f"({len(rows)} {' '.join(chosen)})")
                    subjects.append(" ".join([name, *(samples[int(index)] for index in chosen)]))
            rows.append(f"(lambda ({parameters}) ({name} {parameters}))")
        self.assertGreater(len(rows), 300)
        source = CALLER.format(
            imports=" ".join(imports), samples="\n".join(samples), rows="\n".join(rows)
        )
        self.assert_same(subjects, *self.run_both(source, "".join(calls), "-O0"))

    def test_arithmetic_around_the_fixnum_boundary(self) -> None:
        generator = random.Random(1)
        chosen = list(formulas(generator))
        pairs = [(near_an_edge(generator), near_an_edge(generator)) for _ in range(600)]
        pairs.append((-(2**60), -1))
        source = ARITHMETIC.format(formulas="\n".join(f"(lambda (a b) {f})" for f, _ in chosen))
        subjects = [f"{text} with a = {a}, b = {b}" for a, b in pairs for text, _ in chosen]
        expected = [str(function(a, b)) for a, b in pairs for _, function in chosen]
        for actual in self.run_both(source, "".join(f"{a} {b}\n" for a, b in pairs), "-O2"):
            self.assert_same(subjects, expected, actual)
