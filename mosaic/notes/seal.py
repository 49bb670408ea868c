"""The last line of the notes. Its checksum tells them from text that resembles them."""

import re
from typing import NamedTuple
from zlib import crc32

VERSION = 2
_SEAL = re.compile(r"\[mosaic notes v([12])(?: (c\d{1,9}-[0-9a-f]{8}))? #([0-9a-f]{8})\]")
_OPENING = "[Record of the earlier conversation, oldest first."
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
    """Whether the text holds notes, even ones that a host has changed, cut short or wrapped."""
    return _OPENING in text or has_seal(text)


def has_seal(text: str) -> bool:
    return _SEAL.search(text) is not None


def links_in(text: str) -> list[str]:
    """The chapters that any seals in the text name, whether or not their checksums hold."""
    return [seal[2] for seal in _SEAL.finditer(text) if seal[2]]


def unsealed(text: str) -> Sealed | None:
    """The notes as they were written. A host may have padded them, or changed their line ends."""
    forms = text.rstrip(), text.strip(), text.strip().replace("\r\n", "\n")
    return next(filter(None, map(_exactly, forms)), None)


def _exactly(text: str) -> Sealed | None:
    body, newline, last = text.rpartition("\n")
    seal = _SEAL.fullmatch(last)
    if seal is None or checksum(body + newline + (seal[2] or "")) != seal[3]:
        return None
    return Sealed(int(seal[1]), body, seal[2] or "")
