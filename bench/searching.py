#!/usr/bin/env python3
"""Searches the lines of a generated log with regular expressions, beside Python's `re`."""

import random
import sys
import tempfile
from pathlib import Path

from systems import BENCH, Command, measure, parse_size_options, prepare_smelt, print_row

PATTERNS = {
    "literal": r"checkout/confirm",
    "alternatives": r"timeout|refused|unreachable",
    "caseless": r"(?i)mozilla/\d",
    "address": r"(\d+)\.(\d+)\.(\d+)\.(\d+):8080",
    "mail": r"[\w.]+@(\w+)\.org",
    "fields": r'^(\S+) \S+ "(GET|POST) ([^"]*)" (\d+)',
}
NAME_WIDTH = 14


def write_log(path: Path, size: int) -> None:
    chance = random.Random(115)
    words = "cart checkout confirm images search users café orders static help".split()
    notes = ["ok", "ok", "cached", "timeout", "Mozilla/5.0", "curl/8.1", "ann.lee@example.org"]
    with path.open("w", encoding="utf-8") as file:
        while size > 0:
            host = ".".join(str(chance.randrange(256)) for _ in range(4))
            size -= file.write(
                f"{host}:{chance.choice([80, 443, 8080])} 2024-03-{chance.randint(10, 28)} "
                f'"{chance.choice(["GET", "POST", "HEAD"])} /{"/".join(chance.sample(words, 3))}" '
                f"{chance.choice([200, 404, 500])} {' '.join(chance.sample(notes, 2))}\n"
            )


def main() -> None:
    options = parse_size_options(__doc__)
    smelt, source = options.smelt.resolve(), BENCH / "searching/count-lines.scm"
    with tempfile.TemporaryDirectory(prefix="smelt-bench-") as name:
        scratch = Path(name)
        write_log(scratch / "log", int(options.megabytes * 1e6))
        commands: list[Command] = [
            [sys.executable, BENCH / "searching/count_lines.py"],
            prepare_smelt([smelt, "build"], source, scratch),
            [smelt, source],
        ]
        print("Millions of instructions:" if options.instructions else "Milliseconds:")
        print_row(NAME_WIDTH, "", "Python", "built", "script", "ratio")
        for label, pattern in PATTERNS.items():
            outputs, costs = zip(*(
                measure([*command, "log", pattern], scratch, options.instructions)
                for command in commands
            ))
            if len(set(outputs)) > 1:
                sys.exit(f"the systems differ on {label}")
            cells = [f"{cost:.0f}" for cost in costs]
            print_row(NAME_WIDTH, label, *cells, f"{costs[0] / costs[1]:.1f}x")


if __name__ == "__main__":
    main()
