"""Both sides of the memory bound, in both engines, under caps on memory and processor time."""

from pathlib import Path
from unittest import skipIf

from driver.workspace import IS_EMULATED, Workspace
from harness.processes import SMELT, Outcome

PROGRAM = Path(__file__).with_name("runaways.scm")
BOUND_KILOBYTES = 64 * 1024
# For code, the C library, and the pages that are kept between collections.
ALLOWANCE_KILOBYTES = 16 * 1024
CAPS = 'ulimit -t 60 && ulimit -v 2000000 && exec "$@"'

FITTING = ["seven-eighths", "large-vector", "dropped-symbols"]
TOO_LARGE = """
    fifteen-sixteenths recursion winding pairs vectors large-vectors doubled-list doubled-string
    squares symbols identities table ports string-port endless-line
    make-vector make-string make-bytevector make-list expt shift exponent
""".split()
# What each case of garbage_holds_room.scm gives.
BESIDE_GARBAGE = {
    "reverse": "1703936", "vector": "5242880", "list": "2097152", "variadic": "67108864",
    "vectors": "6291456", "improper": '"reverse: argument 1 must be a list, got"',
    "arithmetic": "100", "product": "25", "characters": "20971520", "ports": "12",
    "identities": "2621440", "long-text": "50",
}
# The same for large_steps.scm.
LARGE_STEPS = {
    "values": "1999999000000", "continuation": "1999999000000", "moved-vectors": "4000000000000",
    "strings": "2000000", "abbreviations": "quote", "labels": "3000000",
    "too-deep": '"out of memory"',
}


class Memory(Workspace):
    def capped(self, *words: str | Path, bound: str = f"{BOUND_KILOBYTES}K") -> Outcome:
        return self.command("sh", "-c", CAPS, "sh", *words, SMELT_HEAP_MAX=bound)

    def assert_ends_out_of_memory(self, outcome: Outcome) -> None:
        self.assertEqual((outcome.status, outcome.stdout), (70, "started\n"))
        self.assertIn("error: out of memory", outcome.stderr)

    def check_engine(self, *program: str | Path) -> None:
        for name in FITTING + TOO_LARGE:
            with self.subTest(name):
                outcome = self.capped(*program, "caught", name)
                *lines, peak = outcome.stdout.splitlines()
                result = "fits" if name in FITTING else "out of memory"
                self.assertEqual((lines, outcome.stderr), (["started", result, "100000"], ""))
                if not IS_EMULATED:  # the emulator's memory would count too
                    self.assertLess(int(peak), BOUND_KILOBYTES + ALLOWANCE_KILOBYTES)
        for name in ["recursion", "pairs", "make-vector", "expt"]:
            with self.subTest(f"uncaught {name}"):
                self.assert_ends_out_of_memory(self.capped(*program, "uncaught", name))
        self.assert_ends_out_of_memory(self.capped(*program, "caught", "stubborn"))
        # The default bound follows the cap on address space.
        self.assert_ends_out_of_memory(self.capped(*program, "uncaught", "recursion", bound=""))

    def test_interpreted(self) -> None:
        self.check_engine(SMELT, PROGRAM)

    def test_compiled(self) -> None:
        self.assertEqual(self.smelt("build", str(PROGRAM), "-o", "runaways").status, 0)
        self.check_engine("./runaways")

    def engines(self, source: Path) -> list[list[str | Path]]:
        self.assertEqual(self.smelt("build", str(source), "-o", "built").status, 0)
        return [[SMELT, source], ["./built"]]

    def test_garbage_never_causes_the_error(self) -> None:
        for program in self.engines(PROGRAM.with_name("garbage_holds_room.scm")):
            for name, expected in BESIDE_GARBAGE.items():
                with self.subTest(name, program=program):
                    outcome = self.command(*program, name, SMELT_HEAP_MAX=f"{BOUND_KILOBYTES}K")
                    self.assertEqual(outcome.stderr, "")
                    result, peak = outcome.stdout.splitlines()
                    self.assertEqual(result, expected)
                    if not IS_EMULATED:
                        self.assertLess(int(peak), BOUND_KILOBYTES + ALLOWANCE_KILOBYTES)

    @skipIf(IS_EMULATED, "the emulator's memory would count too")
    def test_dropped_data_is_given_back(self) -> None:
        for program in self.engines(PROGRAM.with_name("dropped_data.scm")):
            for kind in ["pairs", "vectors", "symbols", "arguments", "table"]:
                with self.subTest(kind, program=program):
                    before, after = map(int, self.command(*program, kind).stdout.split())
                    self.assertGreater(before, 100 * 1024)
                    self.assertLess(after, 30 * 1024)

    @skipIf(IS_EMULATED, "the emulator's addresses would count too")
    def test_most_of_a_limit_can_be_used(self) -> None:
        source = self.write("main.scm", """(import (scheme base) (scheme process-context))
            (define megabytes (string->number (cadr (command-line))))
            (define (keep make) (write-string (if (null? (make)) "none " "kept ")))
            (define kept #f)
            (keep (lambda () (set! kept (make-list (* megabytes 65536) 0)) kept))
            (set! kept #f)
            (keep (lambda () (set! kept (make-bytevector (* megabytes 1048576) 1)) kept))
            (write-string (number->string (bytevector-length kept)))""")
        for program in self.engines(source):
            def limited(option: str, megabytes: int, wanted: int, bound: str = "") -> Outcome:
                return self.command("sh", "-c", f'ulimit {option} {megabytes * 1024} && exec "$@"',
                                    "sh", *program, str(wanted), SMELT_HEAP_MAX=bound)

            with self.subTest(program=program):
                self.assert_prints(limited("-v", 64, 0), "none kept 0")
                self.assert_prints(limited("-v", 500, 300), "kept kept 314572800")
                self.assert_prints(limited("-d", 500, 300), "kept kept 314572800")
                self.assertRegex(limited("-v", 200, 300, "1G").stderr,
                                 r"out of memory .the bound is 1\d\d MB, what ulimit -v leaves")
                self.assertIn("the bound is 100 MB, from SMELT_HEAP_MAX; set that higher",
                              limited("-v", 500, 300, "100M").stderr)

    @skipIf(IS_EMULATED, "the emulator's addresses would count too")
    def test_large_steps_under_a_limit_on_addresses(self) -> None:
        for program in self.engines(PROGRAM.with_name("large_steps.scm")):
            for name, expected in LARGE_STEPS.items():
                with self.subTest(name, program=program):
                    outcome = self.command("sh", "-c", 'ulimit -v 262144 && exec "$@"',
                                           "sh", *program, name)
                    self.assert_prints(outcome, expected)

    def test_the_default_bound_is_named(self) -> None:
        self.write("main.scm", "(make-vector (expt 10 15))")
        self.assertRegex(self.smelt("main.scm", SMELT_HEAP_MAX="").stderr,
                         r"the bound is \d+ MB, three quarters of the .*SMELT_HEAP_MAX")

    def test_the_default_limit_on_depth(self) -> None:
        self.write("main.scm", """(import (scheme base) (scheme write))
            (define (depth n) (if (= n 0) 0 (+ 1 (depth (- n 1)))))
            (write (guard (e (#t (error-object-message e))) (depth 70000000)))
            (write (depth 10000000))""")
        # On a small machine the bound on all memory comes first.
        self.assertRegex(
            self.smelt("main.scm", SMELT_HEAP_MAX="").stdout, '^"out of memory.*"10000000$'
        )
        self.assert_prints(self.smelt("main.scm", SMELT_HEAP_MAX="4G"), "7000000010000000")
