#!/usr/bin/env python3
"""Measures how compile time and memory grow with the size of a program.

Each shape of program is generated at a tenth of its size and in full, so linear growth shows as a
ratio near 10. Time is the processor time of `smelt` and its children.
"""

import argparse
import os
import resource
import subprocess
import tempfile
from pathlib import Path
from typing import Callable

# No optimizer can know this value, so it cannot fold a program away.
PRELUDE = """(import (scheme base) (scheme write) (scheme process-context))
(define input (length (command-line)))
"""


def repeat(count: int, template: str) -> str:
    """`{i}` counts from 1, `{before}` is one less, and `{half}` is half of it."""
    return "\n".join(template.format(i=i, before=i - 1, half=i // 2) for i in range(1, count + 1))


TEN_LINES = """(define (sum{i} items)
  (let loop ((rest items) (total {i}))
    (cond ((null? rest) total)
          ((pair? (car rest)) (loop (cdr rest) (+ total (sum{half} (car rest)))))
          (else (loop (cdr rest) (+ total (* (car rest) {i})))))))
(define (step{i} n)
  (let ((table (make-vector 3 n)))
    (vector-set! table 1 (sum{i} (map (lambda (x) (+ x n)) (list n {i}))))
    (modulo (+ (vector-ref table 0) (vector-ref table 1)) 1000)))
(set! input (step{i} input))"""

SHAPES: dict[str, tuple[int, Callable[[int], str]]] = {
    "lines": (
        100_000,
        lambda n: f"(define (sum0 items) 0)\n{repeat(n // 10, TEN_LINES)}\n(write input)",
    ),
    "statements": (100_000, lambda n: repeat(n, "(write (+ input {i}))")),
    "cond": (
        10_000,
        lambda n: f"(write (cond {repeat(n, '((< input -{i}) (* input {i}))')} (else 0)))",
    ),
    "case": (10_000, lambda n: f"(write (case input {repeat(n, '(({i}) (write {i}) {i})')}))"),
    "body-values": (
        10_000,
        lambda n: f"(define (f x0) {repeat(n, '(define x{i} (- x{before} x{half}))')} x{n})"
        "(write (f input))",
    ),
    "body-procedures": (
        10_000,
        lambda n: "(define (f n) (define (g0 x) x)"
        + repeat(n, "(define (g{i} x) (if (< x n) (g{half} x) (+ 1 (g{before} (- x 1)))))")
        + f"(g{n} 100)) (write (f input))",
    ),
    "list": (1_000_000, lambda n: f"(write (list-ref '({repeat(n, '{i}')}) input))"),
    "mixed-list": (
        1_000_000,
        lambda n: "(write (list-ref '(" + repeat(n // 4, 's{i} "{i}" {i}.5 ({i})') + ") input))",
    ),
    "arguments": (10_000, lambda n: f"(write (length (list {repeat(n, '(+ input {i})')})))"),
    "rotation": (
        10_000,
        lambda n: f"(let loop ((x0 input) {repeat(n, '(x{i} {i})')})"
        f"(if (> x0 5) (write x0) (loop {repeat(n, 'x{i}')} x0)))",
    ),
    "nesting": (9_000, lambda n: f"(write {repeat(n, '(let ((input (+ input {i})))')} input"
                + ")" * (n + 1)),
}

COMMANDS: dict[str, list[str]] = {
    "check": ["check"],
    "interpret": [],
    "emit-c": ["build", "--emit-c", "-o", "main.c"],
    "build": ["build"],
}


def measure(command: list[str], folder: str, seconds: int) -> tuple[float, float] | None:
    """Seconds and megabytes, or None if the command failed or ran out of time."""
    process = subprocess.Popen(
        command,
        cwd=folder,
        stdout=subprocess.DEVNULL,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds)),
    )
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    return None if status else (usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shapes", nargs="*", help=f"of {', '.join(SHAPES)}; the default is all")
    parser.add_argument("--smelt", type=Path, default=Path(__file__).parent.parent / "build/smelt")
    parser.add_argument("--command", action="append", choices=COMMANDS, help="all but `build`")
    parser.add_argument("--scale", type=float, default=1, help="multiplies every size")
    parser.add_argument("--seconds", type=int, default=120, help="the most for one process")
    parser.add_argument("--print", action="store_true", help="only print the programs")
    options = parser.parse_args()
    for shape in options.shapes or SHAPES:
        full, generate = SHAPES[shape]
        sizes = [int(full * options.scale) // part for part in (10, 1)]
        if options.print:
            print(PRELUDE + generate(sizes[1]))
            continue
        with tempfile.TemporaryDirectory() as folder:
            # In another process, since a child's peak memory starts at that of its parent.
            for size in sizes:
                with open(f"{folder}/{size}.scm", "w") as file:
                    printing = [__file__, shape, "--print", f"--scale={(size + 0.5) / full}"]
                    subprocess.run(printing, stdout=file, check=True)
            for name in options.command or ["check", "interpret", "emit-c"]:
                row = f"{shape:16}{name:10}"
                for size in sizes:
                    command = [str(options.smelt.resolve()), *COMMANDS[name], f"{size}.scm"]
                    result = measure(command, folder, options.seconds)
                    row += f"{size:10}: "
                    row += f"{result[0]:6.2f} s {result[1]:5.0f} MB" if result else f"{'failed':17}"
                print(row, flush=True)


if __name__ == "__main__":
    main()
