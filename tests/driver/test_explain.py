"""`smelt explain`: its findings on the workloads, on spoiled copies of them, and as JSON."""

import json
import os
import re
import shutil

from driver.workspace import Workspace
from harness.processes import ROOT

IMPORTS = """(import (scheme base) (scheme write) (scheme read) (scheme process-context) (srfi 1))
(define n (length (command-line)))
"""


class Explaining(Workspace):
    """Places are given as the text that starts there, in `main.scm`."""

    def setUp(self) -> None:
        super().setUp()
        self.environment["SMELT_CFLAGS"] = ""

    def explain(self, source: str, *options: str, **environment: str) -> None:
        self.source = source
        self.write("main.scm", source)
        outcome = self.smelt("explain", "--verify", "main.scm", *options, **environment)
        self.assertEqual((outcome.status, outcome.stderr), (0, ""))
        self.lines = outcome.stdout.splitlines()
        self.assertEqual(len(set(self.lines)), len(self.lines))

    def explain_workload(self, name: str, old: str = "", new: str = "", **environment: str) -> None:
        source = (ROOT / "bench" / f"{name}.scm").read_text()
        self.assertIn(old, source)
        self.explain(source.replace(old, new, 1), **environment)

    def place(self, text: str) -> str:
        before = self.source[: self.source.index(text)].split("\n")
        return f"{len(before)}:{len(before[-1]) + 1}"

    def assert_finds(self, start: str, kind: str, words: str) -> None:
        """In `words`, {TEXT} stands for the place of TEXT."""
        prefix = f"main.scm:{self.place(start)}: {kind}: "
        words = re.sub("{(.*?)}", lambda match: self.place(match[1]), words)
        found = any(line.startswith(prefix) and words in line for line in self.lines)
        self.assertTrue(found, "\n".join([f"no {prefix}{words}", *self.lines]))

    def assert_lacks(self, words: str) -> None:
        self.assertEqual([line for line in self.lines if words in line], [])


class Loops(Explaining):
    def test_even_odd(self) -> None:
        self.explain_workload("even-odd")
        self.assert_finds("(lambda (left)", "loop", "`ends-even` and `ends-odd` call one another")
        self.assert_lacks("missed")

    def test_even_odd_with_work_after_the_call(self) -> None:
        call = "(ends-odd (- left 1))"
        self.explain_workload("even-odd", call, f"(let ((word {call})) (newline) word)")
        self.assert_finds("(lambda (left)", "missed", "call at {(ends-odd (-} is not a tail call")
        self.assert_lacks(": loop:")

    def test_list_building_and_floats(self) -> None:
        self.explain(
            IMPORTS
            + """(define (halves i) (if (= i 0) '() (cons (/ i 2) (halves (- i 1)))))
            (write (halves n))
            (write (do ((i 0 (+ i 1)) (sum 0.5 (* sum 1.5))) ((= i n) sum)))"""
        )
        self.assert_finds("(define (halves", "loop", "builds its list from the front")
        self.assert_finds("(cons", "allocates", "a pair, in a loop")
        self.assert_finds("(do", "unboxed", "keeps `sum` as a bare float")

    def test_nothing_for_deleted_code(self) -> None:
        work = "(write (do ((p (cons 0 0) (cons (+ (car p) 1) 0))) ((> (car p) n) (car p))))"
        self.explain(IMPORTS + f"(define (maybe x) (when (pair? x) {work})) (maybe (read))")
        self.assert_finds("(do", "loop", "repeats by a jump")
        self.assert_finds("(cons (+", "unboxed", "a pair is never built")
        self.explain(IMPORTS + f"(define (maybe x) (when (pair? x) {work})) (maybe n) (maybe 1)")
        self.assertEqual(self.lines, [])

    def test_nothing_from_a_disabled_pass(self) -> None:
        for name in "even-odd", "loop-nest", "put-monad", "fold-pipeline":
            self.explain((ROOT / "bench" / f"{name}.scm").read_text(), "--disable=all")
            kinds = {line.split(": ")[1] for line in self.lines}
            self.assertLessEqual(kinds, {"allocates", "generic", "missed"})


