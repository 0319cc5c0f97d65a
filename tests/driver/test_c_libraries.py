"""-l and -L mean the same to the interpreter, to a built program, and to its `eval`."""

from driver.workspace import Workspace
from harness.processes import SMELT

IMPORTS = "(import (scheme base) (scheme write) (smelt foreign))"
BASE = "int level = 40; int base(void) { return 1; }"
TOP = "extern int level; int base(void); int top(void) { return level + base() + 1; }"
GAMMA = """double gamma(double x) { return x + 0.5; }
    double through_c(double x) { return gamma(x); }"""


def call(name: str) -> str:
    return f'((foreign-procedure "{name}" () int))'


def call_with_three(name: str) -> str:
    return f'((foreign-procedure "{name}" (double) double) 3)'


class Libraries(Workspace):
    def make_library(self, path: str, source: str, *flags: str) -> None:
        """A shared library, or else an archive whose code cannot be made into one."""
        self.write(path, "").unlink()
        self.write("library.c", source)
        recipe = 'cc -fno-builtin -shared -fPIC library.c -o "$0" "$@"'
        if path.endswith(".a"):
            recipe = 'cc -fno-builtin -fno-pie -c library.c && ar rcs "$0" library.o'
        self.assert_prints(self.command("sh", "-c", recipe, path, *flags), "")

    def check(self, expression: str, answer: str, *options: str, is_shared: bool = True) -> None:
        self.write("main.scm", f"{IMPORTS} (display {expression})")
        self.write("open.scm", f"""(import (scheme base) (scheme eval) (scheme write))
            (display (eval '{expression} (environment '(scheme base) '(smelt foreign))))""")
        no_compiler = {"CC": "false"} if is_shared else {}
        self.assert_prints(self.command(SMELT, *options, "main.scm", **no_compiler), answer)
        for program in "main.scm", "open.scm":
            self.assert_prints(self.smelt("run", *options, program), answer)

    def test_own_function_hides_that_of_the_c_library(self) -> None:
        both = f'(list {call_with_three("gamma")} {call_with_three("through_c")})'
        self.make_library("shared/libmine.so", GAMMA)
        self.check(both, "(3.5 3.5)", "-Lshared", "-lmine")
        self.check(f'(< {call_with_three("gamma")} 1)', "#t", "-Lshared", "-lm", "-lmine")
        self.make_library("static/libmine.a", GAMMA)
        self.check(both, "(3.5 3.5)", "-Lstatic", "-Lshared", "-lmine", is_shared=False)

    def test_first_library_with_a_name_supplies_it(self) -> None:
        for suffix in "so", "a":
            for number in 1, 2:
                source = f"int answer(void) {{ return {number}; }}"
                self.make_library(f"{suffix}/lib{number}.{suffix}", source)
            self.check(call("answer"), "2", "-L", suffix, "-l2", "-l1", is_shared=suffix == "so")

    def test_shared_libraries_use_one_another_in_any_order(self) -> None:
        self.make_library("c/libbase.so", BASE)
        self.make_library("c/libtop.so", TOP)
        self.check(call("top"), "42", "-Lc", "-ltop", "-lbase")
        self.check(call("top"), "42", "-Lc", "-lbase", "-ltop")

    def test_static_libraries_use_others_in_any_order(self) -> None:
        for base, top in ("a", "a"), ("a", "so"), ("so", "a"):
            self.make_library(f"{base}{top}/libbase.{base}", BASE)
            self.make_library(f"{base}{top}/libtop.{top}", TOP)
            self.check(call("top"), "42", "-L", base + top, "-lbase", "-ltop", is_shared=False)

    def test_static_library_uses_the_variables_of_the_c_library(self) -> None:
        source = "#include <stdio.h>\nint answer(void) { return fileno(stderr); }"
        self.make_library("libanswer.a", source)
        self.check(call("answer"), "2", "-L.", "-l:libanswer.a", is_shared=False)

    def test_library_that_only_another_needs(self) -> None:
        self.make_library("far/libbase.so", BASE)
        self.make_library("near/libtop.so", TOP, "-Lfar", "-lbase")
        self.check(call("top"), "42", "-Lnear", "-Lfar", "-ltop")
        self.check(call("base"), "1", "-Lnear", "-Lfar", "-ltop")

    def test_library_that_needs_another_and_has_folders_of_its_own(self) -> None:
        self.make_library("far/libbase.so", BASE)
        flags = ["-Lfar", "-lbase", "-Wl,--enable-new-dtags,-rpath,/nowhere"]
        self.make_library("near/libtop.so", TOP, *flags)
        self.check(call("top"), "42", "-Lnear", "-Lfar", "-ltop")

    def test_library_that_is_loaded_later_is_found_in_the_folders(self) -> None:
        self.make_library("c/libbase.so", BASE)
        self.check('(shared-library? (load-shared-library "libbase.so"))', "#t", "-Lc")

    def test_static_executable(self) -> None:
        self.make_library("c/libbase.a", BASE)
        self.make_library("c/libtop.a", TOP)
        self.write("main.scm", f'{IMPORTS} (display {call("top")})')
        self.assert_run("42", 1, "--static", "-Lc", "-lbase", "-ltop")

    def test_linker_script(self) -> None:
        self.make_library("c/libbase.so", BASE)
        self.make_library("c/libtop.so.1", TOP, "-Wl,-soname,libtop.so.1")
        for script in "INPUT(libtop.so.1 -lbase)", f"""/* GNU ld script, (of sorts) */
                GROUP ( {self.folder}/c/libtop.so.1 AS_NEEDED ( libbase.so ) )""":
            self.write("c/libtop.so", script)
            self.check(call("top"), "42", "-Lc", "-ltop")

    def test_parts_of_the_c_library(self) -> None:
        options = [f"-l{name}" for name in ("util", "pthread", "dl", "rt", "m", "c")]
        self.check('(procedure? (foreign-procedure "openpty" () int))', "#t", *options)

    def test_library_of_the_c_compiler(self) -> None:
        expression = '((foreign-procedure "__popcountdi2" (long) int) 7)'
        self.check(expression, "3", "-lgcc_s", is_shared=False)

    def test_awkward_names(self) -> None:
        self.make_library("a b;c/libbase.so", BASE)
        self.make_library("a b;c/libthe top.so", TOP, "-La b;c", "-lbase")
        self.check(call("top"), "42", "-La b;c", "-lthe top")

    def test_interpreter_passes_nothing_on_to_children(self) -> None:
        self.make_library("a b/libbase.so", BASE)
        program = """(import (scheme base) (scheme write) (scheme process-context) (smelt process))
            (write (command-line))
            (display (process-output->string '("sh" "-c" "env | sort; ls /proc/self/fd")))"""
        plain = self.smelt("-e", program, "word")
        self.assertIn("PATH=", plain.stdout)
        self.assert_prints(self.smelt("-La b", "-lbase", "-e", program, "word"), plain.stdout)

    def test_what_is_missing(self) -> None:
        self.write("libcircle.so", "INPUT(-lcircle -labsent)")
        for option, message in ("-labsent", "-labsent"), ("-Labsent", "folder absent"):
            self.assert_fails(self.smelt(option, "main.scm"), 1, message)
            self.assert_fails(self.smelt("run", option, "main.scm"), 1, message)
        outcome = self.smelt("-L.", "-lcircle", "main.scm", CC="false")
        self.assert_fails(outcome, 1, "the linker could not supply it")
