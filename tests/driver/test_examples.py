"""The programs in examples/ and bench/."""

import re

from driver.workspace import Workspace
from harness.processes import ROOT


class Examples(Workspace):
    def test_hello(self) -> None:
        hello = f"{ROOT}/examples/hello.scm"
        self.assert_prints(self.smelt("run", hello), "Hello, world!\n")
        self.assert_prints(self.smelt("run", hello, "Ada", "Zoë"), "Hello, Ada!\nHello, Zoë!\n")

    def test_primes(self) -> None:
        lines = ["There are 78498 primes below a million.\n"]
        exponents = [2, 3, 5, 7, 13, 17, 19, 31, 61, 89, 107, 127]
        lines += [f"2^{p} - 1 = {2**p - 1} is prime.\n" for p in exponents]
        self.assert_prints(self.smelt("run", f"{ROOT}/examples/primes.scm"), "".join(lines))

    def test_shapes(self) -> None:
        outcome = self.smelt("run", f"{ROOT}/examples/shapes/main.scm")
        self.assert_prints(outcome, "The triangle's area is 15/2\n")

    def test_log_analyser_reports_bad_lines_and_counts_the_rest(self) -> None:
        line = '192.0.2.1 - - [{}/Feb/2024:10:00:00 +0000] "GET =1+1 HTTP/1.1" 404 5\r\n'
        self.write("log", "\ufeff" + line.format(29) + "\r\ntorn\r\n" + line.format(30))
        outcome = self.smelt("run", f"{ROOT}/examples/log-analyser.scm", "--prefix", "=1+", "log")
        self.assertEqual(outcome.stdout.splitlines()[1:], ["2024-02-29,\"'=1+1\",1,1,5"])
        self.assertEqual(re.findall(r"log:(\d+): error", outcome.stderr), ["3", "4"])
        self.assertEqual(outcome.status, 1)

    def test_log_analyser_shows_only_the_defaults_that_can_be_seen(self) -> None:
        outcome = self.smelt(f"{ROOT}/examples/log-analyser.scm", "--help")
        self.assertEqual(re.findall(r"default: (.*)\)", outcome.stdout), ["csv", "UTC"])

    def test_benchmarks_pass_the_verifier(self) -> None:
        sources = [*ROOT.glob("bench/*.scm"), *ROOT.glob("bench/library/*.scm")]
        self.assertTrue(sources)
        for source in sources:
            outcome = self.smelt("build", "--verify", "--emit-c", str(source), "-o", "program.c")
            self.assert_prints(outcome, "")

    def test_tokenizer_allocates_nothing_as_it_scans(self) -> None:
        source = f"{ROOT}/bench/tokenizer.scm"
        allocated = []
        for rounds in "1", "5":
            outcome = self.smelt("run", source, rounds, SMELT_STATS="1", SMELT_CFLAGS="")
            self.assertIn(f"(line {rounds}0000 {rounds}0000)", outcome.stdout)
            allocated += re.findall(r"allocated-bytes: (\d+)", outcome.stderr)
        self.assertLess(int(allocated[1]) - int(allocated[0]), 1000)
