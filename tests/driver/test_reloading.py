"""What `load` and `eval` replace is freed, in both engines."""

from pathlib import Path
from unittest import skipIf

from driver.workspace import IS_EMULATED, Workspace
from harness.processes import SMELT

PROGRAM = Path(__file__).with_name("reloading.scm")
KINDS = ["procedures", "records", "macros", "transformers", "libraries", "failures"]
# The rounds between the two figures would pass this by keeping 350 bytes each.
GROWTH_KILOBYTES_MAX = 3000


@skipIf(IS_EMULATED, "the emulator's memory would count too")
class Reloading(Workspace):
    def check_engine(self, *program: str | Path) -> None:
        for kind in KINDS:
            with self.subTest(kind):
                outcome = self.command(*program, kind, SMELT_HEAP_MAX="8M")
                self.assertEqual((outcome.status, outcome.stderr), (0, ""))
                before, after = map(int, outcome.stdout.split())
                self.assertLess(after - before, GROWTH_KILOBYTES_MAX)

    def test_interpreted(self) -> None:
        self.check_engine(SMELT, PROGRAM)

    def test_built(self) -> None:
        self.assert_prints(self.smelt("build", str(PROGRAM), "-o", "reloading"), "")
        self.check_engine("./reloading")
