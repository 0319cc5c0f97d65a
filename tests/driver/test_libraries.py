"""Finding libraries, of Scheme and of C."""

import re

from driver.workspace import Workspace, library
from harness.processes import ROOT, SMELT

INTERPRET: list[str] = []
COMPILE = ["run"]
ANSWER = """(import (scheme base) (scheme write) (thing))
            (display answer) (cond-expand (loud (display "!")) (else))"""


class SearchPath(Workspace):
    def test_order(self) -> None:
        self.write("home/main.scm", ANSWER)
        places = ["first", "home", "listed", "last"]
        files = [self.write(f"{place}/thing.sld", library("thing", place)) for place in places]
        words = ["-A", "last", "-I", "first", "home/main.scm"]
        for place, file in zip(places, files):
            self.assert_prints(self.smelt(*words, SMELT_PATH="empty::listed"), place)
            file.unlink()
        searched = "first home empty listed /usr/local/lib/snow last".split()
        self.assert_fails(self.smelt(*words, SMELT_PATH="empty::listed"), 1,
                          ", ".join(f"{place}/thing.sld" for place in searched))

    def test_built_in_libraries_come_before_appended_folders(self) -> None:
        self.write("other/srfi/1.sld", library("srfi 1", "other"))
        program = "(import (scheme write) (srfi 1)) (display answer)"
        self.assert_prints(self.smelt("-e", program, SMELT_PATH="other"), "other")
        self.assert_fails(self.smelt("-A", "other", "-e", program), 1, "answer")

    def test_cache_sees_paths_and_features(self) -> None:
        self.write("main.scm", ANSWER)
        for place in "ab":
            self.write(f"{place}/thing.sld", library("thing", place))
        self.assert_prints(self.smelt("run", "main.scm", SMELT_PATH="a"), "a")
        self.assert_prints(self.smelt("run", "main.scm", SMELT_PATH="b"), "b")
        self.assert_prints(self.smelt("run", "-D", "loud", "main.scm", SMELT_PATH="b"), "b!")

    def test_version_properties(self) -> None:
        printed = self.smelt("-D", "extra", "-A", "more", "-V").stdout
        self.assertRegex(printed, r'\A\(command "smelt"\)\n')
        self.assertRegex(printed, r"\(scheme.srfi 1 .* 176 .*\)\n\(scheme.features r7rs .* extra\)")
        self.assertIn('(scheme.path "." "/usr/local/lib/snow" "more")\n', printed)
        program = """(import (scheme base) (scheme write) (srfi 176))
                     (for-each (lambda (line) (write line) (newline)) (version-alist))"""
        self.assert_prints(self.smelt("-D", "extra", "-A", "more", "-e", program), printed)


class Processes(Workspace):
    def test_status_when_the_parent_ignores_children(self) -> None:
        self.write("main.scm", """(import (scheme base) (scheme write) (smelt process))
            (display (run-process '("sh" "-c" "exit 3")))""")
        self.assert_prints(self.command("env", "--ignore-signal=CHLD", SMELT, "main.scm"), "3")

    def test_no_file_takes_the_place_of_closed_output(self) -> None:
        self.write("main.scm", """(import (scheme base) (srfi 170))
            (define port (open-file "file" textual-output open/create))
            (write-string "kept" port)
            (write-string "lost")""")
        self.command("sh", "-c", '"$0" main.scm >&-', SMELT)
        self.assertEqual((self.folder / "file").read_text(), "kept")


class BuiltIn(Workspace):
    """The libraries in lib/ that programs may import."""

    NAMES = [
        f"({' '.join(path.relative_to(ROOT / 'lib').with_suffix('').parts)})"
        for path in sorted(ROOT.glob("lib/**/*.sld"))
        if "private" not in path.relative_to(ROOT).parts
    ]
    # The textbook streams share their names with SRFI 41's, and SRFI 101 redefines `quote`.
    SETS = [f"(prefix {name} other:)" if name in ("(smelt classic)", "(srfi 101)") else name
            for name in NAMES]
    # The first table of the manual: libraries, and another name for them.
    TABLE = re.findall(r"(?:^\|.*\n)+", (ROOT / "docs/libraries.md").read_text(), re.MULTILINE)[0]
    ROWS = re.findall(r"^\|(.*?)\|(.*?)\|", TABLE, re.MULTILINE)
    ALIASES = [other.strip(" `") for _, other in ROWS if "`" in other]

    def test_the_manual_lists_each_and_no_other(self) -> None:
        listed = [name for names, _ in self.ROWS for name in re.findall(r"`(\(.*?\))`", names)]
        self.assertCountEqual(listed, self.NAMES)

    def test_all_import_together(self) -> None:
        self.assertIn("(scheme list)", self.ALIASES)
        numbers = re.findall(r"\(srfi (\d+)\)", " ".join(self.NAMES))
        features = " ".join(f"srfi-{number}" for number in numbers)
        self.write("main.scm", f"""(import {" ".join([*self.SETS, *self.ALIASES])})
            (display (cond-expand ((and {features}) "all") (else "some")))""")
        for command in INTERPRET, COMPILE:
            self.assert_prints(self.smelt(*command, "main.scm"), "all")

    def test_an_import_that_is_not_used_adds_no_code(self) -> None:
        outputs = []
        for names in ["(scheme base)", "(scheme write)"], self.SETS:
            self.write("main.scm", f'(import {" ".join(names)})\n(display "hello")')
            self.assert_prints(self.smelt("build", "--emit-c", "main.scm", "-o", "main.c"), "")
            outputs.append(re.sub(r"\d+", "0", (self.folder / "main.c").read_text()))
        self.assertEqual(*outputs)


class Foreign(Workspace):
    def test_own_library(self) -> None:
        self.write("c/twice.c", "signed char twice(signed char n) { return 2 * n; }")
        built = self.command("cc", "-shared", "-fPIC", "c/twice.c", "-o", "c/libtwice.so")
        self.assert_prints(built, "")
        self.write("main.scm", """(import (scheme write) (smelt foreign))
            (display ((foreign-procedure "twice" (int8) int8) -3))""")
        for command, status in (INTERPRET, 70), (COMPILE, 1):
            self.assert_prints(self.smelt(*command, "-L", "c", "-l", "twice", "main.scm"), "-6")
            outcome = self.smelt(*command, "main.scm")
            self.assert_fails(outcome, status, "defines twice")
            self.assertRegex(outcome.stderr, r"\Amain.scm:2:23: .*defines twice")
        self.assert_fails(self.smelt("-l", "twice", "main.scm"), 1, "-l twice: libtwice.so")

    def test_bad_declarations(self) -> None:
        for form, message in [('"a\\"b" () void', "1:45: the name of a foreign function must"),
                              ('"f" (integer) void', "1:50: integer is not a foreign type"),
                              ('"f" () bytevector', "1:52: a result cannot have the type"),
                              ('"f" (int ... float) void', "1:58: C widens")]:
            program = f"(import (smelt foreign)) (foreign-procedure {form})"
            self.assert_fails(self.smelt("-e", program), 1, message)

    def test_sqlite_example(self) -> None:
        text = '("GROSSGLOCKNER" 3798 47.07)\n("MONT BLANC" 4806 45.83)\nno such table: valleys\n'
        for command in INTERPRET, COMPILE:
            outcome = self.smelt(*command, "-l", "sqlite3", f"{ROOT}/examples/sqlite.scm")
            self.assert_prints(outcome, text)
