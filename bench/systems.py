"""The systems that the benchmarks compare, and how a program is made ready for each."""

import argparse
import os
import re
import resource
import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Callable

BENCH = Path(__file__).resolve().parent
CHEZ = os.environ.get("CHEZ", "chezscheme")

Command = list[str | Path]


class Failure(Exception):
    """A program could not be measured."""


@dataclass
class System:
    name: str
    # Compiles a source file into a scratch folder, and returns the command that runs the result.
    prepare: Callable[[Path, Path], Command]
    interprets: bool = False


def execute(command: Command, folder: Path, stdin: bytes = b"") -> bytes:
    try:
        result = subprocess.run(command, cwd=folder, input=stdin, capture_output=True)
    except OSError as error:
        raise Failure(f"cannot run {command[0]}: {error.strerror}") from None
    if result.returncode != 0:
        complaint = (result.stderr or result.stdout).decode(errors="replace").strip()
        raise Failure(f"status {result.returncode} from {' '.join(map(str, command))}\n{complaint}")
    return result.stdout


def count_instructions(
    command: Command, scratch: Path, folder: Path, stdin: bytes = b""
) -> tuple[int, bytes]:
    """Runs the command in the folder under Valgrind. Gives the count, and the output."""
    counts = scratch / "counts"
    valgrind: Command = ["valgrind", "--tool=cachegrind", "--cache-sim=no"]
    output = execute([*valgrind, f"--cachegrind-out-file={counts}", *command], folder, stdin)
    return int(counts.read_text().rsplit("summary:", 1)[1]), output


def measure(command: Command, folder: Path, counts_instructions: bool) -> tuple[bytes, float]:
    """The output, and the milliseconds of processor time or the millions of instructions."""
    if counts_instructions:
        count, output = count_instructions(command, folder, folder)
        return output, count / 1e6
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = execute(command, folder)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return output, 1000 * (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def parse_size_options(description: str | None) -> argparse.Namespace:
    """The command line of a benchmark that makes an input of some size and calls `measure`."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--smelt", type=Path, default=BENCH.parent / "build/smelt")
    parser.add_argument("--megabytes", type=float, default=100)
    parser.add_argument("--instructions", action="store_true", help="count them, with Valgrind")
    return parser.parse_args()


def comment_in(source: Path, label: str) -> str:
    """What follows `;; label: ` in the program, or nothing."""
    comment = re.search(rf"^;+ {label}: (.*)", source.read_text(errors="replace"), re.MULTILINE)
    return comment[1] if comment else ""


def prepare_smelt(build: Command, source: Path, scratch: Path) -> Command:
    executable = scratch / "program"
    execute([*build, source, "-o", executable], scratch)
    return [executable]


def chez_command(scratch: Path) -> Command:
    """Level 2 is the highest that keeps Chez safe. The libraries in chez/ give it R7RS's names."""
    libraries = f"{BENCH}/chez::{scratch}"
    return [CHEZ, "--optimize-level", "2", "--libdirs", libraries]


def version_of_chez() -> str:
    try:
        return subprocess.run([CHEZ, "--version"], capture_output=True, text=True).stderr.strip()
    except OSError:
        return "(not installed)"


def chez_compilation(source: Path, scratch: Path) -> Command:
    """The command that, run in the scratch folder, compiles the program there to program.so."""
    text = re.sub(rb"\(srfi (\d+)\)", rb"(srfi s\1)", source.read_bytes())
    (scratch / "source.scm").write_bytes(text)
    (scratch / "compile.ss").write_text(
        "(source-directories (command-line-arguments))"
        '(compile-program "./source.scm" "program.so")'
    )
    script: Command = ["--compile-imported-libraries", "--script", "compile.ss", source.parent]
    return [*chez_command(scratch), *script]


def prepare_chez(source: Path, scratch: Path) -> Command:
    execute(chez_compilation(source, scratch), scratch)
    return [*chez_command(scratch), "--program", scratch / "program.so"]


def prepare_peer(build: Command, source: Path, scratch: Path) -> Command:
    executable = scratch / "program"
    peer = shlex.split(comment_in(source, "peer"))
    # Smelt never fuses a multiplication with an addition, and the outputs must be the same.
    compilers: dict[str, Command] = {
        ".c": ["cc", "-ffp-contract=off"],
        ".f90": ["gfortran", "-ffp-contract=off"],
        ".scm": build,
    }
    execute([*compilers[Path(peer[0]).suffix], *peer, "-o", executable], source.parent)
    return [executable]


def prepare_interpreter(smelt: Path, source: Path, scratch: Path) -> Command:
    return [smelt, source]


def guile_command(source: Path, scratch: Path) -> Command:
    """Guile's bytecode machine alone. The libraries in guile/ give it the names that it lacks."""
    os.environ.update(GUILE_JIT_THRESHOLD="-1", XDG_CACHE_HOME=str(scratch))
    return ["guile-3.0", "--r7rs", "-L", BENCH / "guile", source]


def prepare_guile(source: Path, scratch: Path) -> Command:
    """Guile compiles a file into its cache the first time that it runs it."""
    command = guile_command(source, scratch)
    execute([*command, *arguments_of(source, interpreted=True)], source.parent, input_of(source))
    return command


def prepare_hugs(source: Path, scratch: Path) -> Command:
    return ["runhugs", "-h10000000", source.with_suffix(".hs")]


def arguments_of(source: Path, interpreted: bool) -> list[str]:
    smaller = comment_in(source, "interpreted arguments") if interpreted else ""
    return shlex.split(smaller or comment_in(source, "arguments"))


def input_of(source: Path) -> bytes:
    input_file = source.with_suffix(".input")
    return input_file.read_bytes() if input_file.exists() else b""


def print_row(width: int, name: str, *cells: str) -> None:
    print(name.ljust(width), *(cell.rjust(9) for cell in cells), flush=True)
