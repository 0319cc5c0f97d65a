"""`make install`, the manual page and the completion. CI also runs scripts/test-installation."""

import re
from pathlib import Path

from driver.workspace import Workspace
from harness.processes import BUILD, ROOT, SMELT

OPTION = r"(?<![\w-])--?[A-Za-z][a-z-]*"


def files_under(folder: Path) -> list[str]:
    paths = [path for path in folder.rglob("*") if not path.is_dir()]
    return sorted(str(path.relative_to(folder)) for path in paths)


class Installation(Workspace):
    def make(self, *words: str) -> None:
        """Nothing is rebuilt, since other tests are using it."""
        command = ["make", "-sC", str(ROOT), "--old-file=all", f"BUILD={BUILD}", *words]
        self.assert_prints(self.command(*command, MAKEFLAGS="", HOME=str(self.root)), "")

    def test_staged_tree_works_after_a_move(self) -> None:
        self.make("install", f"DESTDIR={self.folder}/the stage", "PREFIX=/opt/it's \"λ\"")
        moved = self.folder / "new place"
        (self.folder / "the stage/opt/it's \"λ\"").rename(moved)
        self.assert_prints(self.command(moved / "bin/smelt", "run", "main.scm"), "hello")
        self.assertIn(f"{moved}/lib/smelt/libsmelt", self.compiler_commands()[-1])
        for file in "man/man1/smelt.1", "bash-completion/completions/smelt", "doc/smelt/README.md":
            self.assertEqual((moved / "share" / file).stat().st_mode & 0o777, 0o644)

    def test_notices_cover_what_an_executable_contains(self) -> None:
        self.make("install", f"PREFIX={self.folder}")
        notices = (self.folder / "share/doc/smelt/NOTICES").read_text()
        self.assertRegex(notices, r"(?s)xxHash - .*Copyright.*in binary form.*SUCH DAMAGE")
        self.assertRegex(notices, r"(?s)libffi \d.*Copyright.*Permission is.*IN THE SOFTWARE")
        self.assertRegex(notices, r"(?s)PCRE2.*University of Cambridge.*binary form.*SUCH DAMAGE")
        self.assert_prints(self.smelt("build", "main.scm"), "")
        symbols = self.command("readelf", "--symbols", "--wide", "main").stdout
        self.assertEqual(("XXH" in symbols, " ffi_" in symbols), (True, False))
        self.assertNotIn("pcre2", symbols)

    def test_only_our_own_files_are_removed(self) -> None:
        others = ["bin/other", "lib/smelt/mine.sld"]
        for name in others:
            self.write(f"a prefix/{name}", "")
        prefix = self.folder / "a prefix"
        self.make("install", "PREFIX=~/work/a prefix")
        installed = files_under(prefix)

        self.write("a prefix/lib/smelt/include/old.h", "")
        with open(prefix / "lib/smelt/installed-files", "a") as manifest:
            print("lib/smelt/include/old.h", file=manifest)
        self.make("install", f"PREFIX={prefix}")
        self.assertEqual(files_under(prefix), installed)

        self.make("uninstall", f"PREFIX={prefix}")
        self.assertEqual(files_under(prefix), others)
        self.assertFalse((prefix / "share/doc/smelt").exists())


class InStepWithHelp(Workspace):
    def setUp(self) -> None:
        super().setUp()
        self.help = self.smelt("--help").stdout
        self.options = set(re.findall(OPTION, self.help))
        self.commands = re.findall(r"^  smelt ([a-z]+)", self.help, re.MULTILINE)
        self.assertIn("--static", self.options)
        self.assertIn("build", self.commands)

    def assert_covers_help(self, text: str) -> None:
        variables = re.findall(r"^  ([A-Z_]+)\b", self.help, re.MULTILINE)
        for name in *variables, *(f"smelt {command} " for command in self.commands):
            self.assertIn(name, text)
        self.assertEqual(set(re.findall(OPTION, text)) & self.options, self.options)

    def test_manual_page(self) -> None:
        page = ROOT / "packaging/smelt.1"
        outcome = self.command("groff", "-man", "-Tascii", "-ww", "-P-cbou", page)
        self.assertEqual((outcome.status, outcome.stderr), (0, ""))
        self.assert_covers_help(outcome.stdout)
        self.assertEqual(set(re.findall(OPTION, outcome.stdout)), self.options)

    def test_page_of_commands(self) -> None:
        self.assert_covers_help((ROOT / "docs/commands.md").read_text())

    def complete(self, *words: str) -> list[str]:
        """What is offered for the last word."""
        script = """. "$0"; COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
                    _smelt; printf '%s\\n' "${COMPREPLY[@]}" """
        outcome = self.command("bash", "-c", script, ROOT / "packaging/smelt.bash", SMELT, *words)
        self.assertEqual(outcome.stderr, "")
        return outcome.stdout.split()

    def test_completion_offers_what_each_command_takes(self) -> None:
        self.assertEqual(self.complete(""), [*self.commands, "main.scm"])
        for command in [], *([name] for name in self.commands):
            offered = {option.rstrip("=") for option in self.complete(*command, "-")}
            refusals = {
                option: self.smelt(*command, option, "all", "--help").stderr
                for option in self.options
            }
            taken = {option for option, text in refusals.items() if "is only for" not in text}
            self.assertEqual(offered, taken - ({"-V", "--version"} if command else set()), command)

    def test_completion_in_context(self) -> None:
        self.assertEqual(self.complete("build", "--disable", "=", "al"), ["all"])
        self.assertIn("lower", self.complete("build", "--dump-ir", "="))
        self.assertEqual(self.complete("build", "main.scm", "--st"), ["--static"])
        options = ["-I", "folder", "--disable", "=", "all"]
        self.assertEqual(self.complete("run", *options, "--st"), ["--static"])
        for words in ["run", "main.scm", "--st"], ["main.scm", "-"], ["build", "-o", "b"]:
            self.assertEqual(self.complete(*words), [])
