"""`smelt build`: what it writes, and what it must leave alone."""

import os
import shutil
import signal
import stat

from driver.workspace import IMPORTS, Workspace, library
from harness.processes import BUILD, ROOT, SMELT, finish, start

# Enough code for several units, so that one calls a vectorized loop that another defines.
WALKERS = "".join(
    f"(define (walk{n} x) (when (pair? x) (walk{n} (cdr x)) (write (cons {n} x))))"
    f"(walk{n} (cdr (command-line)))\n"
    for n in range(150)
)
SEVERAL_UNITS = f"""{IMPORTS} (import (srfi 4))
    (define numbers (make-f64vector 100 1.))
    (do ((i 0 (+ i 1))) ((= i 100)) (f64vector-set! numbers i (+ 2. (f64vector-ref numbers i))))
    (display (f64vector-ref numbers 99)) {WALKERS}"""


class Output(Workspace):
    def test_default_name(self) -> None:
        self.write("v1.0/tool.2.scm", IMPORTS + "(write (command-line))")
        self.assert_prints(self.smelt("build", "v1.0/tool.2.scm"), "")
        self.assert_prints(self.command("v1.0/tool.2", "x"), '("v1.0/tool.2" "x")')

    def test_awkward_paths(self) -> None:
        name = "a b'c\"d $(touch e) \\ λ*"
        self.write(f"{name}/{name}.scm", IMPORTS + '(display "hello")')
        self.assert_prints(self.smelt("build", f"{name}/{name}.scm", TMPDIR=name), "")
        self.assert_prints(self.command(f"{name}/{name}"), "hello")
        self.assertEqual(sorted(os.listdir(self.folder)), [name, "main.scm"])
        self.assertEqual(sorted(os.listdir(self.folder / name)), [name, f"{name}.scm"])

    def test_emitted_c_is_one_file_that_compiles(self) -> None:
        self.assert_prints(self.smelt("build", "--emit-c", "main.scm", "-omain.c", CC="none"), "")
        self.assertFalse(os.access(self.folder / "main.c", os.X_OK))
        runtime = [f"-I{BUILD}/include", f"{BUILD}/libsmelt.a", "-lgmp", "-lunistring", "-lm"]
        # Debugging information brings labels of its own, which those of the tables must avoid.
        self.command("cc", "-g", "-no-pie", "main.c", *runtime).require_status(0, "the C compiler")
        self.assert_prints(self.command("./a.out"), "hello")

    def test_dumping_the_ir_writes_only_the_file_that_is_named(self) -> None:
        outcome = self.smelt("build", "--dump-ir", "main.scm", CC="none")
        self.assertIn("(function ", outcome.stdout)
        self.assertEqual((outcome.status, os.listdir(self.folder)), (0, ["main.scm"]))
        self.assert_prints(self.smelt("build", "--dump-ir", "main.scm", "-oout"), outcome.stdout)
        self.assert_prints(self.command("./out"), "hello")

    def test_a_library_is_no_program(self) -> None:
        self.write("part.sld", library("part", "one"))
        for command in ["build"], ["build", "--emit-c"], ["run"], ["explain"], ["profile"]:
            self.assert_fails(self.smelt(*command, "part.sld"), 1, "holds a library and no program")
        self.assertFalse((self.folder / "part").exists())
        self.write("main.scm", library("part", "one") + IMPORTS + "(import (part)) (write answer)")
        self.assert_run('"one"', 1)

    def test_static(self) -> None:
        self.write("main.scm", IMPORTS + "(display (expt 2 (* 100 (length (command-line)))))")
        self.assert_prints(self.smelt("build", "main.scm", "--static"), "")
        self.assert_prints(self.command("./main"), str(2**100))
        self.assertNotIn("NEEDED", self.command("readelf", "--dynamic", "main").stdout)

    def test_two_builds_are_identical(self) -> None:
        """Whatever the folder, the temporary folder, Smelt's own place and the number of cores."""
        home = self.folder / "a home"
        home.mkdir()
        self.command("cp", "-r", SMELT, BUILD / "include", *BUILD.glob("*.a"), home)
        self.write("one/main.scm", SEVERAL_UNITS)
        self.write("the other/deeper/main.scm", SEVERAL_UNITS)
        (self.folder / "link").symlink_to("the other/deeper")
        core = min(os.sched_getaffinity(0))
        script = f"""
            (cd one && "$0" build main.scm) &&
            (cd link && TMPDIR=.. taskset -c {core} "$1" build main.scm) &&
            cmp one/main link/main && one/main"""
        for compiler in self.environment["CC"], "clang":
            outcome = self.command("sh", "-c", script, SMELT, home / "smelt", CC=compiler)
            self.assert_prints(outcome, "3.0")
        self.assertTrue(any("hot1" in command for command in self.compiler_commands()))

    def test_two_builds_for_debugging_are_identical(self) -> None:
        for output in "one", "two":
            outcome = self.smelt("build", "main.scm", "-o", output, CC="clang", SMELT_CFLAGS="-g")
            self.assert_prints(outcome, "")
        self.assert_prints(self.command("cmp", "one", "two"), "")

    def test_clang_links_a_kernel_from_another_unit(self) -> None:
        source = str(ROOT / "bench/library/sorting.scm")
        self.assert_prints(self.smelt("build", source, "-o", "main", CC="clang"), "")
        self.assertRegex(self.command("nm", "main").stdout, r" T kernel_f\w+\n")

    def test_link_as_output_stays_a_link(self) -> None:
        target = self.write("target", "old")
        (self.folder / "main").symlink_to("target")
        self.assert_prints(self.smelt("build", "main.scm"), "")
        self.assertTrue((self.folder / "main").is_symlink())
        self.assert_prints(self.command(target), "hello")

    def test_dangling_link_as_output_gets_its_target(self) -> None:
        (self.folder / "links").mkdir()
        (self.folder / "links/out").symlink_to("../target")
        self.assert_prints(self.smelt("build", "main.scm", "-o", "links/out"), "")
        self.assert_prints(self.command("./target"), "hello")
        (self.folder / "main").symlink_to("main")
        self.assert_fails(self.smelt("build", "main.scm"), 1, "cannot write main")

    def test_standard_output_is_appended_to(self) -> None:
        log = self.write("log", "old\n")
        script = '"$0" build --emit-c main.scm -o /dev/stdout >>log'
        self.assert_prints(self.command("sh", "-c", script, SMELT), "")
        self.assertRegex(log.read_text(), "(?s)^old\n.*runtime/program.h")

    def test_another_descriptor_is_appended_to(self) -> None:
        log = self.write("log", "old\n")
        script = '"$0" build --emit-c main.scm -o /dev/fd/3 3>>log'
        self.assert_prints(self.command("sh", "-c", script, SMELT), "")
        self.assertRegex(log.read_text(), "(?s)^old\n.*runtime/program.h")
        self.assert_fails(self.smelt("build", "main.scm", "-o", "/dev/fd/9"), 1, "Bad file desc")

    def test_a_pipe_that_is_the_source_is_not_the_output(self) -> None:
        outcome = self.command("sh", "-c", 'cat main.scm | "$0" build /dev/stdin', SMELT)
        self.assert_fails(outcome, 1, "would overwrite the input")

    def test_a_static_link_of_eval_is_quiet(self) -> None:
        self.write("main.scm", "(display (eval 1 (environment '(scheme base))))")
        self.assert_run("1", 1, "--static")

    def test_pipe_as_output_is_written_to(self) -> None:
        os.mkfifo(self.folder / "pipe")
        script = 'cat pipe & "$0" build --emit-c main.scm -o pipe; wait'
        self.assertIn("runtime/program.h", self.command("sh", "-c", script, SMELT).stdout)
        self.assertTrue(stat.S_ISFIFO((self.folder / "pipe").stat().st_mode))


