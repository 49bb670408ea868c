"""Read a list of messages into counted entries, reusing the work of earlier calls.

A conversation mostly grows at its end, so a history is filed under its first and last messages.
It is compared with the caller's list before use, so an edit in place is always seen.
"""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, cast

from mosaic.config import Zones
from mosaic.cuts.opening import Opening
from mosaic.cuts.trimming import is_bulky
from mosaic.errors import MessageError
from mosaic.memory.cache import Cache
from mosaic.memory.snapshots import NotPlainError, clue, snapshot
from mosaic.messages.request import DEFAULT_SHAPE, Beside, shape_of, view_at
from mosaic.messages.shape import Shape
from mosaic.messages.values import plain
from mosaic.messages.view import Message, View
from mosaic.tokens.meter import Entry, Meter, Overhead

ENTRY_BYTES = 500
LOOK_BACK = 64  # new messages in one call, before the search falls back on the latest history
_ALL_BUT_TEXT = attrgetter(*(f.name for f in fields(View) if f.name != "text"))
# Most messages hold only text, and spelling out their empty fields is most of a digest's work.
_SPELLED = {rest: str(rest) for rest in map(_ALL_BUT_TEXT, map(View, ("user", "assistant")))}
_SYSTEM = ("system", "developer")


@dataclass(slots=True)
class History:
    meter: Meter
    shape: Shape | None = None
    lineage: Hashable = field(default_factory=object)  # shared by all that it grows or is cut into
    was_cut: bool = False  # a cut of one of its prefixes may be remembered
    copies: list[Message] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    sizes: list[int] = field(default_factory=list)
    tokens: int = 0
    bytes: int = 0
    rounds: list[int] = field(default_factory=list)  # the index of each user's message
    bulky: list[int] = field(default_factory=list)  # of each that the light zone would change
    loaded: frozenset[str] = frozenset()
    key: Hashable = None
    source: Hashable = None  # the key of the history that was cut into this one
    _digests: tuple[str, ...] = ()

    @property
    def system(self) -> int:
        """How many system messages lead. A host may change them without starting afresh."""
        roles = (n for n, entry in enumerate(self.entries) if entry.view.role != "system")
        return next(roles, len(self.entries))

    def may_be_due(self, zones: Zones) -> bool:
        """A quick test for a cut by rounds. It ignores pins, so it may say yes in vain."""
        rounds, bulky = self.rounds, self.bulky
        excess = len(rounds) - zones.heavy_start - zones.heavy_window
        if excess > 0 or (excess == 0 and not Opening.of([e.view for e in self.entries]).notes):
            return True
        overdue = len(rounds) - zones.light_start - zones.light_window + 1
        return (
            bool(bulky) and overdue > 0 and (overdue >= len(rounds) or bulky[0] < rounds[overdue])
        )

    def digests(self) -> tuple[str, ...]:
        """For each message after the leading system ones, a digest of all up to it."""
        from hashlib import blake2b  # loads OpenSSL, which most calls can do without

        known, more = self._digests, []
        last = known[-1] if known else ""
        for entry in self.entries[self.system + len(known) :]:
            seen = entry.view
            rest = _ALL_BUT_TEXT(seen)
            said = f"{last}{_SPELLED.get(rest) or rest}{seen.text}".encode("utf-8", "surrogatepass")
            last = blake2b(said, digest_size=16).hexdigest()
            more.append(last)
        digests = self._digests = known + tuple(more)
        return digests

    def append(self, copy: Message, entry: Entry, size: int) -> None:
        seen = entry.view
        if seen.role == "user":
            self.rounds.append(len(self.entries))
        elif (seen.results or seen.reasoning or seen.signed) and is_bulky(entry):
            self.bulky.append(len(self.entries))
        if seen.loads:
            self.loaded = self.loaded.union(seen.loads)
        self.copies.append(copy)
        self.entries.append(entry)
        self.sizes.append(size)
        self.tokens += entry.tokens
        self.bytes += size

    def add(self, message: Any) -> None:
        try:
            copy, size = snapshot(message)
        except MessageError as error:
            raise MessageError(f"message {len(self.entries)}: {error}") from None
        seen = view_at(len(self.entries), message, self.shape or DEFAULT_SHAPE)
        # The view spells out again whatever the message does not hold as one string.
        shares = type(message.get("content")) is str
        self.append(copy, self.meter.entry(seen), ENTRY_BYTES + (size if shares else 2 * size))

    def continued(self) -> "History":
        """A copy to add to, since other threads may hold this one."""
        return History(
            self.meter,
            self.shape,
            self.lineage,
            self.was_cut,
            self.copies[:],
            self.entries[:],
            self.sizes[:],
            self.tokens,
            self.bytes,
            self.rounds[:],
            self.bulky[:],
            self.loaded,
            _digests=self._digests,
        )

    def realigned(self, messages: list[Message], shape: Shape | None) -> "History":
        """These messages, with the entries of those that are still in their places."""
        history, same = History(self.meter, shape), 0
        for index, (copy, message) in enumerate(zip(self.copies, messages, strict=False)):
            if copy == message and shape is self.shape:
                history.append(copy, self.entries[index], self.sizes[index])
            else:
                history.add(message)
            old, new = self.entries[index].view, history.entries[index].view
            if (same == index and (old is new or old == new)) or (
                same == index < self.system and new.role == "system"
            ):
                same += 1
        if 2 * same > len(self.entries):
            history.lineage, history.was_cut = self.lineage, self.was_cut
        history._digests = self._digests[: max(same - self.system, 0)]
        return history


