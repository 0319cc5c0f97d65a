"""Both sides of each limit of docs/limits.md, under caps that only a runaway would meet."""

import os

from driver.workspace import IMPORTS, Workspace
from harness.processes import SMELT, Outcome

NESTING_MAX, INCLUDE_DEPTH_MAX, SOURCE_BYTES_MAX = 10_000, 64, 256 << 20
CAPS = 'ulimit -t 60 && ulimit -v 4000000 && exec "$0" "$@"'
ENGINES = [["main.scm"], ["build", "--emit-c", "-o", "main.c", "main.scm"]]

TOO_DEEP = "nested more than 10000 levels deep"
TOO_LONG = "macro expansion does not end: it has taken over 100000000 steps"
TOO_SLOW = "macro expansion does not end: transformers have run for over 5 seconds"


def doubling(result: str, step: str, start: str, times: int = 60) -> str:
    """A macro that puts `e` twice into `step`, again and again, and then into `result`."""
    rules = f"((_ () e) {result}) ((_ (a . b) e) (m b {step}))"
    return f"(define-syntax m (syntax-rules () {rules}))\n(m ({'1 ' * times}) {start})"


class Limits(Workspace):
    def capped(self, *words: str) -> Outcome:
        return self.command("sh", "-c", CAPS, SMELT, *words)

    def assert_accepted(self, text: str, output: str) -> None:
        self.write("main.scm", text)
        self.assert_prints(self.capped(*ENGINES[0]), output)
        self.assert_prints(self.capped(*ENGINES[1]), "")

    def assert_refused(self, text: str, place: str, message: str, engines: int = 2) -> None:
        self.write("main.scm", text)
        for words in ENGINES[:engines]:
            outcome = self.capped(*words)
            self.assert_fails(outcome, 1, message)
            self.assertRegex(outcome.stderr, rf"\A{place}: ")

    def test_nested_calls(self) -> None:
        def program(depth: int) -> str:
            return "(write " + "(- " * (depth - 2) + "(length (command-line))" + ")" * (depth - 1)

        self.assert_accepted(program(NESTING_MAX - 1), "-1")
        self.assert_refused(program(NESTING_MAX), r"main.scm:1:30010", TOO_DEEP)

    def test_nested_literals(self) -> None:
        def program(depth: int) -> str:
            return "(write (length '" + "(" * (depth - 3) + "0" + ")" * (depth - 1)

        self.assert_accepted(program(NESTING_MAX), "1")
        self.assert_refused(program(NESTING_MAX + 1), "main.scm:1:10014", TOO_DEEP)
        self.assert_refused("'" * 1_000_000 + "a", "main.scm:1:10001", TOO_DEEP)

    def test_captured_values(self) -> None:
        def program(count: int) -> str:
            names = [f"a{i}" for i in range(count)]
            bindings = "".join(f"({name} (list x))" for name in names)
            maker = f"(lambda (x) (let ({bindings})\n(lambda () (vector {' '.join(names)}))))"
            return f"(write (vector-length (((vector-ref (vector-append (vector {maker})) 0) 1))))"

        self.assert_accepted(program(64_000), "64000")
        self.assert_refused(program(66_000), r"main.scm:\d:\d+", "too many values at once")

    def test_values_that_wait_through_calls(self) -> None:
        start = "(define f (vector-ref (vector-append (vector - +)) 0))\n"

        def body(count: int) -> str:
            definitions = "".join(f"(define x{i} (f {i}))" for i in range(count))
            return f"{start}(let () {definitions} (f {' '.join(f'x{i}' for i in range(count))}))"

        calls = "".join(f",(f {i})" for i in range(7000))
        for table in f"(list {calls.replace(',', '')})", f"`({calls})":
            self.assert_accepted(f"{start}(write (list-tail {table} 6998))", "(-6998 -6999)")
        self.assert_refused(body(6000), r"main.scm:2:\d+", "too many values at once", engines=1)

    def test_values_that_wait_through_arithmetic(self) -> None:
        start = "(define n (vector-ref (vector-append (vector 1 2)) 0))\n"
        sums = "".join(f"(+ n {i})" for i in range(20_000))
        self.assert_accepted(f"{start}(write (list-tail (list {sums}) 19998))", "(19999 20000)")

    def test_loops_that_each_start_from_the_last(self) -> None:
        loops = "".join(
            f"(do ((i{k} 0 (+ i{k} 1)) (j{k} j{k - 1} (+ j{k} j{k - 1}))) ((= i{k} n))"
            for k in range(1, 32)
        )
        nest = f"(do ((i 0 (+ i 1)) (j0 1 (* j0 2))) ((= i n)) {loops} (vector-set! v j31 7)"
        self.assert_accepted(
            f"(define (fill v n) {nest}{')' * 32} v)"
            "(write (fill (vector 1 2 3) (length (command-line))))",
            "#(1 7 3)",
        )

    def test_length_is_not_nesting(self) -> None:
        count = 2 * NESTING_MAX
        clauses = "".join(f"((eq? x 'a{i}) {i})" for i in range(count))
        self.assert_accepted(f"(define (f x) (cond {clauses})) (write (f 'a{count - 1}))", "19999")
        body = "".join(f"(define x{i + 1} (+ x{i} 1))" for i in range(count))
        self.assert_accepted(f"(write (let ((x0 0)) {body} x{count}))", "20000")
        self.assert_accepted(f"(write (length '({'0 ' * 10 * count})))", "200000")

    def test_macros_that_never_stop(self) -> None:
        for rule, message in {
            "((_ x) (m x))": TOO_LONG,
            "((_ x ...) (m x ... x ...))": TOO_LONG,
            "((_ x) (list (m x)))": TOO_DEEP,
            "((_ x) (begin (m x) (m x)))": TOO_DEEP,
        }.items():
            text = f"(define-syntax m (syntax-rules () {rule}))\n(m 1)"
            self.assert_refused(text, "main.scm:2:1", message)

    def test_macros_that_stop_too_late(self) -> None:
        self.assert_accepted(doubling("(write e)", "(+ e e)", "1", 12), "4096")
        for text in (
            doubling("e", "(+ e e)", "1"),
            doubling("`e", "(e e)", "1"),
            doubling("(cond-expand (e 1))", "(and e e)", "r7rs"),
            doubling("e", "(list e e)", f"'({'0 ' * 10_000})"),
        ):
            self.assert_refused(text, r"main.scm:2:\d+", TOO_LONG, engines=1)

    def test_each_form_has_its_own_budget(self) -> None:
        macro = "(define-syntax m (lambda (x) (if (= (cadr x) 0) 7 `(m ,(- (cadr x) 1)))))\n"
        self.write("main.scm", macro + "(write (m 300000))" * 2)
        self.assert_prints(self.capped("main.scm"), "77")
        self.assert_refused(macro + "(m 600000)", "main.scm:2:1", TOO_LONG, engines=1)

    def test_transformers_that_never_stop(self) -> None:
        start = IMPORTS + "(define-syntax m (lambda (x) "
        self.assert_refused(start + "(append x x)))\n(m)", "main.scm:3:1", TOO_LONG)
        self.assert_refused(start + "(let f () (+ 1 (f)))))\n(m)", "main.scm:3:1", "", engines=1)
        loop = "(let again () (guard (e (#t (again))) (let spin () (spin))))"
        self.assert_refused(f"{start}{loop}))\n(m)", "main.scm:3:1", TOO_SLOW, engines=1)

    def test_nested_files(self) -> None:
        for depth in range(INCLUDE_DEPTH_MAX):
            self.write(f"{depth}.scm", f'(include "{depth + 1}.scm")')
        self.write(f"{INCLUDE_DEPTH_MAX}.scm", "(write 1)")
        self.assert_accepted('(include "1.scm")', "1")
        self.assert_refused('(include "0.scm")', "63.scm:1:10", "included more than 64 deep")

    def test_size_of_a_file(self) -> None:
        path = self.write("large.scm", "(write 1) ;")
        self.write("main.scm", '(include "large.scm")')
        os.truncate(path, SOURCE_BYTES_MAX - 1)
        self.assert_prints(self.capped("main.scm"), "1")
        os.truncate(path, SOURCE_BYTES_MAX)
        message = "cannot read large.scm: a source file must be under 256 MB"
        self.assert_refused('(include "large.scm")', "main.scm:1:10", message, engines=1)
