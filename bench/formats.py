#!/usr/bin/env python3
"""Times reading and writing JSON, and reading CSV, beside Python's `json` and `csv`.

Each figure is a whole run less one on an empty input. Writing is a run that reads and writes, less
one that only reads.
"""

import csv
import json
import random
import sys
import tempfile
from pathlib import Path
from typing import Iterator

from systems import Command, execute, measure, parse_size_options, print_row

HERE = Path(__file__).resolve().parent
WORDS = "alpha bravo charlie delta echo foxtrot golf hotel india juliett kilo lima Zürich".split()

# The twin of formats/tasks.scm.
PEER = """
import csv, json, sys
task, file = sys.argv[1], open(sys.argv[2], encoding="utf-8", newline="")
if task == "csv":
    print(sum(1 for row in csv.reader(file)))
elif task == "lines":
    print(sum(1 for line in file if json.loads(line)))
else:
    data = json.load(file)
    if task == "write":
        with open("copy.json", "w", encoding="utf-8") as copy:
            copy.write(json.dumps(data, ensure_ascii=False, separators=(",", ":")))
    print(len(data))
"""


def records(count: int) -> Iterator[dict[str, object]]:
    chance = random.Random(1)
    for number in range(count):
        yield {
            "id": number,
            "name": " ".join(chance.choices(WORDS, k=2)),
            "email": f"user{chance.randrange(10**6)}@example.org",
            "active": chance.random() < 0.5,
            "price": round(chance.uniform(0, 1000), 2),
            "place": {"latitude": chance.uniform(-90, 90), "longitude": chance.uniform(-180, 180)},
            "tags": chance.choices(WORDS, k=3),
            "note": chance.choice([None, 'said "no", twice', " ".join(chance.choices(WORDS, k=9))]),
        }


def write_inputs(folder: Path, megabytes: float) -> None:
    folder.mkdir()
    lines = [json.dumps(record, ensure_ascii=False) for record in records(int(megabytes * 3900))]
    (folder / "lines").write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    (folder / "json").write_text("[" + ",\n".join(lines) + "]", encoding="utf-8")
    with open(folder / "csv", "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(record.values() for record in records(int(megabytes * 5400)))


def main() -> None:
    options = parse_size_options(__doc__)
    smelt, source = options.smelt.resolve(), HERE / "formats/tasks.scm"
    with tempfile.TemporaryDirectory(prefix="smelt-bench-") as scratch:
        folder = Path(scratch)
        write_inputs(folder / "full", options.megabytes)
        write_inputs(folder / "empty", 0)
        execute([smelt, "build", source, "-o", "tasks"], folder)
        commands: list[Command] = [["./tasks"], [smelt, source], [sys.executable, "-c", PEER]]
        print("Millions of instructions:" if options.instructions else "Milliseconds:")
        print_row(20, "", "megabytes", "built", "script", "Python")
        costs: dict[str, list[float]] = {}
        for title, task, file in [
            ("reading JSON", "read", "json"), ("writing JSON", "write", "json"),
            ("reading JSON lines", "lines", "lines"), ("reading CSV", "csv", "csv"),
        ]:
            full, empty = (
                [measure([*command, task, f"{size}/{file}"], folder, options.instructions)
                 for command in commands]
                for size in ("full", "empty")
            )
            if len({output for output, _ in full}) != 1:
                sys.exit(f"the systems differ on {title}")
            costs[task] = [whole - start for (_, whole), (_, start) in zip(full, empty)]
            if task == "write":
                costs[task] = [both - read for both, read in zip(costs[task], costs["read"])]
            megabytes = (folder / "full" / file).stat().st_size / 1e6
            print_row(20, title, f"{megabytes:.1f}", *(f"{cost:.0f}" for cost in costs[task]))


if __name__ == "__main__":
    main()
