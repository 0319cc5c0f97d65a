"""The code for a pipeline grows in proportion to its stages."""

import re

from driver.workspace import IMPORTS, Workspace

CLOSURES = """
(define (left x) (lambda (on-left on-right) (on-left x)))
(define (right x) (lambda (on-left on-right) (on-right x)))
(define (either choice on-left on-right) (choice on-left on-right))
"""

RECORDS = """
(define-record-type l (left x) left? (x left-x))
(define-record-type r (right x) right? (x right-x))
(define (either choice on-left on-right)
  (if (left? choice) (on-left (left-x choice)) (on-right (right-x choice))))
"""

PIPELINE = """
(define (range to)
  (lambda (seed step) (do ((i 0 (+ i 1)) (sum seed (step sum i))) ((= i to) sum))))
(define (mapping f xs) (lambda (seed step) (xs seed (lambda (sum x) (step sum (f x))))))
(define (stage k xs)
  (mapping (lambda (choice)
             (either choice
                     (lambda (x) (if (odd? x) (left (+ x k)) (right (quotient x 2))))
                     (lambda (x) (if (< x k) (right (* x 3)) (left (- x k))))))
           xs))
(define source (mapping left (range (string->number (cadr (command-line))))))
(define (total xs)
  (xs 0 (lambda (sum choice) (either choice (lambda (x) (+ sum x)) (lambda (x) (- sum x))))))
"""


def expected_total(stages: int, count: int) -> int:
    total = 0
    for x in range(count):
        is_left = True
        for k in range(1, stages + 1):
            if is_left:
                is_left, x = (True, x + k) if x % 2 else (False, x // 2)
            else:
                is_left, x = (False, x * 3) if x < k else (True, x - k)
        total += x if is_left else -x
    return total


class GrowthTest(Workspace):
    def emitted_lines(self, choices: str, stages: int) -> int:
        pipeline = "source"
        for k in range(1, stages + 1):
            pipeline = f"(stage {k} {pipeline})"
        self.write("main.scm", f"{IMPORTS}{choices}{PIPELINE}(display (total {pipeline}))")
        self.assertEqual(self.smelt("build", "main.scm", "--emit-c", "-o", "main.c").status, 0)
        return len((self.folder / "main.c").read_text().splitlines())

    def check(self, choices: str) -> None:
        short, middle, long = (self.emitted_lines(choices, stages) for stages in (8, 16, 32))
        self.assertLess(long - middle, 2.5 * (middle - short))
        self.assertEqual(self.smelt("build", "main.scm", "--verify").status, 0)
        allocated = []
        for count in (1000, 20000):
            outcome = self.command("./main", str(count), SMELT_STATS="1")
            self.assertEqual(outcome.stdout, str(expected_total(32, count)))
            allocated.append(re.findall(r"allocated-bytes: (\d+)", outcome.stderr)[0])
        self.assertEqual(allocated[0], allocated[1])

    def test_choices_as_closures(self) -> None:
        self.check(CLOSURES)

    def test_choices_as_records(self) -> None:
        self.check(RECORDS)
