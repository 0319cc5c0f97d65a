"""The inputs of a build that are not Scheme source are spared, and count for the cache."""

import os

from driver.workspace import IMPORTS, Workspace
from harness.processes import SMELT

CALLS_C = '(import (smelt foreign)) (display ((foreign-procedure "answer" () int)))'
FOLDER = "c $ #'s"
LINKS = ["-L", FOLDER, "-lanswer"]


def macro_program(expression: str) -> str:
    """A program that prints the value that the expression has while it is compiled."""
    return f"""{IMPORTS} (import (scheme file))
        (define-syntax early (lambda (form) {expression}))
        (display (early))"""


READS_NOTE = macro_program('(and (file-exists? "note") (call-with-input-file "note" read-line))')


class Inputs(Workspace):
    def make_library(self, path: str, answer: int) -> None:
        """An archive, a shared library or an object file, as its suffix says."""
        (self.folder / path).parent.mkdir(exist_ok=True)
        self.write("answer.c", f"int answer(void) {{ return {answer}; }}")
        recipe = {
            "a": 'cc -c answer.c && ar rcs "$0" answer.o',
            "so": 'cc -shared -fPIC answer.c -o "$0"',
            "o": 'cc -c answer.c -o "$0"',
        }[path.rsplit(".")[-1]]
        self.assert_prints(self.command("sh", "-c", recipe, path), "")

    def assert_spared(self, path: str, *options: str, **environment: str) -> None:
        before = (self.folder / path).read_bytes()
        os.link(self.folder / path, self.folder / "other name")
        for output in path, "other name":
            outcome = self.smelt("build", "main.scm", "-o", output, *options, **environment)
            self.assert_fails(outcome, 1, "would overwrite the input")
        (self.folder / "other name").unlink()
        self.assertEqual((self.folder / path).read_bytes(), before)

    def test_libraries_are_spared(self) -> None:
        self.write("main.scm", IMPORTS + CALLS_C)
        for name in "libanswer.a", "libanswer.so":
            self.make_library(f"{FOLDER}/{name}", 1)
            self.assert_spared(f"{FOLDER}/{name}", *LINKS)
            self.assert_spared(f"{FOLDER}/{name}", "-L", FOLDER, f"-l:{name}")
            self.assert_spared(f"{FOLDER}/{name}", "-lanswer", LIBRARY_PATH=FOLDER)

    def test_what_only_the_tools_know_of_is_spared(self) -> None:
        self.write("main.scm", IMPORTS + CALLS_C)
        self.make_library("extra.o", 1)
        self.write("outer.h", f'#include "{FOLDER}/inner.h"\n')
        self.write(f"{FOLDER}/inner.h", "// nothing\n")
        for path in "extra.o", f"{FOLDER}/inner.h":
            self.assert_spared(path, SMELT_CFLAGS="-O0 extra.o -include outer.h")

    def test_file_that_a_macro_reads_is_spared(self) -> None:
        self.write("main.scm", READS_NOTE)
        self.write("note", "one")
        self.assert_spared("note", "--emit-c")

    def test_source_behind_a_link_is_spared(self) -> None:
        source = self.write("old.scm", "old")
        (self.folder / "main").symlink_to("old.scm")
        self.assert_fails(self.smelt("build", "main.scm"), 1, "would overwrite Scheme source")
        self.assertEqual(source.read_text(), "old")

    def test_file_that_a_macro_evaluates_is_an_input(self) -> None:
        program = macro_program("(eval '(include \"note\") (environment '(scheme base)))")
        self.write("main.scm", "(import (scheme eval))" + program)
        for text in "1", "22":
            self.write("note", text)
            self.assert_run(text, 1)
        self.assert_spared("note", "--emit-c")

    def test_macro_that_reads_standard_input_is_not_cached(self) -> None:
        self.write("main.scm", macro_program("(read-line)"))
        for word in "one", "two":
            self.assert_prints(self.smelt("run", "main.scm", stdin=word), word)

    def test_macro_cannot_end_a_build_as_if_it_had_succeeded(self) -> None:
        for expression, message in {
            "(exit)": "a transformer cannot exit",
            '(write 1 (open-output-file "/dev/full")) 1': "No space left on device",
        }.items():
            self.write("main.scm", macro_program(expression))
            self.assert_fails(self.smelt("build", "--emit-c", "main.scm"), 1, message)

    def test_working_folder_counts_for_the_cache(self) -> None:
        script = 'mkdir "$1" && cd "$1" && "$0" run ../main.scm'
        for count, folder in enumerate(["first", "second"], 1):
            self.assert_prints(self.command("sh", "-c", script, SMELT, folder), "hello")
            self.assertEqual(self.link_count(), count)

    def test_changed_or_hidden_library_misses_the_cache(self) -> None:
        self.write("main.scm", IMPORTS + CALLS_C)
        options = ["-Lfirst", *LINKS]
        (self.folder / "first").mkdir()
        paths = [f"{FOLDER}/libanswer.{suffix}" for suffix in ("a", "a", "so")]
        for answer, path in enumerate([*paths, "first/libanswer.a"]):
            self.make_library(path, answer)
            self.assert_run(str(answer), 1, *options)
            self.assert_run(str(answer), 0, *options)

    def test_library_behind_a_linker_script_misses_the_cache(self) -> None:
        self.write("main.scm", IMPORTS + CALLS_C)
        self.write("libanswer.so", f'INPUT("{FOLDER}/real.a")')
        for answer in 1, 2:
            self.make_library(f"{FOLDER}/real.a", answer)
            self.assert_run(str(answer), 1, "-L.", "-lanswer")
        self.assert_run("2", 0, "-L.", "-lanswer")

    def test_changed_header_misses_the_cache(self) -> None:
        for text, links in ("// one\n", 1), (None, 0), ("// two\n", 1):
            if text:
                self.write("extra.h", text)
            self.assert_run("hello", links, SMELT_CFLAGS="-O0 -include extra.h")

    def test_file_that_a_macro_reads_counts_for_the_cache(self) -> None:
        self.write("main.scm", READS_NOTE)
        self.assert_run("#f", 1)
        for text in "one", "three":
            self.write("note", text)
            self.assert_run(text, 1)
            self.assert_run(text, 0)

    def test_input_that_changes_during_the_build_is_not_cached(self) -> None:
        self.write("main.scm", READS_NOTE)
        self.write("note", "old")
        self.set_compiler(before_linking="echo new >note")
        self.assert_run("old", 1)
        self.assert_run("new", 1)

    def test_macro_that_reads_the_environment_is_not_cached(self) -> None:
        self.write("main.scm", macro_program('(get-environment-variable "WORD")'))
        for word in "one", "two":
            self.assert_run(word, 1, WORD=word)

    def test_macro_that_asks_the_system_is_not_cached(self) -> None:
        for question in ["(user-info 0)", "(group-info 0)", '(file-space ".")']:
            program = macro_program(f'(begin {question} "asked")')
            self.write("main.scm", "(import (srfi 170))" + program)
            for _ in range(2):
                self.assert_run("asked", 1)

    def test_macro_that_runs_a_program_is_not_cached(self) -> None:
        program = macro_program('(process-output->string \'("cat" "note"))')
        self.write("main.scm", "(import (smelt process))" + program)
        for text in "one", "two":
            self.write("note", text)
            self.assert_run(text, 1)