class Nests(Explaining):
    STORE = "(f32vector-set! c"

    def test_loop_nest(self) -> None:
        for compiler, unit in ("gcc", "bytes"), ("clang", "elements"):
            self.explain_workload("loop-nest", CC=compiler)
            self.assert_finds("(do ((j", "collapsed", "the one at {(do ((i} run as one, with")
            self.assert_finds("(do ((i", "vectorized", f"{unit} at once")
            self.assert_lacks("missed")

    def test_the_c_compiler_has_the_last_word(self) -> None:
        for compiler, flag in ("gcc", "-fno-tree-vectorize"), ("clang", "-O0"):
            self.explain_workload("loop-nest", CC=compiler, SMELT_CFLAGS=flag)
            self.assert_finds("(do ((i", "missed", "the C compiler declined it")
            self.assert_lacks(": vectorized:")

    def test_transposed(self) -> None:
        self.explain_workload("loop-nest", "(- i 1) (* (- j 1) n)", "(- j 1) (* (- i 1) m)")
        self.assert_finds("(do ((j", "missed", "{(f32vector-ref a} does not start each row")
        self.assert_finds("(do ((i", "missed", "{(f32vector-ref a} steps through its array by a")
        self.assert_lacks(": collapsed:")
        self.assert_lacks(": vectorized:")

    def test_padded_rows(self) -> None:
        self.explain_workload("loop-nest", "(- j 1) n)", "(- j 1) (+ n 1))")
        self.assert_finds("(do ((j", "missed", "each row where the last one ended")
        self.assert_finds("(do ((i", "vectorized", "")

    def test_rows_of_unknown_length(self) -> None:
        self.explain_workload("loop-nest", "(- j 1) n)", "(- j 1) rounds)")
        self.assert_finds("(do ((j", "collapsed", "whenever a test beforehand finds")

    def test_triangular(self) -> None:
        self.explain_workload("loop-nest", "(> i n)", "(> i j)")
        self.assert_finds("(do ((j", "missed", "`>` at {(> i j)} counts over a range that changes")
        self.assert_finds("(do ((i", "vectorized", "")

    def test_distance_between_a_store_and_a_load(self) -> None:
        source = """(import (scheme base) (scheme read) (scheme write))
            (define v (make-vector (read) 1))
            (define width (exact (read)))
            (do ((i 20 (+ i 1))) ((>= i (vector-length v)))
              (vector-set! v i (+ (vector-ref v (- i DISTANCE)) 1)))
            (write v)"""
        self.explain(source.replace("DISTANCE", "20"))
        self.assert_finds("(do ((i", "vectorized", "at once")
        self.assert_lacks("unless")
        self.explain(source.replace("DISTANCE", "width"))
        self.assert_finds("(do ((i", "vectorized", "unless `vector-ref` at {(vector-ref} uses an")
        self.explain(source.replace("DISTANCE", "2"))
        self.assert_finds("(do ((i", "missed", "uses an element that a recent trip has stored")
        self.assert_lacks(": vectorized:")

    def test_many_arrays(self) -> None:
        names = [f"v{number}" for number in range(20)]
        terms = " ".join(f"(f64vector-ref {name} (+ i at{name}))" for name in names)
        self.explain(
            "(import (scheme base) (scheme read) (scheme write) (srfi 4))"
            + "".join(f"(define {name} (read)) (define at{name} (read))" for name in names)
            + f"""(do ((i 0 (+ i 1))) ((>= i (f64vector-length v0)) (write v0))
                    (f64vector-set! v0 i (+ {terms})))"""
        )
        self.assert_finds("(do ((i", "vectorized", "at once")

    def test_sums(self) -> None:
        source = """(import (scheme base) (scheme read) (scheme write) (srfi 4))
            (define v (read))
            (do ((i 0 (+ i 1)) (total ZERO (+ total (KINDvector-ref v i))))
                ((= i (KINDvector-length v)) (write total)))"""
        self.explain(source.replace("KIND", "s32").replace("ZERO", "0"))
        self.assert_finds("(do ((i", "vectorized", "at once")
        self.explain(source.replace("KIND", "f64").replace("ZERO", "0."))
        self.assert_finds("(do ((i", "missed", "{(+ total} adds flonums, whose sum depends on")

    def test_effect(self) -> None:
        self.explain_workload("loop-nest", self.STORE, "(display i) " + self.STORE)
        self.assert_finds("(do ((j", "missed", "{(display i)} uses the value of a counter")
        self.assert_finds("(do ((i", "missed", "`display` at {(display i)} has an effect")

    def test_work_between_rows(self) -> None:
        self.explain_workload("loop-nest", "(do ((i", "(newline) (do ((i")
        self.assert_finds("(do ((j", "missed", "`newline` at {(newline)} runs between the rows")

    def test_conditional(self) -> None:
        load = "(f32vector-ref b (at i j))"
        self.explain_workload("loop-nest", load, f"(if (odd? i) 1.0 {load})")
        self.assert_finds("(do ((i", "vectorized", "at once")

    def test_operation_with_no_vector_form(self) -> None:
        load = "(f32vector-ref b (at i j))"
        self.explain_workload("loop-nest", load, f"(round {load})")
        self.assert_finds("(do ((i", "missed", "`round` at {(round (f} has no vector instruction")

    def test_sum(self) -> None:
        self.explain_workload("matmul")
        self.assert_finds("(define (dot", "vectorized", "at once")
        self.explain_workload("matmul", "(+ total", "(- 1 total")
        self.assert_finds("(define (dot", "missed", "{(- 1 total} carries a value from one trip")


