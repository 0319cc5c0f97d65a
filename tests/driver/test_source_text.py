"""Source files as people really save them."""

from typing import Callable

from driver.workspace import Workspace

FILES = {
    "main.scm": """(import (scheme base) (scheme write) (own)) ; a comment
#| and
   another |#
(include "part.scm")
(write (list text part "one
two \\
   three"))
""",
    "own.sld": """;; café
(define-library (own) (import (scheme base)) (export text)
  (begin (define text "é
")))
""",
    "part.scm": '(define part "\n") ; the end\n',
}
OUTPUT = '("é\\n" "\\n" "one\\ntwo three")'
SHEBANG = "#!/usr/bin/env smelt\n"

WAYS: dict[str, Callable[[str], str]] = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "byte-order mark": lambda text: "\ufeff" + text,
    "form feeds": lambda text: "\f\n" + text.replace(" (", "\f("),
    "tabs": lambda text: text.replace(" (", "\t("),
    "no final newline": lambda text: text.rstrip("\n"),
    "#!": lambda text: SHEBANG + text,
    "#! and a tab": lambda text: "#!\t" + SHEBANG[2:] + text,
    "#! and CR": lambda text: (SHEBANG + text).replace("\n", "\r"),
    "all of Windows": lambda text: "\ufeff" + (SHEBANG + text).rstrip().replace("\n", "\r\n"),
}


class SourceText(Workspace):
    def save(self, name: str, data: bytes) -> None:
        (self.folder / name).write_bytes(data)

    def test_ways_of_saving(self) -> None:
        for way, change in WAYS.items():
            for name, text in FILES.items():
                self.save(name, change(text).encode())
            self.assertEqual(self.smelt("main.scm").stdout, OUTPUT, way)
        self.assert_prints(self.smelt("run", "main.scm"), OUTPUT)

    def test_places_are_the_same_however_it_is_saved(self) -> None:
        for way, change in WAYS.items():
            self.save("main.scm", change("1\n(list 'é (zzz))\n").encode())
            line = 3 if way.startswith(("#!", "form", "all")) else 2
            outcome = self.smelt("main.scm")
            self.assert_fails(outcome, 70, f"main.scm:{line}:11: error: unbound name: zzz\n")
            self.assertRegex(outcome.stderr, rf"\n +{line} \| \(list 'é +\(zzz\)\)\n +\| +\^\n\Z")

    def test_other_encodings(self) -> None:
        for name, place in ("main.scm", ""), ("own.sld", "3:24"), ("part.scm", ""):
            for other, text in FILES.items():
                self.save(other, text.encode())
            for encoding in "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be":
                self.save(name, FILES[name].encode(encoding))
                cause = f"it looks like {encoding[:6].upper()}; save it as UTF-8"
                message = f"{name}:1:1: the file is not UTF-8: {cause}\n"
                self.assert_fails(self.smelt("main.scm"), 1, message)
            if place:
                self.save(name, FILES[name].encode("cp1252"))
                message = f"{name}:{place}: the file is not UTF-8: the byte 0xE9 cannot come here"
                self.assert_fails(self.smelt("build", "main.scm"), 1, message)

    def test_comments_in_latin_1(self) -> None:
        comments = '#!/bin/café\n; café\n#| é #| ° |# |# #;(é "é")\n'
        self.save("main.scm", (comments + '#|°|# (display "ok") (car 1) ; é').encode("cp1252"))
        for words in ["main.scm"], ["run", "main.scm"]:
            outcome = self.smelt(*words)
            self.assertEqual((outcome.status, outcome.stdout), (70, "ok"))
            self.assertIn("main.scm:4:22: error: car", outcome.stderr)

    def test_awkward_paths(self) -> None:
        folder = "a b'c\"$(d) `e` \\ λ漢%s"
        for name, text in FILES.items():
            self.write(f"{folder}/{name}", text)
        self.assert_prints(self.smelt(f"{folder}/main.scm"), OUTPUT)
        self.assert_prints(self.smelt("run", f"{folder}/main.scm"), OUTPUT)
        self.write(f"{folder}/part.scm", "(define part zzz)")
        message = f"{folder}/part.scm:1:14: unbound name: zzz\n"
        self.assert_fails(self.smelt("check", f"{folder}/main.scm"), 1, message)
