"""Compile errors: their wording, their places, and how they are shown."""

import os
import pty
import re
import subprocess

from driver.workspace import IMPORTS, Workspace, library, terminal_environment
from harness.processes import SMELT, Outcome


def headings(outcome: Outcome) -> list[str]:
    """The lines of the messages, without the excerpts and the name of the main file."""
    lines = outcome.stderr.splitlines()
    return [line.removeprefix("main.scm:") for line in lines if not re.match(r" *\d* \| ", line)]


class Errors(Workspace):
    def rejection(self, text: str) -> Outcome:
        """Every command must say the same."""
        self.write("main.scm", text)
        outcome = self.smelt("check", "main.scm")
        self.assertEqual((outcome.status, outcome.stdout), (1, ""))
        for command in ("main.scm", "build main.scm", "run main.scm"):
            self.assertEqual(self.smelt(*command.split()), outcome)
        return outcome

    def assert_errors(self, text: str, *expected: str) -> None:
        self.assertEqual(headings(self.rejection(text)), list(expected))

    def warning(self, text: str) -> Outcome:
        """In a file with no import, an unbound name is only that."""
        self.write("main.scm", text)
        outcome = self.smelt("check", "main.scm")
        self.assertEqual((outcome.status, outcome.stdout), (0, ""))
        return outcome

    def assert_warnings(self, text: str, *expected: str) -> None:
        shown = [line.replace(" warning:", "", 1) for line in headings(self.warning(text))]
        self.assertEqual(shown, list(expected))

    def excerpt(self, text: str) -> list[str]:
        return self.warning(text).stderr.split("\n")[1:3]

    def test_the_line_and_the_caret(self) -> None:
        self.assertEqual(
            self.rejection("(import (scheme r5rs))\n(display (vector-lenght #()))\n").stderr,
            "main.scm:2:11: unbound name: vector-lenght; did you mean vector-length?\n"
            "    2 | (display (vector-lenght #()))\n"
            "      |           ^\n",
        )

    def test_tabs_wide_characters_and_accents(self) -> None:
        self.assertEqual(
            self.excerpt('\t(list "漢字e\u0301"\tzzz)\r\n'),
            ['    1 |         (list "漢字e\u0301"   zzz)', "      | " + " " * 24 + "^"],
        )

    def test_a_long_line_is_cut_around_the_caret(self) -> None:
        line, caret = self.excerpt("(list " + "1 " * 5000 + "zzz" + " 2" * 5000 + ")")
        self.assertRegex(line, r"^    1 \| \.\.\.[1 ]{60}zzz[ 2]{37}\.\.\.$")
        self.assertEqual(caret.index("^"), line.index("zzz"))

    def test_control_characters_do_not_reach_the_terminal(self) -> None:
        outcome = self.warning('(list "\x1b[2J\x07\x9b\u202e" |a\x1b[31m|)')
        self.assertNotRegex(outcome.stderr, "[\x00-\x09\x0b-\x1f\x9b\u202e]")
        line, caret = outcome.stderr.split("\n")[1:3]
        self.assertEqual(caret.index("^"), line.index("|a"))

    def on_a_terminal(self, **environment: str) -> bytes:
        terminal, far_end = pty.openpty()
        self.addCleanup(os.close, terminal)
        self.addCleanup(os.close, far_end)
        command = [str(SMELT), "-e", "zzz"]
        settings = terminal_environment(**environment)
        subprocess.run(command, stderr=far_end, env=settings, check=False)
        os.write(far_end, b"\0")
        shown = b""
        while not shown.endswith(b"\0"):
            shown += os.read(terminal, 4096)
        self.assertIn(b"unbound name: zzz", shown)
        return shown

    def test_colour(self) -> None:
        self.assertIn(b"\x1b[0;1;31m^\x1b[0m", self.on_a_terminal())
        self.assertNotIn(b"\x1b", self.on_a_terminal(NO_COLOR="1"))
        self.assertNotIn(b"\x1b", self.on_a_terminal(TERM="dumb"))

    def test_several_errors_in_the_order_of_the_text(self) -> None:
        self.assert_errors(
            "(import (scheme base)) (define (f)\n  (if)\n  (qqq (zzz) zzz))\n"
            "(define 5 1)\n(set! www 1)",
            "2:3: malformed if: expected (if test consequent [alternative])",
            "3:4: unbound name: qqq",
            "3:9: unbound name: zzz",
            "4:9: malformed define: expected a name, got 5",
            "5:7: unbound name: www",
        )

    def test_errors_stop_at_twenty(self) -> None:
        self.assertEqual(len(headings(self.rejection("(if)\n" * 20))), 20)
        shown = headings(self.rejection("(if)\n" * 21))
        self.assertEqual(shown[20:], ["smelt: stopped after 20 errors"])

    def test_what_follows_from_an_error_is_not_reported(self) -> None:
        for text in (
            IMPORTS + "(defin (area side) (* side side)) (area 2)",
            "(define-syntax twice (syntax-rules)) (twice (binder x) x)",
            "(define-record-type point (make-point z) point? (x point-x)) (point-x (make-point 1))",
            "(define (f) (define g 1) (define))",
            "(import (scheme base) (absent)) (missing)",
            '(include "absent.scm") (missing)',
            "(define (helper x) (zzz x)) (define-syntax m (lambda (x) (helper x))) (m (a b))",
            IMPORTS + "(match 1 ((first second) first))",
        ):
            self.assertEqual(len(headings(self.rejection(text))), 1, text)

    def test_near_names(self) -> None:
        self.assert_warnings(
            "(define (f counter) (list countre\nstring_append\nDISPLAY\nlset-xorr\nq\nunrelated))",
            "1:27: unbound name: countre; did you mean counter?",
            "2:1: unbound name: string_append; did you mean string-append?",
            "3:1: unbound name: DISPLAY; did you mean display?",
            "4:1: unbound name: lset-xorr; did you mean lset-xor, from (srfi 1)?",
            "5:1: unbound name: q",
            "6:1: unbound name: unrelated",
        )
        self.assert_warnings("(lambda (counter) 1) countre", "1:22: unbound name: countre")

    def test_libraries_to_import(self) -> None:
        self.assert_errors(
            "(import (scheme base))\n(display (iota 3))\nhash-table-ref",
            "2:2: unbound name: display; import it from (scheme write)",
            "2:11: unbound name: iota; import it from (srfi 1)",
            "3:1: unbound name: hash-table-ref; import it from (srfi 69) or (srfi 125)",
        )

    def test_names_in_own_libraries(self) -> None:
        self.write("own.sld", library("own", "a").replace("(begin", "(begin (define secret 1)"))
        self.assert_errors(
            "(import (only (own)))\nanswer\nsecret",
            "2:1: unbound name: answer; import it from (own)",
            "3:1: unbound name: secret; (own) defines it, but does not export it",
        )

    def test_misspelt_imports(self) -> None:
        self.assertRegex(
            headings(self.rejection("(import (scheme bsae))"))[0],
            r"^1:9: cannot find the library \(scheme bsae\) .*; did you mean \(scheme base\)\?$",
        )
        self.assertNotIn("did you mean", self.rejection("(import (srfi 3))").stderr)
        self.assert_errors(
            "(import (only (scheme write) dispaly))",
            "1:30: dispaly is not among the names of (scheme write); did you mean display?",
        )

    def test_pasted_characters(self) -> None:
        self.assert_warnings(
            "(list “a”\n–1\nca\u200br)",
            "1:7: unbound name: “a”; it holds a typographic quotation mark, U+201C",
            "2:1: unbound name: –1; it holds a typographic dash, U+2013",
            "3:1: unbound name: ca\u200br; it holds an invisible character, U+200B",
        )

    def test_errors_in_what_a_macro_makes(self) -> None:
        self.assert_errors(
            "(import (scheme base)) (define-syntax inner (syntax-rules () ((_) (let ((1 2)) 3))))\n"
            "(define-syntax outer (syntax-rules () ((_ x) (list x (inner)))))\n"
            "(outer zzz)\n(parameterize 1)",
            "3:1: malformed let: expected a name, got 1",
            "2:16: note: in a use of the macro outer, which is defined here",
            "3:8: unbound name: zzz",
            "4:1: no rule of the macro parameterize matches this use",
        )

    def test_an_unclosed_parenthesis(self) -> None:
        self.assert_errors(
            "(define (f x)\n  (let ((y (+ x 1))\n    (display y)))\n\n(define (g) 1) ; end",
            "1:1: this parenthesis is never closed",
            "3:5: note: by its indentation, the list that opens at 2:8 "
            "should be closed before this",
        )
        self.assert_errors("1 (list (list 2)", "1:3: this parenthesis is never closed")
        self.assert_errors("(list 1))", "1:9: this parenthesis closes nothing")

    def test_a_faulty_library_never_runs(self) -> None:
        self.write("own.sld", library("own", "a").replace('"a"', "(if)"))
        self.write("part.scm", '(load "more.scm")')
        outcome = self.rejection('(cond-expand (smelt (import (own)))) (include "part.scm")')
        self.assertIn("own.sld:1:84: malformed if", outcome.stderr)

    def test_errors_in_a_library_and_its_importer(self) -> None:
        self.write(
            "own.sld",
            "(define-library (own) (import (scheme base))\n(export anwser)\n"
            "(begin (define answer (if))))",
        )
        self.assert_errors(
            "(import (own)) anwser zzz",
            "1:23: unbound name: zzz",
            "own.sld:2:9: anwser is exported, but neither defined nor imported; "
            "did you mean answer?",
            "own.sld:3:23: malformed if: expected (if test consequent [alternative])",
        )

    def test_only_a_name_that_can_be_reached_is_an_error(self) -> None:
        self.write(
            "own.sld",
            "(define-library (own) (import (scheme base)) (export live dead table absent)\n"
            "(begin (define (helper) zzz) (define (live) (helper))\n"
            "(define (dead) (other-systems-macro (a . b) ()))\n"
            "(define table (let () (define (f) yyy) (list f (lambda () (set! xxx 1)))))))",
        )
        self.assert_warnings(
            "(import (scheme base) (own)) (define (unused) (live) www)",
            "own.sld:2:25: unbound name: zzz",
            "own.sld:3:17: unbound name: other-systems-macro",
            "own.sld:4:35: unbound name: yyy",
            "own.sld:4:65: unbound name: xxx",
            "own.sld:1:70: absent is exported, but neither defined nor imported",
            "1:54: unbound name: www",
        )
        for use, error in (
            ("(define (f) (live)) (f)", "own.sld:2:25: unbound name: zzz"),
            ("(define result (live))", "own.sld:2:25: unbound name: zzz"),
            ("(car table)", "own.sld:4:35: unbound name: yyy"),
            ("absent", "own.sld:1:70: absent is exported, but neither defined nor imported"),
        ):
            self.assertIn(error, headings(self.rejection("(import (scheme base) (own))" + use)))

    def test_a_keyword_that_was_not_imported(self) -> None:
        advice = "import it from (scheme base)"
        for keyword, use in (
            ("else", "(cond (else 1))"),
            ("else", "(case 1 (else 1))"),
            ("=>", "(cond (1 => list))"),
            ("...", "(define-syntax m (syntax-rules () ((_ a ...) 1))) (m 1 2 3)"),
            ("...", "(define-syntax m (syntax-rules () ((_ (a ...) ...) 1)))"),
            ("_", "(define-syntax m (syntax-rules () ((m _ _) 1)))"),
        ):
            shown = self.rejection(f"(import (except (scheme base) {keyword})) {use}").stderr
            self.assertIn(advice, shown, use)

    def test_a_cond_expand_with_no_branch(self) -> None:
        lack = "has no branch for Smelt; it offers -D chibi, -D gauche"
        clauses = "(chibi (import (other))) ((and gauche r7rs (not kawa)) (import (another)))"
        self.assert_errors(
            f"(import (scheme base)) (cond-expand {clauses})\n(helper)",
            f"2:2: unbound name: helper; the cond-expand at main.scm:1:24 {lack}",
        )
        self.assert_errors(
            f'(import (scheme base)) (cond-expand {clauses}\n(else (syntax-error "unknown")))',
            "2:7: unknown",
            f"1:24: note: this cond-expand {lack}",
        )
        self.assert_errors(
            "(import (scheme base)) (cond-expand (chibi (define other 1)))\n(helper)",
            "2:2: unbound name: helper",
        )

    def test_a_cond_expand_with_no_branch_at_an_open_top_level(self) -> None:
        self.write("part.scm", "(cond-expand (chibi (define (helper) 1)))")
        self.write("main.scm", '(load "part.scm") (helper)')
        self.assert_fails(
            self.smelt("main.scm"),
            70,
            "unbound name: helper; the cond-expand at part.scm:1:1 has no branch for Smelt",
        )