class Closures(Explaining):
    STORE = "(store! (buffer-bytes buf)"

    def test_put_monad(self) -> None:
        self.explain_workload("put-monad")
        self.assert_finds("(next k buf)", "defunctionalized", "can only reach the lambda at")
        self.assert_finds("(make-buffer (buffer-bytes", "unboxed", "`buffer` is never built")
        self.assert_lacks("allocates: a record")
        self.assert_lacks("through a closure")

    def test_put_monad_with_a_stored_buffer(self) -> None:
        source = (ROOT / "bench/put-monad.scm").read_text()
        source = source.replace(self.STORE, "(set! latest buf) " + self.STORE)
        source = source.replace("(define (run", "(define latest #f) (define (run")
        self.explain(source + "(write latest)")
        self.assert_finds("(make-buffer (buffer-bytes", "allocates", "a record of type `buffer`")
        self.assert_finds("(make-buffer (buffer-bytes", "missed", "`set!` at {(set! l} stores it")

    def test_put_monad_with_an_assigned_field(self) -> None:
        source = (ROOT / "bench/put-monad.scm").read_text()
        source = source.replace("(check buffer-check)", "(check buffer-check mark!)")
        self.explain(source.replace(self.STORE, "(mark! buf 1) " + self.STORE))
        self.assert_finds("(make-buffer (buffer-bytes", "missed", "at {(mark! buf} assigns a field")

    def test_put_monad_through_apply(self) -> None:
        call = "m (lambda (value buf) (next k buf)) buf"
        self.explain_workload("put-monad", f"({call})", f"(apply {call} (cddr (command-line)))")
        self.assert_finds("(next k buf)", "missed", "`apply` at {(apply m} needs them as ordinary")
        self.assert_lacks("defunctionalized")

    def test_fold_pipeline(self) -> None:
        self.explain_workload("fold-pipeline")
        for stage in "flattening", "mapping", "keeping", "classify":
            self.assert_finds("(range 0 n)", "fused", f"`{stage}`")
        self.assert_finds("(cons (+ (car", "unboxed", "a pair is never built")
        self.assert_lacks("missed")
        self.assert_lacks("allocates")

    def test_fold_pipeline_with_a_stage_chosen_at_run_time(self) -> None:
        stage = "(if (> n 5) classify left)"
        self.explain_workload("fold-pipeline", "(mapping classify", f"(mapping {stage}")
        self.assert_finds("(f x))", "missed", "chooses at run time among `classify` and `left`")

    def test_fold_pipeline_with_a_stage_that_is_lost(self) -> None:
        stage = "(vector-ref (vector-append (vector classify)) 0)"
        self.explain_workload("fold-pipeline", "(mapping classify", f"(mapping {stage}")
        self.assert_finds("(f x))", "missed", "`vector-append` at {(vector-append} is where")
        self.assert_lacks("`classify`")


