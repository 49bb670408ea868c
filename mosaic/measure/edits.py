"""The edits that a call asks for, and the text that they quote."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mosaic.measure.text import arguments_of, fields, lines_of
from mosaic.messages.view import Call

SHORTEST_BLOCK = 20

_PATCH = re.compile(r"^(?:\*\*\* Begin Patch|@@(?: .*)?)$", re.MULTILINE)
_FILE = re.compile(r"\*\*\* (?:Add|Update|Delete) File: (.+)|\+\+\+ (?:b/)?([^\t]+)")
_HEADING = ("@@", "*** ", "diff ", "--- a/", "--- /", "+++ ")


class Hunk(NamedTuple):
    path: str  # empty if the patch does not name its file
    old: str
    new: str


def blocks_of(call: Call) -> list[str]:
    """What the call must quote exactly: arguments named `old…`, and each hunk's old lines."""
    blocks = []
    for name, value in fields(arguments_of(call.arguments)):
        if isinstance(value, str):
            is_old = name.lower().startswith("old")
            blocks += [value] if is_old else [hunk.old for hunk in hunks_of(value)]
    return [block for block in blocks if len(block) >= SHORTEST_BLOCK and block.strip()]


def hunks_of(text: str) -> Iterator[Hunk]:
    """Of a unified diff, or of the patch format of OpenAI's models."""
    if not (text.startswith(_HEADING) or "*** Begin Patch" in text) or not _PATCH.search(text):
        return
    path, old, new, inside = "", list[str](), list[str](), False
    for line in [*lines_of(text.removesuffix("\n")), "@@"]:
        if line.startswith(_HEADING):
            if old or new:
                yield Hunk(path, "\n".join(old), "\n".join(new))
            old, new, inside = [], [], line != "*** End Patch"
            if named := _FILE.match(line):
                path = (named[1] or named[2]).strip()
        elif inside:
            old += [line[1:]] * (line[:1] in " -")
            new += [line[1:]] * (line[:1] in " +")
