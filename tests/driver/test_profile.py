"""`smelt profile`, and what gdb and perf are told. No test depends on how long anything takes."""

import re

from driver.workspace import IMPORTS, Workspace
from harness.processes import SMELT

# It spins until it has used enough processor time for the clock to tick, however fast it is.
SAMPLED = """\
(import (scheme base) (scheme write) (scheme process-context) (smelt foreign))
(define clock (foreign-procedure "clock" () long))
(define (spin; a comment
         n)
  (do ((i 0 (+ i 1))
       (x 1 (modulo (* x 31) 1000003)))
      ((= i n) x)))
(define (churn n)
  (let loop ((i 0) (kept '()))
    (if (= i n)
        kept
        (loop (+ i 1) (make-list 100 i)))))
(define (|semi;colon| n)
  (+ 1 (spin n)))
(define kept (churn 100000))
(define large (make-vector 10000000 kept))
(let again ((sum 0))
  (if (< (clock) 500000)
      (again (+ sum (|semi;colon| 1000000)))
      (display (list (length (vector-ref large (min sum 5))) (cdr (command-line))))))
(exit 3)
"""

COUNTED = IMPORTS + """\
(define (classify n)
  (cond ((< n 10) 'small)
        ((even? n) (list n) (list n))
        (else
         'odd)))
(define (unused) (display "never"))
(do ((i 0 (+ i 1))) ((= i 1000))
  (classify i))
(begin (car (command-line))
       (cadr (command-line))
       (display "not reached"))
"""


