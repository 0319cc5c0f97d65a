#!/usr/bin/env python3
"""Compares time and memory: built programs with Chez Scheme, the interpreter with Guile and Hugs.

A program takes its arguments from a comment `;; arguments: WORDS`, or in the interpreters from
`;; interpreted arguments: WORDS` if there is one. Its standard input is NAME.input, if any. Both
systems must print the same. Only Smelt's interpreter is timed with its compiling.

A program with a comment `;; peer: FILE FLAGS` is also compared with that C, Fortran or Scheme
program. The peers in peers/twins/ are plain C with the same algorithm and data, and have a table of
their own. A program with `;; not for Chez: REASON` is left out of Chez's table; likewise for Guile.

The programs in library/ time single procedures: see library.py.
"""

import argparse
import os
import shlex
import statistics
import sys
import tempfile
import time
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from library import print_library_comparison
from systems import (
    BENCH, Command, Failure, System, arguments_of, comment_in, execute, guile_command, input_of,
    prepare_chez, prepare_guile, prepare_hugs, prepare_interpreter, prepare_peer, prepare_smelt,
    print_row, version_of_chez,
)


@dataclass
class Measurement:
    seconds: float
    megabytes: float
    output: bytes


def measure(command: Command, source: Path, scratch: Path) -> Measurement:
    stdin = input_of(source)
    # Linux counts the memory that a process had before exec, so the parent must be smaller than
    # Python is.
    note = scratch / "peak-kilobytes"
    watched: Command = ["/usr/bin/time", "--format=%M", "--output", note, *command]
    start = time.perf_counter()
    output = execute(watched, source.parent, stdin)
    seconds = time.perf_counter() - start
    return Measurement(seconds, int(note.read_text()) / 1024, output)


def compare(systems: list[System], source: Path, runs: int) -> list[Measurement]:
    """The fastest run on each system. They take turns, so a busy spell slows them all alike."""
    with tempfile.TemporaryDirectory(prefix="smelt-bench-") as scratch:
        commands = [
            each.prepare(source, Path(tempfile.mkdtemp(dir=scratch)))
            + [*arguments_of(source, each.interprets)]
            for each in systems
        ]
        rounds = [[measure(each, source, Path(scratch)) for each in commands] for _ in range(runs)]
    by_system = [[each[index] for each in rounds] for index in range(len(systems))]
    expected = rounds[0][0].output
    for system, measurements in zip(systems, by_system):
        for output in (each.output for each in measurements if each.output != expected):
            same = len(os.path.commonprefix([expected, output]))
            raise Failure(
                f"the outputs differ at byte {same}: {systems[0].name} has "
                f"{expected[same:same + 60]!r} and {system.name} has {output[same:same + 60]!r}"
            )
    return [min(measurements, key=lambda each: each.seconds) for measurements in by_system]


def print_comparison(ours: System, peer: System, sources: list[Path], runs: int) -> bool:
    """Prints the table, and returns whether every program could be measured."""
    row = partial(print_row, max(len("geometric mean"), *(len(each.stem) for each in sources)))
    both = (ours.name, peer.name)
    row("", *(f"{name} s" for name in both), "speed", *(f"{name} MB" for name in both), "memory")
    speeds, memories = [], []
    for source in sources:
        try:
            our, their = compare([ours, peer], source, runs)
        except Failure as failure:
            row(source.stem, f"FAILED: {failure}")
            continue
        speeds.append(their.seconds / our.seconds)
        memories.append(our.megabytes / their.megabytes)
        row(
            source.stem,
            *(f"{our.seconds:.3f}", f"{their.seconds:.3f}", f"{speeds[-1]:.2f}x"),
            *(f"{our.megabytes:.1f}", f"{their.megabytes:.1f}", f"{memories[-1]:.2f}x"),
        )
    if len(speeds) > 1:
        speed, memory = (f"{statistics.geometric_mean(each):.2f}x" for each in (speeds, memories))
        row("geometric mean", "", "", speed, "", "", memory)
    print(f"{len(speeds)} of {len(sources)} programs, best of {runs}.", end=" ")
    print(f"Speed and peak memory are {ours.name}'s, as multiples of {peer.name}'s.")
    if len(speeds) > 1:
        mean, most = 1 / statistics.geometric_mean(speeds), 1 / min(speeds)
        print(f"{ours.name} takes {mean:.2f}x {peer.name}'s time, and at most {most:.2f}x.")
    return len(speeds) == len(sources)


