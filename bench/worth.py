#!/usr/bin/env python3
"""Prints what each optional pass of the compiler is worth, as a table in Markdown.

Each program is translated to C with every pass, and again without each one. For each pass, the few
programs whose C it changes most are built and run under Valgrind, which counts their instructions.
Unlike times, these counts hardly vary between runs, even on a busy machine.

A program runs with its `;; interpreted arguments:` if it has them. Otherwise its last argument,
which sets the amount of work, is made smaller.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from systems import (
    BENCH,
    Command,
    Failure,
    arguments_of,
    comment_in,
    count_instructions,
    execute,
    input_of,
)

SHRINKING = 40


def optional_passes(smelt: Path) -> list[str]:
    """Smelt lists the passes when it is asked to disable one that does not exist."""
    result = subprocess.run([smelt, "build", "--disable=?"], capture_output=True, text=True)
    choices = re.search(r"choose from: all, (.*)", result.stderr)
    if not choices:
        raise Failure(f"{smelt} did not list its passes: {result.stderr}")
    return choices[1].split(", ")


def small_arguments(source: Path) -> list[str]:
    arguments = arguments_of(source, interpreted=True)
    if not arguments or comment_in(source, "interpreted arguments"):
        return arguments
    return [*arguments[:-1], str(max(1, int(arguments[-1]) // SHRINKING))]


@dataclass
class Bench:
    smelt: Path
    scratch: Path
    # These hold what was found with every pass, so that it is found only once.
    lines: dict[Path, Counter[str]] = field(default_factory=dict)
    runs: dict[Path, tuple[int, bytes]] = field(default_factory=dict)

    def build(self, source: Path, *flags: str) -> Path:
        output = self.scratch / "output"
        execute([self.smelt, "build", *flags, source, "-o", output], self.scratch)
        return output

    def lines_of_c(self, source: Path, *flags: str) -> Counter[str]:
        """The lines that call something. Labels, jumps and the digits in names are left out, since
        they change with the mere layout of the code."""
        text = re.sub(r"\d+", "", self.build(source, "--emit-c", *flags).read_text())
        return Counter(line for line in text.splitlines() if "(" in line)

    def run(self, source: Path, *flags: str) -> tuple[int, bytes]:
        """The number of instructions, and the output."""
        command: Command = [self.build(source, *flags), *small_arguments(source)]
        return count_instructions(command, self.scratch, source.parent, input_of(source))

    def change(self, source: Path, name: str) -> float:
        """The share of the lines of C that are there only with the pass, or only without it."""
        if source not in self.lines:
            self.lines[source] = self.lines_of_c(source)
        with_pass, without = self.lines[source], self.lines_of_c(source, f"--disable={name}")
        return 1 - (with_pass & without).total() / (with_pass | without).total()

    def worth(self, source: Path, name: str) -> float:
        if source not in self.runs:
            self.runs[source] = self.run(source)
        count, expected = self.runs[source]
        count_without, output = self.run(source, f"--disable={name}")
        if output != expected:
            raise Failure(f"{source.name} prints something else without the pass {name}")
        return count_without / count


def print_table(bench: Bench, sources: list[Path], names: list[str], sample: int) -> None:
    print(f"| Pass | Changes, of {len(sources)} | Instructions without it, as a multiple |")
    print("| --- | --- | --- |")
    for name in names:
        changes = {source: bench.change(source, name) for source in sources}
        changed = sorted((each for each in sources if changes[each]), key=changes.__getitem__)
        worths = [(bench.worth(each, name), each.stem) for each in changed[-sample:]]
        cells = ", ".join(f"`{stem}` {worth:.2f}" for worth, stem in sorted(worths, reverse=True))
        print(f"| `{name}` | {len(changed)} | {cells} |", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("passes", nargs="*", help="the passes to measure; the default is all")
    parser.add_argument("--folder", type=Path, default=BENCH, help="where the programs are")
    parser.add_argument("--sample", type=int, default=3, help="how many programs to run for each")
    parser.add_argument("--smelt", type=Path, default=BENCH.parent / "build" / "smelt")
    options = parser.parse_args()
    if options.sample < 1:
        parser.error("--sample must be at least 1")
    folder, smelt = options.folder.resolve(), options.smelt.resolve()
    sources = sorted([*folder.glob("*.scm"), *folder.glob("ordinary/*.scm")])
    if not sources:
        parser.error(f"no programs in {options.folder}")
    try:
        with tempfile.TemporaryDirectory(prefix="smelt-worth-") as scratch:
            names = options.passes or optional_passes(smelt)
            print_table(Bench(smelt, Path(scratch)), sources, names, options.sample)
    except Failure as failure:
        print(failure, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
