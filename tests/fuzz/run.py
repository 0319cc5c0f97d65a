#!/usr/bin/env python3
"""Builds and runs the libFuzzer targets, with AddressSanitizer and UBSan."""

import argparse
import hashlib
import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Iterator

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
FLAGS = "-O1 -g1 -fno-omit-frame-pointer -fsanitize=address,undefined,fuzzer-no-link"
# An empty array is a null pointer plus zero, which compilers allow and this check does not.
FLAGS += " -fno-sanitize=pointer-overflow -fno-sanitize-recover=all"
LIBRARIES = ["-lgmp", "-lunistring", "-lffi", "-lpcre2-8", "-lpcre2-32", "-lm"]


def test_sources() -> Iterator[bytes]:
    for pattern in ("tests/**/*.scm", "tests/**/*.sld", "examples/*.scm"):
        yield from (path.read_bytes() for path in sorted(ROOT.glob(pattern)))


def top_level_forms() -> Iterator[bytes]:
    for source in test_sources():
        yield from re.split(rb"\n(?=\()", source)


def numerals() -> Iterator[bytes]:
    for source in test_sources():
        yield from re.findall(rb"(?<=[\s(\"])(?:#[eixobd]|[-+.]?\d|[-+][in])[^\s()\"]*", source)


def format_texts() -> Iterator[bytes]:
    for path in sorted(ROOT.glob("tests/language/formats/*.scm")):
        for text in re.findall(rb'"((?:[^"\\]|\\.)*)"', path.read_bytes()):
            yield text.replace(b'\\"', b'"').replace(b"\\n", b"\n").replace(b"\\\\", b"\\")


@dataclass(frozen=True)
class Target:
    sources: tuple[str, ...]
    seeds: Callable[[], Iterator[bytes]]
    dictionaries: tuple[str, ...]
    longest_input: int
    runs_per_round: int  # each round is a new process
    wrapped: tuple[str, ...] = ()
    leaks: bool = False  # by design: sources and names are kept for as long as the process lives


TARGETS = {
    "reader": Target(("reader",), top_level_forms, ("reader", "number"), 512, 300_000),
    "number": Target(("number",), numerals, ("number",), 512, 300_000),
    "json": Target(("json",), format_texts, ("formats",), 256, 300_000),
    "csv": Target(("csv",), format_texts, ("formats",), 256, 300_000),
    "encoding": Target(("encoding",), format_texts, ("formats",), 2048, 100_000),
    "expander": Target(
        ("expander", "lowering"), top_level_forms, ("expander",), 2048, 40_000,
        wrapped=("smelt_run", "fopen", "spend_work"), leaks=True,
    ),
}


def dictionary(name: str) -> str:
    text = "".join((HERE / f"{part}.dict").read_text() for part in TARGETS[name].dictionaries)
    if name == "expander":
        table = (ROOT / "src/expand/special_forms.def").read_text()
        text += "".join(f'"({form} "\n' for form in re.findall(r'(?m)^\w+\(\w+, "(.+?)"', table))
    return text


def build(folder: Path) -> None:
    """A target that is running takes up the new executable in its next round."""
    # Relative, as are the paths that a compiler cache may write into the lists of dependencies.
    objects = os.path.relpath(folder / "build", ROOT)
    archive = f"{objects}/objects/libsmelt.a"
    make = ["make", f"BUILD={objects}", "CC=clang", f"CFLAGS={FLAGS}", archive]
    # No target runs bytecode, and instrumenting the interpreter's loop takes many minutes.
    make.append("DISPATCH_FLAGS=-fno-sanitize=all")
    subprocess.run(make, cwd=ROOT, check=True)
    for name, target in TARGETS.items():
        home = folder / name
        for part in ("corpus", "findings", "scratch"):
            (home / part).mkdir(parents=True, exist_ok=True)
        for seed in set(target.seeds()):
            if len(seed) <= target.longest_input:
                (home / "corpus" / hashlib.sha1(seed).hexdigest()).write_bytes(seed)
        (home / "dictionary").write_text(dictionary(name))
        command = ["clang", "-std=gnu11", f"-I{ROOT}/src", *FLAGS.split(), "-fsanitize=fuzzer"]
        command += [str(HERE / f"{part}.c") for part in ("target", *target.sources)]
        command += [str(ROOT / archive), *LIBRARIES]
        command += ["-no-pie", *(f"-Wl,--wrap={function}" for function in target.wrapped)]
        subprocess.run([*command, "-o", home / "new"], check=True)
        (home / "new").replace(home / "target")