class Histories:
    def __init__(self, cache: Cache, meter: Meter) -> None:
        self._cache, self._meter = cache, meter

    def read(self, messages: list[Any], shape: Shape | None) -> tuple[list[Message], History]:
        """The messages as plain dicts, and their entries."""
        try:
            return messages, self._read(messages, shape)
        except NotPlainError:
            messages = plain(messages)
            return messages, self._read(messages, shape)

    def keep_cut(
        self, messages: list[Message], entries: Sequence[Entry], before: History
    ) -> History:
        """File a cut's output, which the next call is likely to extend."""
        known = dict(zip(map(id, before.entries), range(len(before.entries)), strict=True))
        history = History(self._meter, before.shape, before.lineage, source=before.key)
        for message, entry in zip(messages, entries, strict=True):
            if (index := known.get(id(entry))) is None:
                copy, size = snapshot(message)
                history.append(copy, entry, ENTRY_BYTES + size)
            else:
                history.append(before.copies[index], entry, before.sizes[index])
        self._file(history, self._family(messages), messages, None)
        return history

    def forget_source(self, history: History) -> None:
        """A host that keeps each result never passes again what was cut."""
        if history.source and not history.was_cut:
            self._cache.drop(history.source)
            history.source = None

    def overhead(self, beside: Beside) -> Overhead:
        """Most requests repeat the prompt and the tools of an earlier one."""
        key = id(self._meter.count), "beside", clue(beside.prompts), len(beside.tools)
        meter, copy, overhead = self._cache.get(key) or (None, None, None)
        if meter != self._meter or copy != list(beside):
            overhead = self._meter.overhead(beside)
            with suppress(NotPlainError):
                copy, size = snapshot(list(beside))
                self._cache.put(key, (self._meter, copy, overhead), size)
        return cast("Overhead", overhead)

    def _read(self, messages: list[Message], shape: Shape | None) -> History:
        family = self._family(messages)
        known = self._nearest(family, messages)
        start = len(known.copies)
        extends = messages[:start] == known.copies
        shape = shape or (
            shape_of(messages[start:], known.shape) if extends else shape_of(messages)
        )
        if not extends or (start and shape is not known.shape):
            history = known.realigned(messages, shape)
        elif start == len(messages):
            return known
        else:
            history = known.continued()
            history.shape = shape
        for message in messages[len(history.entries) :]:
            history.add(message)
        outgrown = history.lineage is known.lineage
        history.source = known.source if outgrown else None
        self._file(history, family, messages, known.key if outgrown else None)
        return history

    def _family(self, messages: list[Any]) -> tuple[int, int]:
        for message in messages:
            if type(message) is not dict or message.get("role") not in _SYSTEM:
                return id(self._meter.count), clue(message)
        return id(self._meter.count), 0

    def _nearest(self, family: tuple[int, int], messages: list[Any]) -> History:
        known: History | None = None
        if latest := self._cache.get(family):
            for length in range(len(messages), max(len(messages) - LOOK_BACK, 0), -1):
                if known := self._cache.get((family, length, clue(messages[length - 1]))):
                    break
            known = known or self._cache.get(latest)
        return known if known and known.meter == self._meter else History(self._meter)

    def _file(
        self, history: History, family: tuple[int, int], messages: list[Any], outgrown: Hashable
    ) -> None:
        history.key = family, len(messages), clue(messages[-1]) if messages else 0
        self._cache.put(history.key, history, history.bytes, instead_of=outgrown)
        self._cache.put(family, history.key)
