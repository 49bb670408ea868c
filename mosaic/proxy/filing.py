"""The compressor's archive, for requests that come with no conversation's name.

A cut is found by its prefix, so all who hold that prefix share it. An archived conversation is one
line of history: a request that has left the line starts another at its next cut.
"""

import re
import secrets
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from itertools import chain
from time import strftime
from typing import Any, Self

from mosaic.archive.trail import Trail
from mosaic.errors import ArchiveError
from mosaic.memory.cache import Cache
from mosaic.messages.view import Message, View
from mosaic.proxy.index import Place
from mosaic.proxy.records import Records


class BranchedError(Exception):
    """The cut that this request went on from is not at the end of an archived conversation."""


def number_in(ref: str) -> int:
    """The 12 of m12, or the 3 of a link to chapter c3."""
    found = re.match(r"[mc](\d+)", ref)
    return int(found[1]) if found else 0


@dataclass
class Filing:
    """For one request. Those of one scope are equal, so the summariser's setbacks carry over."""

    scope: str
    cuts: Cache
    records: Records | None = field(compare=False)
    lessons: dict[str, Any] = field(compare=False)  # of this conversation alone, such as its count
    digests: Sequence[str] = field(compare=False)
    has_tools: Callable[[], bool] = field(compare=False)
    afresh: bool = field(default=False, compare=False)  # ignore the cuts of earlier requests
    place: Place | None = field(default=None, compare=False)
    resumed: bool = field(default=False, compare=False)
    # A cut is one transaction, from `trail` to `keep`. Whoever compresses must enter this.
    transaction: ExitStack = field(default_factory=ExitStack, compare=False)
    conversation: str = ""

    def for_conversation(self, conversation: str) -> Self:
        return self

    def find(self, keys: Iterable[str]) -> Any:
        first = next(rest := iter(keys), "")
        if not _is_cut(first):
            return self.lessons.get(first)
        if self.afresh:
            return None
        missed: list[str] = []
        for key in chain([first], rest):
            if found := self.cuts.get((self.scope, key)):
                (value, self.place), self.resumed = found, True
                with suppress(ArchiveError):  # another process may have cut since
                    if self.records and missed:
                        return self._stored(self.records, missed) or value
                return value
            missed.append(key)
        return self._stored(self.records, missed) if self.records else None

    def keep(self, key: str, value: Any) -> None:
        if not _is_cut(key):
            self.lessons[key] = value
            return
        if self.records and self.place:
            with self.records.opened() as (archive, index):
                archive.for_conversation(self.place.conversation).keep(key, value)
                index.put(self.scope, key, self.place, self.place)
                index.put(self.scope, self.digests[-1], dict(self.lessons), self.place)
                index.adopt(self.scope, self.digests, self.place)
        self.transaction.close()
        self.afresh = False
        self._remember(key, value)

    def trail(self, messages: list[Message], views: Sequence[View]) -> "_Trail":
        if self.records is None:
            self.place = None
            return _Trail(self, None)
        if self.place is None and self.resumed:
            raise BranchedError  # it was cut while the archive was down
        place = self.place or Place(f"{strftime('%Y-%m-%d-%H%M')}-{secrets.token_hex(4)}")
        archive, index = self.transaction.enter_context(self.records.opened())
        writing = archive.for_conversation(place.conversation).writing
        self.transaction.enter_context(writing())
        if self.place is None:
            index.begin(place, self.digests[-1])
        elif not index.extend(place, self.digests):
            raise BranchedError
        trail = Trail(writing, messages, views)
        self.place = place._replace(messages=max(map(number_in, trail.refs.values()), default=0))
        return _Trail(self, trail)

    def recall_lessons(self, known: int) -> None:
        """Take up what any process has learnt since the first `known` messages."""
        if self.records and (later := self.digests[known:]):
            with suppress(ArchiveError), self.records.opened() as (_, index):
                if found := index.first(self.scope, later[::-1]):
                    self.lessons.update(found[1])

    def store_lessons(self) -> None:
        if self.records:
            with suppress(ArchiveError), self.records.opened() as (_, index):
                index.put(self.scope, self.digests[-1], dict(self.lessons), self.place)

    def _stored(self, records: Records, keys: list[str]) -> Any:
        with records.opened() as (archive, index):
            if not (found := index.first(self.scope, keys)):
                return None
            key, place = found[0], Place(*found[1])
            value = archive.for_conversation(place.conversation).find([key])
        if value:
            self.place = place
            self._remember(key, value)
        return value

    def _remember(self, key: str, value: Any) -> None:
        self.cuts.put((self.scope, key), (value, self.place), 2 * len(repr(value)))


class _Trail:
    """Keeps references out of the notes unless the client has the tools that follow them."""

    def __init__(self, filing: Filing, trail: Trail | None) -> None:
        self._filing, self._trail = filing, trail
        self._shows = trail is not None and filing.has_tools()
        self.refs = trail.refs if trail and self._shows else {}

    def link(self, edits: dict[int, Message]) -> None:
        if self._trail:
            self._trail.link(edits)

    def close_chapter(
        self, staying: Sequence[int], edits: dict[int, Message], end: int, title: str
    ) -> tuple[list[str], str]:
        if self._trail is None or (place := self._filing.place) is None:
            return [], ""
        contents, link = self._trail.close_chapter(staying, edits, end, title)
        self._filing.place = place._replace(chapters=max(place.chapters, number_in(link)))
        return contents if self._shows else [], link


def _is_cut(key: str) -> bool:
    return key.startswith("cut ")
