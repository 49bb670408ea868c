"""Read mosaic's notes as a model would: each entry is a claim about the earlier conversation."""

import re
from collections.abc import Iterator
from typing import NamedTuple

STRETCH, NAMES, UNREADABLE = "stretch", "names", "unreadable"

_SEAL = re.compile(r"(?:^|\n)\[mosaic notes v2 [^\n]*\]\Z")
_ENTRY = re.compile(r"\n(?=[^ |\n])")
_UNIT = re.compile(r"(?:#(\d+) )?(?:(FAILED|REFUSED) )?([a-z][a-z ,()]*): ?(.*)")
_STRETCH = re.compile(r"…(?: line \d+)?(?: ([a-z ]+) #(?:(\d+)-)?(\d+))?(, perhaps .*)?")
_STATE = re.compile(r"^\[State after call #(\d+)\]$", re.MULTILINE)
_STUB = re.compile(
    r"\[trimmed[^\]\n]* #[0-9a-f]{4}\](?:\n|\Z)(\(the call failed\)\n)?"
    r"(?:\(\d+ attachments omitted\)\n)?"
)


class Claim(NamedTuple):
    kind: str  # the word before the colon, or one of the three above
    head: str  # the rest of the first line; for a stretch, its source
    body: tuple[str, ...]  # without the indentation that the notes add
    step: int = 0
    flag: str = ""  # FAILED or REFUSED; for a stretch, how it was seen
    text: str = ""  # as it stands in the notes
    since: int = 0  # a stretch may join what the calls from this one to `step` showed
    doubted: bool = False  # the stretch says that it may be out of date


def are_notes(text: str) -> bool:
    return bool(_SEAL.search(text[-200:]))


def calls_folded(notes: str) -> int:
    found = _STATE.search(notes)
    return int(found[1]) if found else 0


def stub_body(text: str) -> str | None:
    """None unless the text is a trimmed result."""
    header = _STUB.match(text)
    return text[header.end() :] if header else None


def says_it_failed(stub: str) -> bool:
    return bool((header := _STUB.match(stub)) and header[1])


def claims_in(notes: str) -> Iterator[Claim]:
    root, source, how, since, last = "", "", "", 0, 0
    for entry in _ENTRY.split(_SEAL.sub("", notes)):
        first, *rest = entry.split("\n")
        body = tuple(line.removeprefix("  ") for line in rest)
        if first.startswith("[The latest archived chapters"):
            return
        if first.startswith("[Other names"):
            yield Claim(NAMES, "", body, text=entry)
        elif first.startswith("Under ") and not rest:
            root = first[6:].removesuffix(":")
        elif first.startswith("== ") and not rest:
            source = root + first[3:]
        elif source and (found := _STRETCH.fullmatch(first)):
            if found[1]:  # or else it was seen with the stretch before
                how, since, last = found[1], int(found[2] or found[3]), int(found[3])
            text = f"== {source}\n{entry}"
            yield Claim(STRETCH, source, body, last, how, text, since, bool(found[4]))
        elif found := _UNIT.fullmatch(first):
            step, flag, kind, head = found.groups("")
            yield Claim(kind, head, body, int(step or 0), flag, entry)
        elif rest or first[:1] not in "[…":
            yield Claim(UNREADABLE, first, body, text=entry)