class Profile(Workspace):
    def row(self, report: str, label: str) -> tuple[float, float]:
        """The percentage of the time and the megabytes."""
        line = next(line for line in report.splitlines() if line[32:].startswith(label))
        size = line[19:30]
        return float(line[:6].strip() or 0), float(size[:-2]) if size.endswith("MB") else 0

    def test_time_and_allocation(self) -> None:
        self.write("main.scm", SAMPLED)
        for compiler in ["cc", "clang"]:
            outcome = self.smelt("profile", "main.scm", "--counts", CC=compiler, SMELT_CFLAGS="")
            self.assertEqual((outcome.status, outcome.stderr), (3, ""))
            report = outcome.stdout
            self.assertTrue(report.startswith("(100 (--counts))\n"), report)
            self.assertGreater(self.row(report, "spin  main.scm:3")[0], 0, report)
            self.assertGreater(self.row(report, "main.scm:6  (x 1 (modulo")[0], 0, report)
            for label, megabytes in [
                ("loop in churn  main.scm:9", 152.6),
                ("main.scm:12  (loop", 152.6),
                ("main.scm:16  (define large", 76.3),
            ]:
                self.assertAlmostEqual(self.row(report, label)[1], megabytes, delta=4, msg=report)

    def test_what_the_runtime_allocates_for_a_call(self) -> None:
        """A list of arguments, a box for a flonum, the frames of a recursion, interpreted code."""
        deep = "(let down ((k 1000000)) (if (= k 0) 0 (max (down (- k 1)) k)))"
        interpreted = "(eval '(lambda (i) (make-vector 9 i)) (environment '(scheme base)))"
        for procedure, work, trips in (
            ("(if (null? (command-line)) - +)", "(step i i i i)", 1000000),
            ("(if (null? (command-line)) - (lambda all (length all)))", "(step i i)", 1000000),
            ("(vector-ref (vector-append (vector huge)) 0)", "(step i)", 2000000),
            ("#f", deep, 3),
            (interpreted, "(step i)", 500000),
        ):
            self.write(
                "main.scm",
                f"""(import (scheme base) (scheme eval) (scheme write) (scheme process-context))
                    (define (huge i) (* 1e100 (inexact i)))
                    (define step {procedure})
                    (define (once x) (write (vector x step)))
                    (once (do ((i 0 (+ i 1)) (x 0 {work})) ((= i {trips})
                            (equal? x (command-line)))))""",
            )
            report = self.smelt("profile", "main.scm").stdout
            rows = re.findall(r"([\d.]+) MB  (.*)", report)
            self.assertTrue(any(float(size) > 10 for size, _ in rows), report)
            self.assertEqual([name for _, name in rows if "once  " in name or ":4" in name], [])

    def test_time_in_the_arithmetic_of_bignums(self) -> None:
        self.write(
            "main.scm",
            """(import (scheme base) (scheme write) (smelt foreign))
               (define clock (foreign-procedure "clock" () long))
               (do ((x (expt 3 50000)
                       (quotient (* x x) x)))
                   ((> (clock) 400000) (write (odd? x))))""",
        )
        report = self.smelt("profile", "main.scm").stdout
        self.assertGreater(self.row(report, "main.scm:4")[0], 60, report)

    def test_folded_stacks(self) -> None:
        self.write("main.scm", SAMPLED)
        outcome = self.smelt("profile", "--folded", "main.scm", SMELT_CFLAGS="")
        self.assertEqual(outcome.stderr, "(100 ())")
        stacks = outcome.stdout.splitlines()
        self.assertEqual([line for line in stacks if not re.fullmatch(r".+ \d+", line)], [])
        self.assertRegex(outcome.stdout, "again main.scm:17;semi_colon main.scm:13;spin main.scm:3")

    def test_counts_are_exact_and_survive_an_error(self) -> None:
        self.write("main.scm", COUNTED)
        outcome = self.smelt("profile", "--counts", "main.scm")
        self.assertEqual(outcome.status, 70)
        rows = re.findall(r"(\d+)  main.scm:(\d+)", outcome.stdout)
        counts = [(int(count), int(line)) for count, line in rows]
        self.assertEqual(
            counts,
            [(1001, 8), (1000, 3), (1000, 9), (990, 4), (495, 6), (1, 10), (1, 11)],
        )

    def test_page(self) -> None:
        self.write("main.scm", COUNTED)
        self.assertEqual(self.smelt("profile", "--counts", "--html=out", "main.scm").status, 70)
        self.assertRegex((self.folder / "out").read_text(), r">990<.*even\?")
        top = (self.folder / "out").read_text().split('id="hottest"')[1].split("<main>")[0]
        self.assertEqual(re.findall(r'href="#f0-(\d+)"', top), "8 3 9 4 6 10 11".split())
        self.assertIn("main.scm:4</a>  ((even? n)", top)
        outcome = self.smelt("profile", "--html", "main.scm", "main.scm")
        self.assert_fails(outcome, 1, "would overwrite the input")

    def test_a_killed_program_still_has_a_report(self) -> None:
        self.write(
            "main.scm",
            """(import (scheme base) (smelt foreign))
               ((foreign-procedure "kill" (int int) int) ((foreign-procedure "getppid" () int)) 2)
               ((foreign-procedure "pause" () int))""",
        )
        outcome = self.smelt("profile", "--counts", "main.scm")
        self.assertEqual(outcome.status, 130)
        self.assertIn("1  main.scm:2", outcome.stdout)

    def test_an_ignored_sigchld_is_no_obstacle(self) -> None:
        outcome = self.command("env", "--ignore-signal=CHLD", SMELT, "profile", "main.scm")
        self.assertEqual((outcome.status, outcome.stderr), (0, ""))
        self.assertIn("of processor time", outcome.stdout)

    def test_a_report_that_cannot_be_written_is_an_error(self) -> None:
        self.write("main.scm", IMPORTS)
        outcome = self.command("sh", "-c", '"$0" profile --counts main.scm >&-', SMELT)
        self.assert_fails(outcome, 1, "cannot write standard output")

    def test_an_executable_has_scheme_names_and_lines(self) -> None:
        name = 'odd "name\\ */.scm'.replace("/", "")
        self.write(name, IMPORTS + """(define (count-up n)
            (if (= n 0) 0
                (+ 1 (count-up (- n 1)))))
            (display (count-up (length (command-line))))""")
        self.assert_prints(self.smelt("build", name, "-o", "out", SMELT_CFLAGS=""), "")
        symbols = self.command("nm", "out").stdout
        address = re.findall(r"(\w+) T count_up_f\w+$", symbols, re.MULTILINE)[0]
        self.assertIn(f"{name}:2", self.command("addr2line", "-ie", "out", address).stdout)
        self.assertNotIn(str(self.root).encode(), (self.folder / "out").read_bytes())
