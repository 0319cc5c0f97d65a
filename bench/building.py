#!/usr/bin/env python3
"""Measures a first build, and builds after an edit, beside Chez Scheme's `compile-program`.

Each program is one file that both systems can compile. Times are processor seconds, with those of
the C compiler, and the least of several runs. CHEZ names Chez's executable.

The edits are a comment at the top, and a new statement with an effect at the start of a procedure.
That is tried on several procedures, evenly spaced through the file, and the median and the worst
are shown as parts of the first build. An edit of code that is never used is not counted.
"""

import argparse
import os
import re
import resource
import shutil
import statistics
import tempfile
from pathlib import Path

from systems import BENCH, Command, chez_compilation, execute, print_row

# The heading of a procedure, when the next line starts an expression.
HEADING = r"^ *\(define (?:\(|\S+\s+\(lambda \()[^()\n]*\)\n(?= *\((?!def))"
PROCEDURE = re.compile(HEADING, re.MULTILINE)


def seconds(command: Command, folder: Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    execute(command, folder)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def edited_texts(text: str, count: int) -> list[str]:
    found = list(PROCEDURE.finditer(text))
    chosen = [found[(2 * index + 1) * len(found) // (2 * count)] for index in range(count)]
    return [f"{text[:at.end()]}(if (char-ready?) (newline))\n{text[at.end():]}" for at in chosen]


def measure(smelt: Path, source: Path, scratch: Path, runs: int, edits: int) -> list[float]:
    """The seconds for Chez, a first build, a comment, and the median and the worst edit."""
    cache = scratch / "cache"
    os.environ["SMELT_CACHE_DIR"] = str(cache)
    text = source.read_text()

    def build(text: str) -> float:
        (scratch / "main.scm").write_text(text)
        return seconds([smelt, "build", "main.scm"], scratch)

    chez = chez_compilation(source, scratch)
    execute(chez, scratch)  # this also compiles the libraries that stand in for R7RS's
    chez_times, first_times = [], []
    for _ in range(runs):
        chez_times.append(seconds(chez, scratch))
        shutil.rmtree(cache, ignore_errors=True)
        first_times.append(build(text))
    comment = min(build(";; a comment\n" * (run + 1) + text) for run in range(runs))
    edit_times = []
    for edited in edited_texts(text, edits):
        before = set(cache.iterdir())
        time = build(edited)
        if set(cache.iterdir()) != before:
            edit_times.append(time)
    return [
        min(chez_times), min(first_times), comment, statistics.median(edit_times), max(edit_times)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("programs", nargs="*", type=Path, help="by default, bench/ordinary/*.scm")
    parser.add_argument("--smelt", type=Path, default=BENCH.parent / "build/smelt")
    parser.add_argument("--runs", type=int, default=2)
    parser.add_argument("--edits", type=int, default=9)
    options = parser.parse_args()
    programs = options.programs or sorted((BENCH / "ordinary").glob("*.scm"))
    width = max(len(program.stem) for program in programs)
    print_row(width, "", "Chez", "first", "/ Chez", "comment", "edit", "worst")
    for program in programs:
        with tempfile.TemporaryDirectory() as scratch:
            chez, first, *later = measure(
                options.smelt.resolve(), program.resolve(), Path(scratch), options.runs,
                options.edits,
            )
        shares = [f"{time / first:.0%}" for time in later]
        times = [f"{chez:.2f}", f"{first:.2f}", f"{first / chez:.1f}x"]
        print_row(width, program.stem, *times, *shares)


if __name__ == "__main__":
    main()
