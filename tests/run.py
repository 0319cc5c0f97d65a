#!/usr/bin/env python3
"""Runs Smelt's tests on all cores. `make test` builds what they need first."""

import argparse
import os
import signal
import sys
import tempfile
import time
import traceback
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path

from harness.discovery import Group, find_tests
from harness.processes import Failure

MOST_LINES_SHOWN = 60


@dataclass
class Result:
    name: str
    seconds: float
    complaint: str | None


def run_group(group: Group) -> list[Result]:
    results = []
    for name, test in group.items():
        start = time.monotonic()
        complaint = None
        try:
            test()
        except Failure as failure:
            complaint = str(failure)
        except Exception:
            complaint = traceback.format_exc()
        results.append(Result(name, time.monotonic() - start, complaint))
    return results


def show(result: Result, verbose: bool) -> None:
    if result.complaint is not None:
        lines = [line for line in result.complaint.split("\n") if line]
        if len(lines) > MOST_LINES_SHOWN and not verbose:
            lines[MOST_LINES_SHOWN:] = ["... (--verbose shows the rest)"]
        print(f"FAILED {result.name}", *lines, sep="\n    ", flush=True)
    elif verbose:
        print(f"{result.seconds:6.2f} s  {result.name}", flush=True)


def run_all(groups: list[Group], jobs: int, verbose: bool) -> list[Result]:
    results = []
    pool = ThreadPoolExecutor(jobs)
    try:
        for finished in as_completed([pool.submit(run_group, group) for group in groups]):
            for result in finished.result():
                show(result, verbose)
                results.append(result)
    finally:
        pool.shutdown(cancel_futures=True)
    return results


def has_any(name: str, words: list[str]) -> bool:
    return any(word.removeprefix("tests/") in name for word in words)


def is_selected(name: str, options: argparse.Namespace) -> bool:
    is_wanted = not options.words or has_any(name, options.words)
    return is_wanted and not has_any(name, options.without)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="run the tests whose name contains any of these")
    parser.add_argument("--without", nargs="+", default=[], metavar="WORD", help="but not these")
    parser.add_argument("--list", action="store_true", help="only print the names")
    parser.add_argument("-v", "--verbose", action="store_true", help="print each test's time")
    parser.add_argument("-j", "--jobs", type=int, default=len(os.sched_getaffinity(0)))
    options = parser.parse_args()
    if options.jobs < 1:
        parser.error("--jobs must be at least 1")

    with tempfile.TemporaryDirectory(prefix="smelt-tests-") as scratch:
        groups = [
            {name: test for name, test in group.items() if is_selected(name, options)}
            for group in find_tests(Path(scratch))
        ]
        if not any(groups):
            parser.error("no test has such a name")
        if options.list:
            print(*(name for group in groups for name in group), sep="\n")
            return 0
        results = run_all(groups, options.jobs, options.verbose)

    failed = sum(result.complaint is not None for result in results)
    print(f"{len(results) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    # A failing test's output need not be valid UTF-8.
    sys.stdout = open(sys.stdout.fileno(), "w", errors="backslashreplace", closefd=False)
    # A shell's background job ignores SIGINT, and so would the programs that tests interrupt.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    sys.exit(main())
