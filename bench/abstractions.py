#!/usr/bin/env python3
"""What a constant abstraction costs: one loop, with its step spelled in many ways.

Each spelling in abstractions/spellings.scm is built alone, and again among the code of
abstractions/surroundings.scm. A figure is its processor time over that of the direct spelling.
"""

import argparse
import re
import resource
import statistics
import sys
import tempfile
from pathlib import Path

from systems import BENCH, Command, Failure, count_instructions, execute, prepare_smelt, print_row

FOLDER = BENCH / "abstractions"
IMPORTS = """(import (scheme base) (scheme case-lambda) (scheme process-context) (scheme write)
        (only (srfi 1) fold) (srfi 151) (smelt match))
"""
FREE = 1.5


def read_spellings() -> dict[str, str]:
    parts = re.split(r"^;;; (.*)\n", (FOLDER / "spellings.scm").read_text(), flags=re.MULTILINE)
    return dict(zip(parts[1::2], parts[2::2]))


def seconds_of(command: Command, scratch: Path) -> tuple[float, bytes]:
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    output = execute(command, scratch)
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before, output


def cost_of(options: argparse.Namespace, text: str) -> tuple[float, bytes]:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        source = scratch / "spelling.scm"
        source.write_text(IMPORTS + text + (FOLDER / "loop.scm").read_text())
        program = prepare_smelt([options.smelt.resolve(), "build"], source, scratch)
        if options.count:
            return count_instructions([*program, "2000000"], scratch, scratch)
        return min(seconds_of([*program, "100000000"], scratch) for _ in range(options.runs))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="only the spellings with one of these words")
    parser.add_argument("--smelt", type=Path, default=BENCH.parent / "build" / "smelt")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--count", action="store_true", help="count instructions, with Valgrind")
    options = parser.parse_args()

    (_, direct), *others = read_spellings().items()
    others = [item for item in others if any(word in item[0] for word in options.words or [""])]
    settings = ["", (FOLDER / "surroundings.scm").read_text()]
    marks = [cost_of(options, setting + direct) for setting in settings]
    width = max((len(name) for name, _ in others), default=0)
    print_row(width, "", "alone", "among")
    ratios: list[float] = []
    for name, text in others:
        for setting, (mark, expected) in zip(settings, marks):
            cost, output = cost_of(options, setting + text)
            if output != expected:
                raise Failure(f"{name} gives another result")
            ratios.append(cost / mark)
        print_row(width, name, *(f"{ratio:.2f}" for ratio in ratios[-len(settings):]))
    if ratios:
        print(f"Geometric mean {statistics.geometric_mean(ratios):.2f}; ", end="")
        print(f"{sum(ratio <= FREE for ratio in ratios)} of {len(ratios)} within {FREE}")
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except Failure as failure:
        sys.exit(str(failure))
