"""Where each passage lies, and which passages hold each term. Passages are numbered from 1."""

import struct
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from mosaic.archive.passages import indexed_terms, spans
from mosaic.archive.records import Records

BLOCK = 64  # passages in one record
SEGMENT = 2**16  # passages in one list of a term, so that two bytes name each
_PASSAGE = struct.Struct("<III")


class Passage(NamedTuple):
    message: int
    start: int
    stop: int


def add(records: Records, total: int, texts: Iterable[tuple[int, str]]) -> int:
    """Index the texts of these messages, after `total` passages. Returns the new total."""
    added: dict[str, bytearray] = defaultdict(bytearray)
    for message, text in texts:
        for start, stop in spans(text):
            added[_block(total // BLOCK)] += _PASSAGE.pack(message, start, stop)
            total += 1
            segment, offset = total // SEGMENT, (total % SEGMENT).to_bytes(2, "little")
            for term in indexed_terms(text[start:stop]):
                added[_list(term, segment)] += offset
    known = records.get(added)
    records.put({key: known.get(key, b"") + more for key, more in added.items()})
    return total


def passages(records: Records, numbers: Sequence[int]) -> list[Passage]:
    wanted = list({(number - 1) // BLOCK for number in numbers})
    blocks = dict(zip(wanted, records.need(map(_block, wanted)), strict=True))
    return [
        Passage(*_PASSAGE.unpack_from(blocks[block], place * _PASSAGE.size))
        for block, place in (divmod(number - 1, BLOCK) for number in numbers)
    ]


def postings(records: Records, total: int, terms: Iterable[str]) -> list[list[int]]:
    """For each term that occurs, its passages in order."""
    lists = {_list(t, s): (t, s) for t in terms for s in range(total // SEGMENT + 1)}
    found: dict[str, list[int]] = defaultdict(list)
    for key, value in records.get(lists).items():
        term, segment = lists[key]
        offsets = struct.unpack(f"<{len(value) // 2}H", value)
        found[term] += map((segment * SEGMENT).__add__, offsets) if segment else offsets
    return list(found.values())


def required(total: int) -> list[str]:
    return [_block(first // BLOCK) for first in range(0, total, BLOCK)]


def _block(number: int) -> str:
    return f"passages {number}"


def _list(term: str, segment: int) -> str:
    return f"{segment}:{term}"
