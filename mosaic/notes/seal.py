"""The last line of the notes. Its checksum tells them from text that resembles them."""

import re
from typing import NamedTuple
from zlib import crc32

VERSION = 2
_SEAL = re.compile(r"\[mosaic notes v([12])(?: (c\d{1,9}-[0-9a-f]{8}))? #([0-9a-f]{8})\]")
# Letters and digits by turns cost the most that a checksum can.
LONGEST_EMPTY = f"[mosaic notes v{VERSION} c100000-1a2b3c4d #1a2b3c4d] "


class Sealed(NamedTuple):
    version: int
    body: str
    chapter: str  # the archive's newest, if there is an archive


def checksum(text: str) -> str:
    return f"{crc32(text.encode('utf-8', 'replace')):08x}"


def sealed(body: str, chapter: str) -> str:
    body += "\n" if body else ""
    link = f" {chapter}" if chapter else ""
    return f"{body}[mosaic notes v{VERSION}{link} #{checksum(body + chapter)}]"


def looks_sealed(text: str) -> bool:
    return "[mosaic notes v" in text[-80:]


def unsealed(text: str) -> Sealed | None:
    body, newline, last = text.rpartition("\n")
    seal = _SEAL.fullmatch(last)
    if seal is None or checksum(body + newline + (seal[2] or "")) != seal[3]:
        return None
    return Sealed(int(seal[1]), body, seal[2] or "")
