"""The changes to files that a call's arguments ask for."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from mosaic.notes.joints import GAP

_OLD = re.compile(r"(?i)old|search|find|before|original|target_?content")
_NEW = re.compile(r"(?i)new|replace(?!_?all)|after|updated")
_CONTENT = re.compile(r"(?i)(?:file_?)?(?:contents?|text|code|body|source)$")
_PATCH_FILE = re.compile(r"\*\*\* (Add|Update|Delete) File: (.+)|\+\+\+ (?:b/)?([^\t\n]+)")
_BLOCK = re.compile(
    r"(?ms)^[<-]{5,} SEARCH\n(?:(?::\w+: ?\d+\n)+-{5,}\n)?(.*?)\n={5,}\n(.*?)\n?[>+]{5,} REPLACE"
)
_PARTIAL = re.compile(r"(?i)line|append|insert|cell|edit|diff|symbol|name_path|section")
_EXISTING_CODE = re.compile(r"(?m)^[ \t]*\S{1,4} ?\.\.\. \w[\w ]{0,40} \.\.\..{0,5}$")


class Change(NamedTuple):
    path: str
    old: str | None  # None if the whole file is replaced; empty if the place is not known
    new: str
    everywhere: bool = False
    whole_lines: bool = False


def changes_of(
    arguments: dict[str, Any], path: str, known: Callable[[str], str], *, adds: bool
) -> list[Change]:
    """`known` gives what has been seen of a file, which tells an edit under any argument names."""
    texts = {k: v for k, v in arguments.items() if isinstance(v, str) and v != path}
    for text in texts.values():
        if "*** Begin Patch" in text or (text.startswith(("--- ", "diff ", "@@")) and "@@" in text):
            return list(_patch(text, path))
        if path and "SEARCH\n" in text and (blocks := _BLOCK.findall(text)):
            return [Change(path, old, new, whole_lines=True) for old, new in blocks]
    if not path:
        return []
    listed = [v for value in arguments.values() if isinstance(value, list) for v in value]
    edits = [_edit(fields, path) for fields in (arguments, *listed) if isinstance(fields, dict)]
    if any(edits):
        return [edit for edit in edits if edit]
    if len(texts) == 2:
        first, second = texts.values()
        seen = known(path)
        if (first in seen) != (second in seen) and min(len(first), len(second)) > 8:
            return [Change(path, first, second) if first in seen else Change(path, second, first)]
    if arguments.get("type") == "delete_file":
        return [Change(path, None, "")]
    written = [t for k, t in texts.items() if _CONTENT.match(k) or _NEW.match(k) or "\n" in t]
    if not written:
        return []
    partial = adds or not {"a", "append", "insert"}.isdisjoint(texts.values())
    if partial or any(map(_PARTIAL.search, arguments)):
        return [Change(path, "", _EXISTING_CODE.sub(GAP, max(written, key=len)))]
    return [Change(path, None, max(written, key=len))]


def _edit(fields: dict[str, Any], path: str) -> Change | None:
    texts = [(key, value) for key, value in fields.items() if isinstance(value, str)]
    old = next((value for key, value in texts if _OLD.match(key)), None)
    new = next((value for key, value in texts if _NEW.match(key)), None)
    everywhere = any(value is True and "all" in key.lower() for key, value in fields.items())
    return None if old is None or new is None else Change(path, old, new, everywhere)


def _patch(text: str, path: str) -> Iterator[Change]:
    old: list[str] = []
    new: list[str] = []
    whole = False
    for line, after in pairwise([*text.removesuffix("\n").split("\n"), "***", ""]):
        if line.startswith(("@@", "***", "+++ ", "diff ")) or line[:4] + after[:4] == "--- +++ ":
            if path and (whole or old != new):
                yield Change(
                    path, None if whole else "\n".join(old), "\n".join(new), whole_lines=True
                )
            old, new, whole = [], [], False
            if found := _PATCH_FILE.match(line):
                path, whole = (found[2] or found[3]).strip(), found[1] in ("Add", "Delete")
        elif line[:1] in " -+":
            old += [] if line[:1] == "+" else [line[1:]]
            new += [] if line[:1] == "-" else [line[1:]]
