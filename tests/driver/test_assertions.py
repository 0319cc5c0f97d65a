"""`assert-optimized`: what makes a build fail, what does not, and that the code stays the same."""

import re

from driver.workspace import Workspace
from harness.processes import Outcome

IMPORTS = """(import (scheme base) (scheme write) (scheme read) (scheme process-context) (srfi 1)
        (scheme inexact) (srfi 4) (smelt foreign) (smelt optimize))
(define n (length (command-line)))
"""
# Too large to inline, and it allocates only in the place that is left open.
LARGE = "(define (large x) " + "(write-u8 (modulo x 7)) " * 70 + "%s)\n"


class Asserting(Workspace):
    """In the expected words, {TEXT} stands for the place of TEXT."""

    OUTPUT = ["--emit-c", "-o", "out.c"]

    def build(self, body: str, **environment: str) -> Outcome:
        self.source = IMPORTS + body
        self.write("main.scm", self.source)
        return self.smelt("build", "--verify", *self.OUTPUT, "main.scm", **environment)

    def with_places(self, words: str) -> str:
        def place(match: re.Match[str]) -> str:
            before = self.source[: self.source.index(match[1])].split("\n")
            return f"{len(before)}:{len(before[-1]) + 1}"

        return re.sub("{(.*?)}", place, words)

    def assert_holds(self, body: str, **environment: str) -> None:
        self.assert_prints(self.build(body, **environment), "")

    def assert_breaks(self, body: str, words: str, **environment: str) -> None:
        outcome = self.build(body, **environment)
        self.assert_fails(outcome, 1, self.with_places(words))
        self.assertEqual(outcome.stderr.count("does not hold"), 1, outcome.stderr)


