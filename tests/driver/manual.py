"""Finding the examples in a page of the manual. docs/internals/development.md has the rules."""

import re
import textwrap
from dataclasses import dataclass
from typing import Iterator

FENCED_BLOCK = r"^```(?P<language>\w*)\n(?P<fenced>(?:.*\n)*?)```$"
INDENTED_BLOCK = r"(?<=\n\n)(?P<indented>(?:\n*    .*\n)+)"
BLOCK = re.compile(f"{FENCED_BLOCK}|{INDENTED_BLOCK}", re.MULTILINE)
EXEMPTION = re.compile(r"<!-- not run: .+ -->\s*\Z")


@dataclass
class Block:
    line: int
    kind: str  # "scheme", "shell" or "repl"
    text: str


def find_blocks(page: str) -> Iterator[Block]:
    for match in BLOCK.finditer(page):
        before = page[: match.start()]
        text = match["fenced"] or textwrap.dedent(match["indented"] or "").lstrip("\n")
        kind = {"$ ": "shell", "> ": "repl"}.get(text[:2], match["language"])
        if kind in ("scheme", "shell", "repl") and not EXEMPTION.search(before):
            yield Block(before.count("\n") + 1, kind, text)


def file_name(program: str) -> str | None:
    match = re.match(r";; (\S+\.(?:scm|sld))\n", program)
    return match[1] if match else None


def showing_values(program: str) -> tuple[str, list[str]]:
    """The program, changed to print `=> VALUE` for each form whose comment gives its value, and
    those values."""
    forms, values = [], []
    for form in re.split(r"^(?=\S)", program, flags=re.MULTILINE):
        match = re.fullmatch(r"(\((?!define|import).*\)) +; ([^\n]*)\s*", form, re.DOTALL)
        if match:
            shown = f"(let ((value {match[1]}))" + ' (page:display "\\n=> ") (page:write value)'
            form = shown + ' (page:display "\\n"))\n'
            values.append(match[2])
        forms.append(form)
    text = "".join(forms)
    if "(import" not in program:  # it sees all the standard libraries
        return text.replace("(page:", "("), values
    return "(import (prefix (scheme write) page:) (only (scheme base) let))\n" + text, values


def exchanges(session: str, prompt: str, continuation: str) -> list[tuple[str, str]]:
    """What is typed at each prompt, and the answer. `continuation` matches a further line."""
    start = re.escape(prompt)
    pattern = rf"^{start}(.*\n(?:{continuation})*)((?:(?!{start}).*\n)*)"
    return re.findall(pattern, session, re.MULTILINE)


def is_shown_by(answer: str, output: str) -> bool:
    """In the answer, `...` stands for any text in a line, or by itself for any number of lines."""
    pattern = "".join(
        r"(?:.*\n)*" if line.strip() == "..." else re.escape(line).replace(r"\.\.\.", ".*") + "\n"
        for line in answer.rstrip().splitlines()
    )
    lines = "".join(line.rstrip() + "\n" for line in output.rstrip().splitlines())
    return re.fullmatch(pattern, lines) is not None