def print_compiler_comparisons(build: Command, sources: list[Path], runs: int) -> bool:
    ours, peer = System("Smelt", partial(prepare_smelt, build)), partial(prepare_peer, build)
    for_chez = [each for each in sources if not comment_in(each, "not for Chez")]
    with_peer = [each for each in sources if comment_in(each, "peer")]
    with_twin = [each for each in with_peer if comment_in(each, "peer").startswith("peers/twins/")]
    others = [each for each in with_peer if each not in with_twin]
    tables = [
        (f"Chez Scheme {version_of_chez()}", System("Chez", prepare_chez), for_chez),
        ("the same algorithms in C", System("C", peer), with_twin),
        ("loops written by hand", System("peer", peer), others),
    ]
    succeeded = True
    for title, system, some in tables:
        if some:
            print(f"\nBuilt programs against {title}:")
            succeeded &= print_comparison(ours, system, some, runs)
    return succeeded


def print_interpreter_comparisons(smelt: Path, sources: list[Path], runs: int) -> bool:
    ours = System("Smelt", partial(prepare_interpreter, smelt), interprets=True)
    guile = System("Guile", prepare_guile, interprets=True)
    hugs = System("Hugs", prepare_hugs, interprets=True)
    portable = [each for each in sources if not comment_in(each, "not for Guile")]
    in_haskell = [each for each in sources if each.with_suffix(".hs").exists()]
    with tempfile.TemporaryDirectory(prefix="smelt-bench-") as scratch:
        one_line = Path(scratch) / "start-up.scm"
        one_line.write_text("(import (scheme base) (scheme write)) (display 1)")
        print("\nThe interpreter against Guile's bytecode machine:")
        succeeded = not portable or print_comparison(ours, guile, portable, runs)
        print("\nA script of one line:")
        succeeded &= print_comparison(ours, guile, [one_line], 10 * runs)
    if in_haskell:
        print("\nThe interpreter against Hugs:")
        succeeded &= print_comparison(ours, hugs, in_haskell, runs)
    return succeeded


def chosen_programs(top: Path, pattern: str, words: list[str]) -> list[Path]:
    return [
        source
        for source in sorted(top.glob(pattern))
        if not words or any(word in str(source.relative_to(top)) for word in words)
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="run the programs whose name has any of these")
    parser.add_argument("--folder", type=Path, default=BENCH, help="where the programs are")
    parser.add_argument("--runs", type=int, default=3, help="how many runs to take the best of")
    parser.add_argument("--smelt", type=Path, default=BENCH.parent / "build" / "smelt")
    parser.add_argument("--flags", default="", help="options for `smelt build`")
    parser.add_argument("--engine", choices=["both", "compiler", "interpreter"], default="both")
    options = parser.parse_args()
    if options.runs < 1:
        parser.error("--runs must be at least 1")
    sources = chosen_programs(options.folder.resolve(), "*.scm", options.words)
    groups = chosen_programs(options.folder.resolve(), "library/*.scm", options.words)
    if not sources and not groups:
        parser.error(f"no such programs in {options.folder}")

    smelt, passed, pairs = options.smelt.resolve(), [], []
    if options.engine != "interpreter":
        build: Command = [smelt, "build", *shlex.split(options.flags)]
        ours, chez = System("Smelt", partial(prepare_smelt, build)), System("Chez", prepare_chez)
        pairs.append((ours, chez))
        passed.append(print_compiler_comparisons(build, sources, options.runs))
    if options.engine != "compiler":
        script = System("script", partial(prepare_interpreter, smelt))
        pairs.append((script, System("Guile", guile_command)))
        if sources:
            passed.append(print_interpreter_comparisons(smelt, sources, options.runs))
    if groups:
        passed.append(print_library_comparison(pairs, groups, options.runs))
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