class Allocation(Asserting):
    SUM = "(assert-optimized (no-allocation no-calls) (fold + 0 (map square (iota n))))"

    def test_a_fused_pipeline(self) -> None:
        self.assert_holds(f"(write {self.SUM})")

    def test_a_list_that_is_needed(self) -> None:
        self.assert_breaks(
            "(write (assert-optimized (no-allocation) (map square (iota n))))",
            "main.scm:{(assert-o}: assert-optimized: `no-allocation` does not hold: "
            "`map` at {(map} makes a pair\n",
        )

    def test_code_beside_the_expression(self) -> None:
        self.assert_holds(
            """(do ((i 0 (+ i 1))) ((= i n))
                 (write (list i (assert-optimized (no-allocation) (* i i)) (vector i))))"""
        )

    def test_a_guard_that_is_set_up_without_any_error(self) -> None:
        program = """(define last #f)
                     (do ((i 0 (+ i 1))) ((= i n))
                       (write (assert-optimized (no-allocation)
                                (guard (e (#t 0)) (if (odd? i) %s 0)))))
                     (write last)"""
        self.assert_holds(program % "(raise 'odd)")
        self.assert_breaks(program % "(set! last (+ i 1))", "`guard` at {(guard}")

    def test_callees(self) -> None:
        call = "(assert-optimized (no-allocation) (large i))"
        for uses in (
            f"(do ((i 0 (+ i 1))) ((= i n)) (write {call}))",  # merged into its one caller
            f"(define (f i) {call}) (write (list (f n) (f (read)) f))",  # by a tail call
            f"(define (f i) {call}) (write (list (f n) (large 1) (large n)))",  # still called
        ):
            self.assert_holds(LARGE % "x" + uses)
            self.assert_breaks(LARGE % "(vector x)" + uses, "{(vector x} makes a vector")

    def test_a_recursion_that_has_become_a_loop(self) -> None:
        self.assert_breaks(
            """(define (f i)
                 (write (vector i))
                 (when (< i n) (assert-optimized (no-allocation) (f (+ i 1)))))
               (f 0)""",
            "`vector` at {(vector i}",
        )

    def test_every_copy(self) -> None:
        twice = """(define (twice f x) (assert-optimized (no-allocation) (f (f x))))
                   (write (twice square n))"""
        self.assert_holds(twice + "(write (list 1 (twice - n)))")
        self.assert_breaks(
            twice + "(write (twice (lambda (x) (cons x x)) n))",
            "does not hold where it is inlined at {(twice (lambda}: `cons` at {(cons x}",
        )

    def test_a_library_is_blamed_on_the_call_in_the_expression(self) -> None:
        self.assert_breaks(
            """(write (list (lset-xor eq? (read) (read)) (lset-xor eq? (read) (read))))
               (write (assert-optimized (no-allocation) (lset-xor eq? (command-line) (read))))""",
            "`command-line` at {(command-line) (read)}",
        )
        self.assert_breaks(
            """(define a (read)) (write (list (list-tabulate n -) (take a 2) (take a n)))
               (write (assert-optimized (no-allocation) (take a 3)))""",
            "`take` at {(take a 3)}",
        )

    def test_a_procedure_written_in_it(self) -> None:
        body = "(define f (assert-optimized (no-allocation) (lambda (x) %s))) ((read) f)"
        self.assert_holds(body % "(car x)")
        self.assert_breaks(body % "(list x)", "`list` at {(list x)} makes a pair")

    def test_an_unknown_callee(self) -> None:
        self.assert_breaks(
            "(define (f g) (assert-optimized (no-allocation) (g 1))) ((read) f)",
            "`g` at {(g 1)} calls a procedure that is not known",
        )

    def test_errors_do_not_count(self) -> None:
        self.assert_holds(
            """(define (complain x) (error "too large:" (list x (make-string 3))))
               (define (f x)
                 (assert-optimized (no-allocation no-calls)
                   (cond ((> x 9) (complain (vector x))) ((< x 0) (raise (list x))) (else x))))
               ((read) (f (read)) (f n) complain)"""
        )

    def test_a_later_error_or_an_exit_is_no_excuse(self) -> None:
        made = "(write (vector n))"
        for body in (
            f'(let () (assert-optimized (no-allocation) {made}) (error "the end"))',
            f"(assert-optimized (no-allocation) (begin {made} (emergency-exit 0)))",
        ):
            self.assert_breaks(body, "`vector` at {(vector n}")

    def test_numbers(self) -> None:
        loop = """(write (assert-optimized (no-allocation)
                           (do ((i 1 (+ i 1)) (x %s)) ((> i n) x))))"""
        self.assert_holds(loop % "1 (* x i)")
        self.assert_holds(loop % "0 (+ x (/ 1.5 i))")
        self.assert_breaks(loop % "0 (max x (/ n i))", "`/` at {(/ n i)} divides exact numbers")
        self.assert_breaks(loop % "+i (* x x)", "`*` at {(* x x)} makes a complex number")

    def test_flonums_that_are_stored_bare(self) -> None:
        self.assert_holds(
            """(define-record-type body (make-body x) #f (x x set-x!))
               (define bodies (vector (make-body 0) (make-body 1.5)))
               (define v (make-vector n 0))
               (do ((i 0 (+ i 1))) ((= i n) (write (list v bodies)))
                 (let ((b (vector-ref bodies i)))
                   (assert-optimized (no-allocation)
                     (begin (set-x! b (sqrt (- (x b) 0.5)))
                            (vector-set! v i (+ (vector-ref v 0) 1.5))))))"""
        )

    def test_what_the_runtime_makes_for_itself(self) -> None:
        self.assert_breaks(
            "(let ((s (read))) (write (assert-optimized (no-allocation) (string->symbol s))))",
            "`string->symbol` at {(string->s} may allocate",
        )

    def test_a_loop_that_starts_in_its_generic_copy(self) -> None:
        self.assert_breaks(
            """(assert-optimized (no-allocation)
                 (do ((i 0 (+ i 1)) (sum 0 (+ sum 0.5))) ((= i n) (write (vector sum)))))""",
            "`vector` at {(vector sum}",
        )

    def test_nested_assertions(self) -> None:
        inner = "(assert-optimized (no-calls) (vector n))"
        self.assert_breaks(
            f"(write (assert-optimized (no-allocation) {inner}))",
            "main.scm:{(assert-optimized (no-a}: assert-optimized: `no-allocation`",
        )

    def test_deleted_code(self) -> None:
        self.assert_holds("(define (unused) (assert-optimized (no-allocation) (list n)))")


class Calls(Asserting):
    def test_recursion(self) -> None:
        depth = "(define (depth x) (if (pair? x) %s 0))"
        use = "(write (assert-optimized (no-calls) (depth (read))))"
        self.assert_holds(depth % "(depth (car x))" + use)
        self.assert_breaks(depth % "(+ 1 (depth (car x)))" + use, "`depth`, which is recursive")

    def test_a_large_callee(self) -> None:
        self.assert_breaks(
            LARGE % "x" + "(write (list (large 1) (assert-optimized (no-calls) (large n))))",
            "`large` at {(large n)} calls `large`, which is too large to inline",
        )

    def test_c(self) -> None:
        self.assert_breaks(
            """(define c-abs (foreign-procedure "abs" (int) int))
               (write (assert-optimized (no-calls) (c-abs n)))""",
            "calls a function of C",
        )