class Safety(Workspace):
    def test_inputs_are_never_overwritten(self) -> None:
        inputs = {
            "program": '(import (scheme base) (part)) (include "more.scm")',
            "part.sld": library("part", "yes"),
            "more.scm": "(define more answer)",
        }
        for name, text in inputs.items():
            self.write(name, text)
        (self.folder / "alias").symlink_to("more.scm")
        os.link(self.folder / "part.sld", self.folder / "hard")
        self.assert_fails(self.smelt("build", "program"), 1, "would overwrite the input program")
        for output in "./program", "part.sld", "more.scm", "alias", "hard":
            for option in "--verify", "--emit-c":
                outcome = self.smelt("build", "program", "-o", output, option)
                self.assert_fails(outcome, 1, "would overwrite the input")
        self.assertEqual({name: (self.folder / name).read_text() for name in inputs}, inputs)

    def test_other_scheme_source_is_not_overwritten(self) -> None:
        self.write("main.scm.bak", "1")
        self.assert_fails(self.smelt("build", "main.scm.bak"), 1, "would overwrite Scheme source")
        self.assert_prints(self.smelt("main.scm"), "hello")

    def test_smelt_does_not_overwrite_itself(self) -> None:
        self.command("cp", SMELT, ".")
        self.write("smelt.scm", "1")
        self.assert_fails(self.command("./smelt", "build", "smelt.scm"), 1, "would overwrite")

    def test_unusable_paths(self) -> None:
        self.assert_fails(self.smelt("build", "absent.scm"), 1, "absent.scm")
        self.assert_fails(self.smelt("run", "absent.scm"), 1, "absent.scm")
        self.assert_fails(self.smelt("build", "../cache"), 1, "../cache")
        self.assert_fails(self.smelt("build", "main.scm", "-o", "."), 1, "it is a folder")
        self.assert_fails(self.smelt("build", "main.scm", "-o", "no/where"), 1, "write no/where")
        self.assert_fails(self.smelt("build", "main.scm", TMPDIR="no"), 1, "temporary folder in no")

    def test_failures_leave_the_old_output(self) -> None:
        output = self.write("main", "old")
        self.set_compiler(before_linking="exit 1")
        self.assert_fails(self.smelt("build", "main.scm"), 1, "failed. CC must name")
        script = 'trap "" XFSZ; ulimit -f 0; "$0" build --emit-c main.scm'
        self.assert_fails(self.command("sh", "-c", script, SMELT), 1, "cannot write main")
        self.write("main.scm", IMPORTS + "\n  (if)")
        self.assert_fails(self.smelt("build", "main.scm"), 1, "main.scm:3:3: ")
        self.assertEqual(output.read_text(), "old")

    def test_interrupt_stops_the_compiler_and_cleans_up(self) -> None:
        output = self.write("main", "old")
        # The sleeper holds our end of standard error open, so `finish` waits for it too.
        self.set_compiler(before_linking='touch "$TMPDIR/litter"; echo >&2; sleep 1000')
        command = ["env", "--default-signal", str(SMELT), "build", "main.scm"]
        names = "TERM INT HUP USR1 ALRM PROF VTALRM PWR".split()
        for number in [signal.Signals[f"SIG{name}"] for name in names]:
            process = start(command, self.folder, self.environment)
            assert process.stderr
            self.assertEqual(process.stderr.readline(), b"\n")
            process.send_signal(number)
            self.assertEqual(finish(process).status, -number)
        self.assertEqual(output.read_text(), "old")

    def test_clock_of_transformers_is_no_interrupt(self) -> None:
        self.write("main.scm", IMPORTS + "(define-syntax one (lambda (form) 1)) (display (one))")
        self.set_compiler(before_linking="kill -s VTALRM $PPID")
        self.assert_run("1", 1)

    def test_ignored_signals_stay_ignored(self) -> None:
        self.set_compiler(before_linking="kill -HUP $PPID")
        outcome = self.command("env", "--ignore-signal=HUP,CHLD", SMELT, "run", "main.scm")
        self.assert_prints(outcome, "hello")

    def test_small_address_space(self) -> None:
        script = 'ulimit -v 1000000; "$0" run main.scm'
        self.assert_prints(self.command("sh", "-c", script, SMELT), "hello")