class Lists(Explaining):
    def test_chain(self) -> None:
        self.explain(IMPORTS + "(write (fold + 0 (map square (filter odd? (iota n)))))")
        self.assert_finds("(iota", "fused", "`filter` at {(filter} takes each element")
        self.assert_finds("(filter", "fused", "`map` at {(map} takes each element")
        self.assert_finds("(map", "fused", "`fold` at {(fold} takes each element")
        self.assert_lacks("missed")
        self.assert_lacks("allocates")

    def test_two_effects(self) -> None:
        shown = "(map (lambda (x) (display x) x) (iota n))"
        self.explain(IMPORTS + f"(for-each (lambda (x) (write x)) {shown})")
        self.assert_finds("(map", "missed", "{(display} has an effect and `write` at {(write x}")

    def test_early_end(self) -> None:
        self.explain(
            IMPORTS
            + """(write (let next ((rest (map (lambda (x) (read)) (iota n))))
                   (and (pair? rest) (if (symbol? (car rest)) 'yes (next (cdr rest))))))"""
        )
        self.assert_finds("(map", "missed", "{(symbol?} can stop before the end")

    def test_second_use(self) -> None:
        self.explain(IMPORTS + "(let ((all (iota n))) (write (fold + 0 all)) (display all))")
        self.assert_finds("(iota", "missed", "`display` at {(display} needs it too")

    def test_a_result_is_no_miss(self) -> None:
        self.explain(IMPORTS + "(write (iota n))")
        self.assert_finds("(iota", "allocates", "`iota` makes a pair, in a loop")
        self.assert_lacks("missed")


class Allocations(Explaining):
    def allocations(self, expression: str) -> int:
        self.explain(IMPORTS + f"(do ((i 0 (+ i 1))) ((= i n)) (write {expression}))")
        return sum(": allocates: " in line for line in self.lines)

    def test_a_quasiquote_is_one_finding(self) -> None:
        template = "`(if ,i\n (let ((t ,n)) #(1 ,i)) ,(if (odd? i) (list i) 0))"
        self.assertEqual(self.allocations(template), 1)
        self.assert_finds("`(if", "allocates", "this quasiquote makes 11 pairs and a vector, in a")
        for template in "`#(,i ,n)", "`(,@(make-list i) ,i)", "`((,i) b)":
            self.allocations(template)
            self.assert_finds("`", "allocates", "this quasiquote makes")

    def test_a_quasiquote_that_is_built_from_its_front(self) -> None:
        self.explain(
            IMPORTS + "(define (f i) (if (= i 0) '() `(a ,i b ,@(f (- i 1))))) (write (f n))"
        )
        self.assert_finds("`(a", "allocates", "this quasiquote makes 3 pairs")
        self.assertEqual(sum(": allocates: " in line for line in self.lines), 1)

    def test_nested_constructors(self) -> None:
        self.assertEqual(self.allocations("(vector (list i n) (cons i i))"), 1)
        self.assert_finds("(vector", "allocates", "3 pairs and a vector, in a loop")

    def test_separate_expressions(self) -> None:
        self.assertEqual(self.allocations("(let ((a (cons i i))) (write a) (vector a))"), 2)


class Arithmetic(Explaining):
    HEAD = IMPORTS + "(import (scheme inexact))\n"
    MIXED = """(define v (make-vector n %s))
        (define (scale!)
          (do ((i 0 (+ i 1))) ((= i (vector-length v)))
            (vector-set! v i (- (* 0.5 (vector-ref v i)) (/ 1.5 (vector-ref v 0))))))
        (scale!) (write (vector-ref v 0))"""

    def repeat(self, expression: str, before: str = "") -> None:
        self.explain(self.HEAD + before + f"(do ((i 0 (+ i 1))) ((= i n)) (write {expression}))")

    def test_an_exact_zero_in_a_vector(self) -> None:
        self.explain(self.HEAD + self.MIXED % "0")
        self.assert_finds("(* 0.5", "generic", "the exact `0` from `make-vector` at {(make-v}")
        self.assertEqual(sum(": generic: " in line for line in self.lines), 1)
        self.explain(self.HEAD + self.MIXED % "0.0")
        self.assert_lacks(": generic: ")

    def test_a_root_that_goes_round_through_a_field(self) -> None:
        before = """(define-record-type body (make-body x) body? (x x set-x!))
            (define bodies (list (make-body 1.5) (make-body 2.5)))
            (define (move! b) (set-x! b (- (* (x b) (x b)) (%s (x b)))))"""
        self.repeat("(for-each move! bodies)", before % "sqrt")
        found = [line for line in self.lines if ": generic: " in line]
        self.assertEqual(len(found), 1, found)
        self.assertIn(f"a complex number from `sqrt` at {self.place('(sqrt')}", found[0])
        self.repeat("(for-each move! bodies)", before % "sin")
        self.assert_lacks(": generic: ")

    def test_input(self) -> None:
        self.repeat("(* 1.5 (vector-ref v 0))", "(define v (vector (read)))")
        self.assertRegex("\n".join(self.lines), "on flonums: it may get any value from `read`")

    def test_exact_numbers(self) -> None:
        self.repeat("(/ i 3)")
        self.assert_finds("(/ i", "generic", "whenever the result is a fraction")
        self.repeat("(* i 1/3)")
        self.assert_finds("(* i", "generic", "the exact `1/3`")
        self.repeat("(quotient (* i i n) 3)")
        self.assert_lacks(": generic: ")

    def test_code_that_runs_once(self) -> None:
        self.explain(self.HEAD + "(write (* 1.5 (read) (/ n 3)))")
        self.assertEqual(self.lines, [])


