"""After an edit, a build compiles only the C that has changed, and gives the same executable."""

import os
import re

from driver.workspace import IMPORTS, Workspace

# Each procedure has its own symbols, constants, global, closure, errors and calls.
PROCEDURE = """
(define count{n} 0)
(define (walk{n} x)
  (set! count{n} (+ count{n} 1))
  (cond ((pair? x) (walk{n} (cdr x)) (write (list '(item {n}) count{n} (car (car x)))))
        ((vector? x) (for-each (lambda (y) (walk{n} (cons y x))) (vector->list x)))
        (else (case x ((a{n}) 1) ((b{n}) 2) ((c{n}) 3) (else "other{n}")))))
(when (= (length (command-line)) {n}) (write (walk{n} (read))))
"""
PROGRAM = IMPORTS + "(import (scheme read))" + "".join(PROCEDURE.format(n=n) for n in range(1, 121))
EDIT = ('(else "other60")', "(else\n (if (string? x) (cdr x) (list 'novel \"new\" '(1 2))))")


class Rebuilding(Workspace):
    def build(self, text: str, output: str = "main", **environment: str) -> int:
        """Gives the number of units of C that were compiled."""
        self.write("main.scm", text)
        self.write("../commands", "")
        self.assert_prints(self.smelt("build", "main.scm", "-o", output, **environment), "")
        return sum(bool(re.search(r" -c \S+\.c ", line)) for line in self.compiler_commands())

    def assert_same_as_afresh(self, text: str) -> None:
        self.assertGreater(self.build(text, "afresh", SMELT_CACHE_DIR=str(self.root / "empty")), 4)
        self.assert_prints(self.command("cmp", "main", "afresh"), "")

    def test_an_edit_recompiles_only_its_unit(self) -> None:
        self.build(PROGRAM)
        edited = PROGRAM.replace(*EDIT)
        self.assertEqual(self.build(edited), 1)
        self.assert_same_as_afresh(edited)
        outcome = self.command("./main", *["x"] * 59, stdin="5")
        self.assert_prints(outcome, '(novel "new" (1 2))')

    def test_a_comment_recompiles_nothing(self) -> None:
        self.build(PROGRAM)
        commented = ";; one\n;; two\n" + PROGRAM.replace("(define count7", ";; 3\n(define count7")
        self.assertEqual(self.build(commented), 0)
        self.assert_same_as_afresh(commented)
        self.assert_fails(self.command("./main", stdin="(1)"), 70, "main.scm:8:")

    def test_the_line_table_follows_the_source(self) -> None:
        source = IMPORTS + """(define (walk x)
            (when (pair? x)
              (walk (cdr x))
              (write (vector-ref (car x) 1))))
            (walk (command-line))"""
        for compiler in self.environment["CC"], "clang":
            for flags in "", "-gdwarf-5", "-gz":
                with self.subTest(compiler=compiler, flags=flags):
                    self.build(source, CC=compiler, SMELT_CFLAGS=flags)
                    self.build("\n" * 70000 + source, CC=compiler, SMELT_CFLAGS=flags)
                    table = self.command("readelf", "--debug-dump=decodedline,info", "main").stdout
                    rows = {int(line) for line in re.findall(r"main\.scm +(\d+) ", table)}
                    calls = {int(line, 0) for line in re.findall(r"call_line +: (\w+)", table)}
                    self.assertTrue({70003, 70005} <= rows <= {0, *range(70001, 70007)}, rows)
                    self.assertIn(70005, calls)
                    self.assertLess(max(calls), 70007)

    def rows_of_main(self) -> list[int]:
        table = self.command("readelf", "--debug-dump=decodedline", "main").stdout
        return [int(line) for line in re.findall(r"main\.scm +(\d+) ", table)]

    def test_a_kernel_keeps_to_the_lines_of_its_loop(self) -> None:
        source = IMPORTS + (
            "(define v (make-vector (length (command-line)) 1))"
            "(do ((i 0 (+ i 1))) ((= i (vector-length v)))"
            "  (vector-set! v i (+ (vector-ref v i) 1)))"
            "(write v)"
        )
        for flags in "", "-g1":
            with self.subTest(flags=flags):
                self.build(source, SMELT_CFLAGS=flags)
                self.assertIn("_cloned", self.command("readelf", "-Ws", "main").stdout)
                self.assertEqual(set(self.rows_of_main()) - {0}, {2})

    def test_flags_in_the_compilers_name_count_for_lines(self) -> None:
        compiler = self.environment["CC"] + " -flto -ffat-lto-objects"
        self.build(IMPORTS + "(write (command-line))", CC=compiler)
        self.assertEqual(set(self.rows_of_main()) - {0}, {2})

    def test_a_damaged_object_is_compiled_again(self) -> None:
        count = self.build(PROGRAM)
        before = (self.folder / "main").read_bytes()
        objects = sorted(self.cache.glob("*.smelt-object"))
        self.assertEqual(len(objects), count)
        objects[0].write_bytes(objects[0].read_bytes().replace(b"ELF", b"elf"))
        objects[1].write_bytes(b"")
        self.assertEqual(self.build(PROGRAM), 2)
        self.assertTrue((self.folder / "main").read_bytes() == before)

    def test_flags_and_headers_count(self) -> None:
        source, flags = IMPORTS + "(write 1)", "-O0 -include extra.h"
        self.write("extra.h", "")
        self.assertEqual(self.build(source), 1)
        self.assertEqual([self.build(source, SMELT_CFLAGS=flags) for _ in range(2)], [1, 0])
        self.write("extra.h", "int extra;")
        self.assertEqual(self.build(source, SMELT_CFLAGS=flags), 1)

    def test_system_headers_and_files_of_flags_count(self) -> None:
        source = IMPORTS + "(write 1)"
        for name, before, after, flags in (
            ("system/extra.h", "", "int extra;", "-O0 -isystem system -include extra.h"),
            ("flags", "-O0", "-O0 -fno-ident", "@flags"),
        ):
            with self.subTest(flags=flags):
                self.write(name, before)
                self.assertEqual([self.build(source, SMELT_CFLAGS=flags) for _ in range(2)], [1, 0])
                self.write(name, after)
                self.assertEqual(self.build(source, SMELT_CFLAGS=flags), 1)

    def test_the_assembler_counts(self) -> None:
        source, path = IMPORTS + "(write 1)", os.environ["PATH"]
        self.assertEqual(self.build(source), 1)
        self.write("script", f'#!/bin/sh\nPATH="{path}" exec as "$@"\n')
        self.assert_prints(self.command("install", "-D", "script", "tools/as"), "")
        self.assertEqual(self.build(source, PATH=f"{self.folder}/tools:{path}"), 1)

    def test_objects_count_against_the_bound(self) -> None:
        self.build(PROGRAM, SMELT_CACHE_MEGABYTES="0.2")
        self.assertLess(sum(path.stat().st_size for path in self.cache.iterdir()), 0.2 * 2**20)

    def test_a_build_needs_no_cache(self) -> None:
        for _ in range(2):
            self.assertEqual(self.build(IMPORTS, SMELT_CACHE_DIR="/dev/null"), 1)