class Toolchain(Workspace):
    def test_missing_or_wrong_compiler(self) -> None:
        for command in "build", "run":
            outcome = self.smelt(command, "main.scm", CC="no-such-cc -m64")
            self.assert_fails(outcome, 1, "cannot find the C compiler 'no-such-cc'. Install")
        self.assert_fails(self.smelt("build", "main.scm", CC="true"), 1, "neither GCC nor Clang")

    def test_compiler_of_several_words_and_our_flags_last(self) -> None:
        compiler = f"env {self.environment['CC']} -DFIRST"
        outcome = self.smelt("run", "main.scm", CC=compiler, SMELT_CFLAGS=" -O0  -DLAST ")
        self.assert_prints(outcome, "hello")
        for command in self.compiler_commands()[1:]:
            # The tables hold no code, so they never get debugging information.
            ending = " -g0" if "/tables.s " in command else ""
            self.assertRegex(command, f"^-DFIRST .* -O0 -DLAST{ending}$")

    def test_clang_under_a_path_with_a_space(self) -> None:
        compiler = self.folder / "my gcc"
        compiler.symlink_to(shutil.which("clang") or "clang")
        self.assert_prints(self.smelt("run", "main.scm", CC=str(compiler)), "hello")

    def test_smelt_through_a_link_and_moved(self) -> None:
        home = self.folder / "new home"
        home.mkdir()
        (self.folder / "link").symlink_to(home / "smelt")
        self.command("cp", SMELT, home)
        self.assert_fails(self.command("./link", "run", "main.scm"), 1, "find Smelt's runtime")
        self.command("cp", "-r", BUILD / "include", BUILD / "libsmelt.a", home)
        self.assert_prints(self.command("./link", "run", "main.scm"), "hello")