class Vectors(Asserting):
    OUTPUT = ["-o", "out"]
    SCALE = """(define (scale! v)
                 (assert-optimized (vectorized no-calls no-allocation)
                   (do ((i 0 (+ i 1))) ((= i (f64vector-length v)))
                     (f64vector-set! v i %s))))
               (define v (make-f64vector (* n 100) 1.5))
               (do ((round 0 (+ round 1))) ((= round n)) (scale! v) (write v))"""
    DOUBLE = "(* 2.0 (f64vector-ref v i))"

    def setUp(self) -> None:
        super().setUp()
        self.environment["SMELT_CFLAGS"] = ""

    def test_the_c_compiler_has_the_last_word(self) -> None:
        for compiler in "gcc", "clang":
            self.assert_holds(self.SCALE % self.DOUBLE, CC=compiler)
        self.assert_breaks(
            self.SCALE % self.DOUBLE,
            "the loop at {(do ((i} qualifies, but the C compiler declined it",
            SMELT_CFLAGS="-fno-tree-vectorize",
        )

    def test_c_that_is_written_out_needs_no_compiler(self) -> None:
        self.write("main.scm", IMPORTS + self.SCALE % self.DOUBLE)
        self.assert_prints(self.smelt("build", "--emit-c", "main.scm", CC="absent"), "")

    def test_an_obstacle(self) -> None:
        self.assert_breaks(
            self.SCALE % f"(begin (newline) {self.DOUBLE})",
            "in the loop at {(do ((i}, `newline` at {(newline)} has an effect",
        )

    def test_every_loop(self) -> None:
        self.assert_breaks(
            """(define v (make-f64vector (* n 100)))
               (assert-optimized (vectorized)
                 (begin (do ((i 0 (+ i 1))) ((= i (f64vector-length v))) (f64vector-set! v i 1.5))
                        (do ((rest (read) (cdr rest))) ((null? rest)) (write v))))""",
            "the loop at {(do ((rest} does not step through a vector",
        )

    def test_no_loop(self) -> None:
        self.assert_breaks(
            "(do ((i 0 (+ i 1))) ((= i n)) (assert-optimized (vectorized) (write i)))",
            "there is no loop in the expression",
        )


class Commands(Asserting):
    BROKEN = "(write (assert-optimized (no-allocation) (list n)))"

    def test_which_commands_fail(self) -> None:
        self.build(self.BROKEN)
        for command in "build", "run":
            self.assert_fails(self.smelt(command, "main.scm"), 1, "note: this stands in the way")
        self.assertEqual(self.link_count(), 0)
        self.assert_prints(self.smelt("main.scm"), "(1)")
        self.assert_prints(self.smelt("check", "main.scm"), "")
        self.assertIn("missed: assert-optimized: `no-a", self.smelt("explain", "main.scm").stdout)
        for option in "--folded", "--counts":
            self.assertEqual(self.smelt("profile", option, "main.scm").status, 0)

    def test_bad_forms(self) -> None:
        for form, words in (
            ("(assert-optimized (fast) 1)", "{fast)}: assert-optimized: unknown property fast"),
            ("(assert-optimized no-calls 1)", "{no-calls}: malformed assert-optimized"),
            ("(assert-optimized () 1)", "{() 1}: malformed assert-optimized"),
            ("(assert-optimized (no-calls 77) 1)", "{77}: "),
            ("(assert-optimized (no-calls))", "{(assert-o}: malformed assert-optimized"),
            ("(assert-optimized (no-calls) 1 2)", ": malformed assert-optimized"),
        ):
            self.assert_fails(self.build(form), 1, self.with_places(words))
            self.assert_fails(self.smelt("main.scm"), 1, self.with_places(words))

    def test_the_code_is_the_same(self) -> None:
        body = """(define (even i) (if (= i 0) #t (odd (- i 1))))
                  (define (odd i) (if (= i 0) #f ASSERT (even (- i 1)) END))
                  (define twice ASSERT (lambda (f x) (f (f x))) END)
                  (define (sum) ASSERT (fold + 0 (map square (iota n))) END)
                  (write (list (even n) (odd (read)) (twice - n) (sum)))"""
        texts = []
        for opening, end in ("(assert-optimized (no-allocation)", ")"), ("", ""):
            text = body.replace("ASSERT", opening.ljust(40)).replace("END", end.ljust(1))
            self.assert_holds(text)
            texts.append((self.folder / "out.c").read_text().split("__asm__")[0])
        self.assertEqual(*texts)
