"""`smelt run` and its cache."""

import os
import time
from pathlib import Path

from driver.workspace import IMPORTS, IS_EMULATED, Workspace, library
from harness.processes import BUILD, SMELT, Outcome, finish, start


class Cache(Workspace):
    def entries(self) -> list[Path]:
        return list(self.cache.glob("*.smelt-program"))

    def test_input_and_status_pass_through(self) -> None:
        self.write("main.scm", IMPORTS + "(display (read-line)) (exit 3)")
        for line in "first", "second":
            self.assertEqual(self.smelt("run", "main.scm", stdin=line), Outcome(3, line, ""))
        self.assertEqual(self.link_count(), 1)

    def test_contents_count_and_times_do_not(self) -> None:
        self.assert_run("hello", 1)
        source = self.folder / "main.scm"
        text, status = source.read_text(), source.stat()
        source.write_text(text.replace("hello", "jello"))
        os.utime(source, ns=(status.st_atime_ns, status.st_mtime_ns))
        self.assert_run("jello", 1)
        source.write_text(text)
        self.assert_run("hello", 0)

    def test_clock_that_passes_the_time_of_an_input_is_no_change(self) -> None:
        """That happens once a clock has been set back, and more often in a slow build."""
        self.write("clock.c", f"""
            #include <stdlib.h>
            #include <sys/syscall.h>
            #include <time.h>
            #include <unistd.h>
            __attribute__((constructor)) static void spare_the_compiler(void) {{
              unsetenv("LD_PRELOAD");
            }}
            int clock_gettime(clockid_t clock, struct timespec *time) {{
              static int readings;
              if (clock != CLOCK_REALTIME || readings++)
                return syscall(SYS_clock_gettime, clock, time);
              *time = (struct timespec){{{int(time.time()) - 1}}};
              return 0;
            }}""")
        self.assert_prints(self.command("cc", "-shared", "-fPIC", "clock.c", "-o", "clock.so"), "")
        self.command("cp", "-r", SMELT, BUILD / "include", BUILD / "libsmelt.a", ".")
        # Under QEMU the variable must reach only the emulated program.
        setting = "QEMU_SET_ENV=LD_PRELOAD" if IS_EMULATED else "LD_PRELOAD"
        for _ in range(2):
            outcome = self.command("env", f"{setting}=./clock.so", "./smelt", "run", "main.scm")
            self.assert_prints(outcome, "hello")
        self.assertEqual(self.link_count(), 1)

    def test_libraries_and_included_files(self) -> None:
        self.write("main.scm", '(import (scheme base) (scheme write) (part)) (include "show.scm")')
        self.write("show.scm", "(display answer)")
        self.write("part.sld", library("part", "one"))
        self.assert_run("one", 1, "-Ifirst")
        self.assert_run("one", 0, "-Ifirst")
        self.write("part.sld", library("part", "two"))
        self.assert_run("two", 1, "-Ifirst")
        self.write("show.scm", "(write answer)")
        self.assert_run('"two"', 1, "-Ifirst")
        self.write("first/part.sld", library("part", "nearer"))
        self.assert_run('"nearer"', 1, "-Ifirst")
        (self.folder / "show.scm").unlink()
        self.assert_fails(self.smelt("run", "-Ifirst", "main.scm"), 1, "show.scm")

    def test_flags_and_compiler(self) -> None:
        self.assert_run("hello", 1)
        self.assert_run("hello", 1, "--disable=all")
        self.assert_run("hello", 1, "--static")
        self.assert_run("hello", 1, "--native")
        self.assert_run("hello", 1, "-Dfeature")
        self.assert_run("hello", 1, "-Alast")
        self.assert_run("hello", 1, "-lm")
        self.assert_run("hello", 1, SMELT_PATH="elsewhere")
        self.assert_run("hello", 1, SMELT_CFLAGS="-O0 -DOTHER")
        self.assert_run("hello", 0)
        self.set_compiler(before_linking=": a new version")
        self.assert_run("hello", 1)

    def test_another_smelt(self) -> None:
        self.assert_run("hello", 1)
        self.command("cp", "-r", SMELT, BUILD / "include", BUILD / "libsmelt.a", ".")
        self.assert_prints(self.command("./smelt", "run", "main.scm"), "hello")
        self.assertEqual(self.link_count(), 2)

    def test_damaged_entry_is_rebuilt(self) -> None:
        self.assert_run("hello", 1)
        [entry] = self.entries()
        whole = entry.read_bytes()
        for damaged in b"", whole[:-1], whole.replace(b"hello", b"jello"):
            entry.write_bytes(damaged)
            self.assert_run("hello", 1)
        self.assert_run("hello", 0)

    def test_parallel_runs(self) -> None:
        command = [str(SMELT), "run", "main.scm"]
        for process in [start(command, self.folder, self.environment) for _ in range(4)]:
            self.assert_prints(finish(process), "hello")
        self.assertEqual(len(self.entries()), 1)
        self.assert_run("hello", 0)

    def test_least_recently_used_entries_go(self) -> None:
        self.assert_run("hello", 1, "-Ia")
        bound = f"{2.5 * self.entries()[0].stat().st_size / 2**20:.6f}"
        self.assert_run("hello", 1, "-Ib")
        bystander = self.write("../cache/notes.txt", "not an entry")
        self.write("../cache/.smelt-unfinished-abcdef", "left by a run that was killed")
        for path in self.cache.iterdir():
            os.utime(path, (0, 0))
        self.assert_run("hello", 0, "-Ia")
        self.assert_run("hello", 1, "-Ic", SMELT_CACHE_MEGABYTES=bound)
        self.assertEqual(len(self.entries()), 2)
        self.assert_run("hello", 0, "-Ia")
        self.assertTrue(bystander.exists())

    def test_entry_larger_than_the_bound_is_not_kept(self) -> None:
        self.assert_run("hello", 1)
        [entry] = self.entries()
        bound = f"{1.5 * entry.stat().st_size / 2**20:.6f}"
        self.assert_run("hello", 1, "--static", SMELT_CACHE_MEGABYTES=bound)
        self.assertEqual(self.entries(), [entry])

    def test_default_folder_is_private(self) -> None:
        self.assert_run("hello", 1, SMELT_CACHE_DIR="", XDG_CACHE_HOME="", HOME=str(self.root))
        self.assertEqual((self.root / ".cache/smelt").stat().st_mode & 0o777, 0o700)
        self.assert_run("hello", 0, SMELT_CACHE_DIR="", XDG_CACHE_HOME=str(self.root / ".cache"))

    def test_folder_that_others_can_write_is_not_used(self) -> None:
        self.assert_run("hello", 1)
        self.cache.chmod(0o777)
        outcome = self.smelt("run", "main.scm")
        self.assertEqual((outcome.status, outcome.stdout, self.link_count()), (0, "hello", 2))
        self.assertIn("other users can write to it", outcome.stderr)

    def test_source_from_a_pipe_is_not_cached(self) -> None:
        self.assert_prints(self.smelt("run", "/dev/stdin", stdin=IMPORTS + "(display 1)"), "1")
        self.assertEqual(self.entries(), [])
