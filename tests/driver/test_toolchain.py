"""The C compiler's command line, and what is said when that compiler lets us down."""

from driver.workspace import IS_EMULATED, Workspace

CALLER = """(import (scheme base) (scheme write) (smelt foreign))
(display ((foreign-procedure "answer" () int)))
"""


class CommandLine(Workspace):
    def make_library(self, folder: str, name: str) -> None:
        self.write("answer.c", "int answer(void) { return 42; }")
        (self.folder / folder).mkdir(exist_ok=True)
        command = ["cc", "-shared", "-fPIC", "answer.c", "-o", f"./{folder}/lib{name}.so"]
        self.command(*command).require_status(0, "the C compiler")

    def test_a_library_may_use_the_names_that_smelt_does(self) -> None:
        names = ["constants", "globals", "lines", "names", "sites", "symbols", "trails"]
        names += ["map_get", "link_library"]  # of the evaluator
        self.write("tables.c", "".join(f"int {name}(void) {{ return 7; }}\n" for name in names))
        command = ["cc", "-shared", "-fPIC", "tables.c", "-o", "libtables.so"]
        self.command(*command).require_status(0, "the C compiler")
        calls = "".join(f'(display ((foreign-procedure "{name}" () int)))' for name in names)
        imports = "(import (scheme base) (scheme eval) (scheme write) (smelt foreign))"
        self.write("main.scm", f"{imports} {calls} (eval 1 (environment))")
        for compiler in "gcc", "clang":
            outcome = self.smelt("build", "-L", ".", "-l", "tables", "main.scm", CC=compiler)
            self.assert_prints(outcome, "")
            self.assert_prints(self.command(self.folder / "main"), "7" * len(names))

    def test_names_stay_names(self) -> None:
        # These would be read as more options, by the compiler or by the linker.
        self.write("options", "--no-such-option")
        for name in "-v", "@options", "a,-z,b=c %s $HOME;'\\\"*":
            self.make_library(name, name)
            self.write(f"{name}/{name}.scm", CALLER)
            for compiler in "gcc", "clang":
                words = ["build", "-L", name, "-l", name, "-o", f"{name}.out", "--"]
                outcome = self.smelt(*words, f"{name}/{name}.scm", CC=compiler, TMPDIR=name)
                self.assert_prints(outcome, "")
                self.assert_prints(self.command(self.folder / f"{name}.out"), "42")

    def test_folders_that_the_loader_would_misread(self) -> None:
        self.write("main.scm", CALLER)
        for folder in "a:b", "$ORIGIN":
            self.make_library(folder, "answer")
            outcome = self.smelt("build", "main.scm", "-L", folder, "-l", "answer")
            self.assert_fails(outcome, 1, "rename the folder, or use --static")


class Failures(Workspace):
    def test_compiler_that_cannot_start(self) -> None:
        self.command("sh", "-c", "echo '#!/no/such/shell' >broken && chmod +x broken")
        # QEMU has no true `vfork`, so there it seems to start and fail.
        advice = "CC must name a working" if IS_EMULATED else "Set CC to a GCC"
        self.assert_fails(self.smelt("build", "main.scm", CC="./broken"), 1, advice)

    def test_compiler_that_is_killed(self) -> None:
        self.set_compiler(before_linking="kill -KILL $$")
        self.assert_fails(self.smelt("build", "main.scm"), 1, "may have run out of memory")

    def test_compiler_that_fails(self) -> None:
        outcome = self.smelt("build", "main.scm", CC="false")
        self.assert_fails(outcome, 1, "'false' failed. CC must name a working GCC or Clang")

    def test_missing_library(self) -> None:
        outcome = self.smelt("build", "main.scm", "-l", "no-such-library")
        self.assert_fails(outcome, 1, "-lno-such-library")
        self.assertIn("any -l are right", outcome.stderr)
