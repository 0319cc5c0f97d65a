"""The examples and the links of README.md and of every page under docs/."""

import os
import re
import shutil
from pathlib import Path
from typing import Callable

from driver.manual import Block, exchanges, file_name, find_blocks, is_shown_by, showing_values
from driver.workspace import Workspace
from harness.processes import BUILD, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]

# It stands for the REPL, whose terminal has tests of its own.
EVALUATOR = """(do ((form (read) (read))) ((eof-object? form))
                 (let-values ((results (eval form (interaction-environment))))
                   (for-each (lambda (result)
                               (unless (eq? result (if #f #f)) (write result) (newline)))
                             results)))"""


def anchors(page: Path) -> list[str]:
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


class Manual(Workspace):
    """A page's examples run in order in one folder, which has `examples/` and `build/`."""

    def check_page(self, page: str, name: str) -> None:
        shutil.copytree(ROOT / "examples", self.folder / "examples", dirs_exist_ok=True)
        self.command("ln", "-sfT", BUILD, "build")
        self.program, self.status = "", 0
        checks = {"scheme": self.check_scheme, "shell": self.check_shell, "repl": self.check_repl}
        for block in find_blocks(page):
            try:
                checks[block.kind](block)
            except AssertionError as failure:
                raise AssertionError(f"{name}:{block.line}: {failure}") from None

    def check_scheme(self, block: Block) -> None:
        if name := file_name(block.text):
            self.write(name, block.text)
            return
        self.program = block.text if "(import" in block.text else self.program + block.text
        text, values = showing_values(self.program)
        self.write("example.scm", text)
        for command in ["example.scm"], ["run", "example.scm"]:
            outcome = self.smelt(*command)
            outcome.require_status(0, "the example")
            self.assertEqual(re.findall("^=> (.*)", outcome.stdout, re.MULTILINE), values)

    def check_shell(self, block: Block) -> None:
        path = f"{self.folder}/build:{os.environ['PATH']}"
        for command, answer in exchanges(block.text, "$ ", r"(?<=\\\n).*\n"):
            shown_file = re.fullmatch(r"cat (\S+)\n", command)
            if shown_file and not (self.folder / shown_file[1]).exists():
                self.write(shown_file[1], answer)
                continue
            script = f"exec 2>&1; (exit {self.status}); {command}"
            outcome = self.command("bash", "-c", script, PATH=path, SMELT_CFLAGS="")
            self.status = outcome.status
            if not is_shown_by(answer, outcome.stdout):
                self.fail(f"$ {command}should print:\n{answer}but prints:\n{outcome.stdout}")
            if outcome.status != 0 and not re.search(r"error|smelt: |:\d+:\d+: ", answer):
                self.fail(f"$ {command}ended with {outcome.status}:\n{outcome.stdout}")

    def check_repl(self, block: Block) -> None:
        inputs, answers = zip(*exchanges(block.text, "> ", r"  .*\n"))
        imports = "(import (scheme base) (scheme eval) (scheme read) (scheme repl) (scheme write))"
        outcome = self.smelt("-e", imports + EVALUATOR, stdin="".join(inputs))
        self.assert_prints(outcome, "".join(answers))

    def test_wrong_examples_are_caught(self) -> None:
        for example in (
            "```scheme\n(+ 1 2) ; 4\n```",
            "```scheme\n(import (scheme base))\n(car 1)\n```",
            "    $ smelt -e '(display 1)'\n    2",
            "    $ smelt -e '(exit 3)'",
            "    $ smelt absent.scm\n    ...",
            "    > (+ 1 2)\n    4",
        ):
            with self.assertRaisesRegex(AssertionError, "^page:3: "):
                self.check_page(f"Text.\n\n{example}\n", "page")

    def test_links(self) -> None:
        for page in *PAGES, ROOT / "tests/README.md":
            for path, anchor in re.findall(r"\]\(([^#:() ]*)#?([^:() ]*)\)", page.read_text()):
                target = page.parent / path if path else page
                self.assertTrue(target.exists(), f"{page.name} links to {path}")
                if anchor:
                    self.assertIn(anchor, anchors(target), f"{page.name} links to it in {path}")


def page_test(page: Path) -> Callable[[Manual], None]:
    return lambda case: case.check_page(page.read_text(), page.name)


for each_page in PAGES:
    if any(find_blocks(each_page.read_text())):
        prefix = "test_internals_" if each_page.parent.name == "internals" else "test_"
        setattr(Manual, prefix + each_page.stem.lower(), page_test(each_page))
