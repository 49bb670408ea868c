"""What the archive needs of a database: bytes under keys, kept apart by conversation.

All else, the search index included, is built on this, so every store gives the same answers.
"""

import json
from collections.abc import Collection, Mapping
from contextlib import AbstractContextManager
from datetime import datetime
from typing import Any, Literal, NamedTuple, Protocol

from mosaic.errors import ArchiveError

FORMAT_VERSION = 2
LOCK_SECONDS = 60

# A write creates its conversation and makes it young again. An amendment does neither.
Mode = Literal["read", "write", "amend"]


class Listed(NamedTuple):
    name: str
    bytes: int
    updated: datetime  # its latest write, in UTC


class Rows(Protocol):
    """One conversation inside one transaction."""

    is_new: bool  # it did not exist when the transaction began

    def get(self, keys: Collection[bytes]) -> dict[bytes, bytes]:
        """The values of those keys that have one."""

    def put(self, values: Mapping[bytes, bytes]) -> None: ...

    def remove(self, keys: Collection[bytes]) -> None: ...

    def everything(self) -> dict[bytes, bytes]: ...

    def backdate(self, updated: datetime) -> None: ...


class Store(Protocol):
    """Threads and forked processes may share one. It fails only with `ArchiveError`."""

    label: str  # where it is, without any password

    def transaction(self, name: str, mode: Mode) -> AbstractContextManager[Rows]:
        """A reader sees one moment. Writers take turns, and a write is durable once this exits.

        Inside a write, the same thread's transactions and `sql` become part of it.
        """

    def names(self) -> list[str]:
        """Oldest first."""

    def listing(self) -> list[Listed]: ...

    def delete(self, name: str) -> None: ...

    def expire(self, seconds: float, names: Collection[str]) -> list[str]:
        """Delete those of these conversations that were last written longer ago, and name them."""

    def faults(self) -> list[str]:
        """What the database finds wrong with its own structure."""

    def add_tables(self, first: str, schema: str) -> None:
        """Run these statements of `sql` as one, unless the table `first` exists."""

    def sql(self, statement: str, *values: object) -> list[tuple[Any, ...]]:
        """Run one statement on added tables, in the SQL that both databases share, with `?`.

        `{owners}` is the table of conversations, each with an `id` and its `name` in JSON.
        `{listed}` is the strings of one value, a JSON array. `{greatest}` is that function.
        """

    def close(self) -> None:
        """Let go of the connections. A later call opens new ones."""


def listed_names(names: Collection[str]) -> str:
    """As the value of `{listed}`."""
    return json.dumps(list(map(json.dumps, names)))


def refuse_newer(label: str, version: int) -> None:
    if version > FORMAT_VERSION:
        raise ArchiveError(
            f"{label} has archive format {version}, and this mosaic reads up to "
            f"{FORMAT_VERSION}: upgrade mosaic-compress"
        )
