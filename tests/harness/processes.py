"""Running the programs under test in a known environment."""

import os
import signal
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Mapping, Sequence

TESTS = Path(__file__).resolve().parent.parent
ROOT = TESTS.parent
BUILD = (ROOT / os.environ.get("BUILD", "build")).resolve()
SMELT = BUILD / "smelt"

# Only a guard against a program that never ends; no test depends on how long it takes.
SECONDS_UNTIL_HUNG = 240


class Failure(AssertionError):
    """A test did not do what it should."""


@dataclass
class Outcome:
    status: int  # negative for a signal
    stdout: str
    stderr: str

    def require_status(self, expected: int, what: str) -> None:
        if self.status != expected:
            actual = signal.strsignal(-self.status) if self.status < 0 else self.status
            raise Failure(f"{what} ended with {actual}, not {expected}\n{self.stderr}")


def decode(data: bytes) -> str:
    return data.decode(errors="surrogateescape")


def start(
    command: Sequence[str | Path], folder: Path, environment: Mapping[str, str]
) -> subprocess.Popen[bytes]:
    """Starts a command that sees none of the user's own SMELT_ settings."""
    inherited = {name: text for name, text in os.environ.items() if not name.startswith("SMELT_")}
    inherited["SMELT_CACHE_DIR"] = os.devnull  # so that a build leaves the user's cache alone
    return subprocess.Popen(
        command,
        cwd=folder,
        env={**inherited, **environment},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    )


def finish(process: subprocess.Popen[bytes], stdin: str = "") -> Outcome:
    with process:
        try:
            stdout, stderr = process.communicate(
                stdin.encode(errors="surrogateescape"), SECONDS_UNTIL_HUNG
            )
        except subprocess.TimeoutExpired:
            process.kill()
            raise Failure(f"{process.args!r} did not end") from None
    return Outcome(process.returncode, decode(stdout), decode(stderr))


def run(
    command: Sequence[str | Path], folder: Path, environment: Mapping[str, str], stdin: str = ""
) -> Outcome:
    return finish(start(command, folder, environment), stdin)