class Command(Explaining):
    def test_hot_code_comes_first(self) -> None:
        self.explain(
            IMPORTS
            + """(do ((i 0 (+ i 1))) ((= i n)) (write (vector i)))
            (do ((j 0 (+ j 1))) ((= j n)) (write (list j))
              (do ((k 0 (+ k 1))) ((= k n)) (write (cons j k))))"""
        )
        self.assertEqual([int(line.split(":")[1]) for line in self.lines], [5, 5, 3, 3, 4, 4])
        findings = json.loads(self.smelt("explain", "--json", "main.scm").stdout)
        self.assertEqual([finding["line"] for finding in findings], [3, 3, 4, 4, 5, 5])

    def test_the_users_libraries(self) -> None:
        body = "(define (spin n) (if (> n 0) (spin (- n 1)) (newline)))"
        head = "(define-library (part) (export spin)\n(import (scheme base))"
        self.write("part.sld", f"{head} (begin\n{body}))")
        self.write("main.scm", "(import (scheme base) (scheme read) (part)) (spin (read))")
        # Where no loop is for the C compiler to judge, none is needed.
        outcome = self.smelt("explain", "main.scm", CC="absent")
        self.assert_prints(outcome, "part.sld:3:1: loop: `spin` calls itself by a jump\n")

    def test_errors(self) -> None:
        self.write("main.scm", IMPORTS + "(if)")
        self.assert_fails(self.smelt("explain", "--json", "main.scm"), 1, "main.scm:3:1: ")
        nest = str(ROOT / "bench/loop-nest.scm")
        self.assert_fails(self.smelt("explain", nest, CC="absent"), 1, "cannot find the C compiler")
        outcome = self.smelt("explain", nest, SMELT_CFLAGS="--no-such-flag")
        self.assert_fails(outcome, 1, "no-such-flag")
        self.assertIn("failed. CC must name", outcome.stderr)

    def test_json(self) -> None:
        self.assert_prints(self.smelt("explain", "--json", "main.scm"), "[]\n")
        name = os.fsdecode(b'a"\\\n\x1b\xff\xce\xbb.scm')
        deep = '|"\\\\\\n\\x1b;λ|'
        source = f"(define ({deep} i)\n (if (= i 0) 0 (+ 1 ({deep} (- i 1))))) (write ({deep} n))"
        self.write(name, IMPORTS + source)
        place: dict[str, object] = {"file": 'a"\\\n\x1b\ufffdλ.scm', "line": 3, "column": 1}
        message = '`"\\\n\x1bλ` is not a loop: the call at 4:21 is not a tail call'
        cause = place | {"line": 4, "column": 21}
        expected = place | {"kind": "missed", "message": message, "cause": cause}
        expected["heat"] = "hot"
        output = self.smelt("explain", "--json", name).stdout
        self.assertEqual(json.loads(output.encode()), [expected])
        self.assertRegex(self.smelt("explain", name).stdout, "^[^\n\x1b]+\n$")

    def test_findings_do_not_change_the_code(self) -> None:
        copying = 'cp "$TMPDIR"/hot*.c "$COPY" 2>/dev/null; exec cc "$@"'
        compiler = self.write("copying", copying)
        shutil.copy(ROOT / "bench/loop-nest.scm", self.folder / "main.scm")
        texts = []
        for command in "build", "explain":
            (self.folder / command).mkdir()
            outcome = self.smelt(command, "main.scm", CC=f"sh {compiler}", COPY=command)
            outcome.require_status(0, command)
            units = [unit.read_text() for unit in sorted((self.folder / command).iterdir())]
            lines = "".join(unit for unit in units if "static KERNEL" in unit).splitlines()
            self.assertTrue(lines)
            texts.append([line for line in lines if line and not line.lstrip().startswith("#line")])
        self.assertEqual(*texts)
