"""What the compressor has learnt about a conversation. Losing any of it costs time, not content.

A key's first word is its kind, and each kind has its own room, so cuts never push out a count.
"""

import logging
from collections.abc import Iterable
from itertools import chain
from typing import Any

from mosaic.archive.records import DamageError, Records, digest, unpack

logger = logging.getLogger("mosaic")
KEPT = 64  # of one kind, for all the branches of a conversation


def find(records: Records, keys: Iterable[str]) -> Any:
    """The value of the first key that has one. The keys are of one kind."""
    rest = iter(keys)
    if records.rows.is_new or (first := next(rest, None)) is None:
        return None
    kept = set(_read(records, _directory(first)) or ())
    values = (_read(records, _slot(key)) for key in chain([first], rest) if key in kept)
    return next((value for value in values if value is not None), None) if kept else None


def keep(records: Records, key: str, value: object) -> None:
    kept = [other for other in _read(records, _directory(key)) or () if other != key] + [key]
    records.remove(map(_slot, kept[:-KEPT]))
    records.save({_directory(key): kept[-KEPT:], _slot(key): value})


def _read(records: Records, key: str) -> Any:
    try:
        found = records.get([key])
    except DamageError as error:
        logger.warning("%s", error)
        return None
    return unpack(found[key]) if found else None


def _directory(key: str) -> str:
    return f"shelf {key.partition(' ')[0]}"


def _slot(key: str) -> str:
    return f"kept {digest(key)}"
