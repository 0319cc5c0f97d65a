"""What the C compiler makes of the emitted code, for processors that this machine may not be."""

import re

from driver.workspace import Workspace
from harness.processes import TESTS

# For each architecture: a processor with every kind of fused instruction, those instructions, and
# the vector instructions that subtract.
ARCHITECTURES = {
    "x86_64": ("-march=skylake-avx512", r"\tvfn?m(add|sub)", r"\tv?(add)?subp[sd] "),
    "aarch64": ("-mcpu=neoverse-v1", r"\tf(cmla|n?m(add|sub|l[as]|ad|sb))\t", r"\tfsubr?\t[vz]"),
}


class Arithmetic(Workspace):
    def setUp(self) -> None:
        super().setUp()
        self.architecture = self.command("cc", "-dumpmachine").stdout.split("-")[0]
        self.rich_processor, self.fused, self.vector = ARCHITECTURES[self.architecture]

    def kernels(self, compiler: str, c_flags: str, *options: str) -> list[str]:
        """The machine code of each version of each kernel, once nothing is found to be fused."""
        source = str(TESTS / "language/numbers/unfused.scm")
        outcome = self.smelt("build", source, "-omain", *options, CC=compiler, SMELT_CFLAGS=c_flags)
        self.assert_prints(outcome, "")
        objdump = self.command("cc", "-print-prog-name=objdump").stdout.strip()
        listing = self.command(objdump, "--disassemble", "--no-show-raw-insn", "main").stdout
        functions = re.findall(r"^\w+ <(.*)>:\n((?:.+\n)+)", listing, re.MULTILINE)
        self.assertIn("main", dict(functions))
        # Both engines share the C compiler's own functions, such as `__divdc3`.
        fused = [name for name, code in functions if re.search(self.fused, code)]
        self.assertEqual([name for name in fused if not name.startswith("__")], [])
        return [code for name, code in functions if re.match(r"kernel(?!.*(resolver|cold))", name)]

    def test_every_version_of_a_kernel_is_vectorized_and_not_fused(self) -> None:
        versions = 3 if self.architecture == "x86_64" else 1
        for compiler in "cc", "clang":
            # Inlined, a kernel could not be told from its caller.
            kernels = self.kernels(compiler, "-fno-inline")
            vectorized = [code for code in kernels if re.search(self.vector, code)]
            # Clang finds the loop that widens every other float too costly for 16-byte vectors.
            spared = 1 if "clang" in self.command(compiler, "--version").stdout else 0
            self.assertIn(4 * versions - len(vectorized), (0, spared), compiler)

    def test_nothing_is_fused_for_one_processor(self) -> None:
        c_flags = f"{self.rich_processor} -DSMELT_NATIVE -O3 -ftree-slp-vectorize"
        for compiler in "cc", "clang":
            self.kernels(compiler, c_flags)
            self.kernels(compiler, c_flags, "--disable=vectorize")