class Check(Workspace):
    def test_it_neither_runs_nor_builds(self) -> None:
        self.assert_prints(self.smelt("check", "main.scm", CC="absent"), "")
        self.assertEqual([path.name for path in self.folder.iterdir()], ["main.scm"])

    def test_a_library_finds_its_tree(self) -> None:
        self.write("tree/a/other.sld", library("a other", "text"))
        start = "(define-library (a b) (import (scheme base) (a other))\n"
        self.write("tree/a/b.sld", start + "(begin answer))")
        self.assert_prints(self.smelt("check", "tree/a/b.sld"), "")
        inside = self.command("sh", "-c", 'cd tree/a && exec "$0" check b.sld', SMELT)
        self.assert_prints(inside, "")
        self.write("tree/a/b.sld", start + "(begin anwser))")
        self.assert_fails(self.smelt("check", "tree/a/b.sld"), 1, "tree/a/b.sld:2:8: unbound name")

    def test_a_library_that_nothing_imports(self) -> None:
        self.write("main.scm", "(define-library (a) (export zzz))")
        self.assert_fails(self.smelt("check", "main.scm"), 1, "main.scm:1:29: zzz is exported")

    def test_a_library_is_never_an_open_program(self) -> None:
        self.write("a.sld", "(define-library (a) (import (scheme load)) (begin (load zzz)))")
        self.assert_fails(self.smelt("check", "a.sld"), 1, "a.sld:1:57: unbound name: zzz")

    def test_an_open_program_is_only_read(self) -> None:
        self.write("main.scm", '(load "more.scm") (zzz)')
        self.assert_fails(self.smelt("check", "main.scm"), 0, "main.scm:1:2: warning: this opens")