def totals(home: Path) -> tuple[float, int]:
    """The processor seconds and the executions of all the rounds so far."""
    log = home / "rounds"
    rounds = [line.split() for line in log.read_text().splitlines()] if log.exists() else []
    return sum(float(row[0]) for row in rounds), sum(int(row[1]) for row in rounds)


def run_round(home: Path, target: Target) -> None:
    command = [str(home / "target"), str(home / "corpus"), f"-dict={home}/dictionary"]
    command += [f"-max_len={target.longest_input}", f"-runs={target.runs_per_round}"]
    command += [f"-artifact_prefix={home}/findings/"]
    command += ["-detect_leaks=0"]  # but at the end of the round, since a collection frees lazily
    command += ["-print_final_stats=1", "-close_fd_mask=2"]
    command += ["-timeout=0", "-report_slow_units=100000"]  # target.c counts processor time
    environment = os.environ | {
        "SMELT_HEAP_MAX": "8M",  # so that #e1e999999999 is soon refused
        "ASAN_OPTIONS": f"detect_leaks={int(not target.leaks)}:quarantine_size_mb=32",
        "UBSAN_OPTIONS": "print_stacktrace=1",
    }
    with open(home / "log", "wb") as log:
        process = subprocess.Popen(
            command, cwd=home / "scratch", env=environment, stdout=log, stderr=log
        )
        _, status, usage = os.wait4(process.pid, 0)
    output = (home / "log").read_text(errors="replace")
    executions = re.search(r"number_of_executed_units: (\d+)", output)
    if not executions:
        sys.exit(f"the target did not run: see {home}/log")
    with open(home / "rounds", "a") as rounds:
        print(f"{usage.ru_utime + usage.ru_stime:.1f} {executions[1]} {status}", file=rounds)
    for finding in map(Path, re.findall(r"Test unit written to (.+)", output)):
        finding.with_suffix(".log").write_text(output[-20_000:])
        # If it was a seed, it would stop every later round too.
        (home / "corpus" / finding.name.rpartition("-")[2]).unlink(missing_ok=True)


def report(folder: Path, names: list[str]) -> int:
    found = 0
    for name in names:
        seconds, executions = totals(folder / name)
        logs = sorted((folder / name / "findings").glob("*.log"))
        print(f"{name}: {seconds:.0f} s, {executions:,} executions, {len(logs)} findings")
        for log in logs:
            causes = re.findall(r"(?m)^(?:this does not|SUMMARY:).*", log.read_text())
            print(" ", log.with_suffix(""), *causes[:1])
        found += len(logs)
    return int(found > 0)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["build", "report", *TARGETS])
    parser.add_argument("--folder", type=Path, default=ROOT / "build/fuzz")
    parser.add_argument(
        "--seconds", type=float, default=3600, help="of processor time, with the earlier runs'"
    )
    options = parser.parse_args()
    folder = options.folder.resolve()
    if options.action == "build":
        build(folder)
        return 0
    if options.action == "report":
        return report(folder, list(TARGETS))
    while totals(folder / options.action)[0] < options.seconds:
        run_round(folder / options.action, TARGETS[options.action])
    return report(folder, [options.action])


if __name__ == "__main__":
    sys.exit(main())
