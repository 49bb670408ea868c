"""Check a whole store, and copy it into another."""

from collections.abc import Iterator

from mosaic.archive.ledger import Ledger
from mosaic.archive.records import DamageError, Records
from mosaic.archive.store import Store
from mosaic.errors import ArchiveError


def faults(store: Store) -> list[str]:
    found = []
    try:
        found += store.faults()
        for name in store.names():
            with store.transaction(name, "read") as rows:
                if not rows.is_new:  # another process may have deleted it meanwhile
                    found += _faults(Records(rows, name), rows.everything())
    except ArchiveError as error:
        if not found:
            raise
        found.append(str(error))
    return found


def copy(source: Store, target: Store) -> list[str]:
    """Each conversation goes whole or not at all, so an interrupted copy can be repeated."""
    copied = []
    for name, _, updated in source.listing():
        with source.transaction(name, "read") as rows:
            values = rows.everything()
            if rows.is_new:
                continue
            if fault := next(_faults(Records(rows, name), values), None):
                raise DamageError(f"{fault}, so it was not copied: repair it or delete it")
        with target.transaction(name, "write") as rows:
            if rows.is_new:
                rows.put(values)
                copied.append(name)
            elif rows.everything() != values:
                raise ArchiveError(
                    f"{target.label} holds another conversation named {name!r}: delete one of them"
                )
            rows.backdate(updated)
    return copied


def _faults(records: Records, values: dict[bytes, bytes]) -> Iterator[str]:
    where = f"conversation {records.name}"
    for key, value in values.items():
        try:
            records.checked(key, value)
        except DamageError:
            yield f"{where}: record {repr(key).removeprefix('b')} is damaged"
    try:
        required = Ledger(records).required()
    except DamageError:
        required = ["totals"]
    yield from (f"{where}: record {k!r} is missing" for k in required if k.encode() not in values)
