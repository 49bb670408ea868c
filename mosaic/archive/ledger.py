"""One conversation's messages and chapters, inside one transaction. Each goes by its number."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import astuple, dataclass, field
from functools import cached_property
from secrets import token_hex
from typing import NamedTuple

from mosaic.archive import index
from mosaic.archive.projection import fingerprint, text_of
from mosaic.archive.records import Records, digest, unpack
from mosaic.archive.store import Mode, Store
from mosaic.errors import ArchiveError
from mosaic.messages.view import Message


@dataclass
class Totals:
    messages: int = 0
    passages: int = 0
    chapters: int = 0
    inherited: int = -1  # the last chapter that format 1 wrote, if it wrote this conversation
    birth: str = field(default_factory=lambda: token_hex(8))  # tells it from a deleted namesake
    unindexed: list[int] = field(default_factory=list)  # messages that a search cannot find yet


class Original(NamedTuple):
    position: int  # in the original history; -1 for the system messages at its start
    round: int
    message: Message
    doubt: str = ""  # why this may not be the message as it was first sent


class Chapter(NamedTuple):
    number: int
    digest: str
    parent: int
    title: str
    messages: list[int]
    carried: list[int]  # of this or earlier chapters, the messages that stayed after the notes
    position: int  # of its last message
    round: int

    @property
    def link(self) -> str:
        """How the notes name their chapter. The digest tells it from another archive's."""
        return f"c{self.number}-{self.digest[:8]}"


START = Chapter(0, "", 0, "", [], [], -1, 0)  # what a history without notes goes on from


class Replacement(NamedTuple):
    """A message that a cut edited. The texts are fingerprints."""

    sent: str
    original: str
    number: int
    position: int
    before: str | None  # the original that it followed; format 1 did not record that


class Ledger:
    def __init__(self, records: Records) -> None:
        self.records, self.name = records, records.name

    @cached_property
    def totals(self) -> Totals:
        return Totals() if self.records.rows.is_new else Totals(*self.records.load("totals"))

    def begin(self) -> None:
        """Write the records that every conversation has, so that a missing one means damage."""
        if self.records.rows.is_new:
            self.records.save({"totals": astuple(self.totals), "head": [[], 0, []], "edits 0": []})

    def originals(self, numbers: Iterable[int]) -> list[Original]:
        keys = [self._key("m", number, self.totals.messages) for number in numbers]
        return [Original(*unpack(value)) for value in self.records.need(keys)]

    def holds(self, places: Iterable[tuple[int, str]]) -> set[tuple[int, str]]:
        """Of these positions and fingerprints, those at which such a message is an original."""
        keys = {_place(*place): place for place in places}
        return {keys[key] for key in self.records.get(keys)}

    def add(self, originals: Sequence[Original], searched: Sequence[bool]) -> list[int]:
        """The numbers of these messages. One that is already in its place is not stored again.

        A search finds them after `update_index`.
        """
        keys = [_place_of(original) for original in originals]
        places = {key: unpack(value) for key, value in self.records.get(keys).items()}
        numbers, new = [], dict[int, Original]()
        for key, original, is_searched in zip(keys, originals, searched, strict=True):
            following = self.totals.messages + len(new) + 1
            numbers.append(places.setdefault(key, {}).setdefault(digest(original), following))
            if numbers[-1] == following:
                new[following] = original
                self.totals.unindexed += [following] if is_searched else []
        changed = {key: places[key] for key, n in zip(keys, numbers, strict=True) if n in new}
        self._append(new, changed)
        return numbers

    def inherit(self, originals: Mapping[int, Original], searched: Iterable[int]) -> None:
        """Store messages under the numbers that they had in another format."""
        places: dict[str, dict[str, int]] = {}
        for number, original in originals.items():
            places.setdefault(_place_of(original), {})[digest(original)] = number
        self.totals.unindexed += searched
        self._append(originals, places)
        self.update_index()

    def update_index(self) -> None:
        if numbers := self.totals.unindexed:
            texts = [text_of(original.message) for original in self.originals(numbers)]
            passages = index.add(
                self.records, self.totals.passages, zip(numbers, texts, strict=True)
            )
            self.totals.passages, self.totals.unindexed = passages, []
            self.save_totals()

    def chapter(self, number: int) -> Chapter:
        return Chapter(number, *self.records.load(self._key("c", number, self.totals.chapters)))

    def linked_chapter(self, link: str) -> Chapter | None:
        number = int(link[1:].partition("-")[0] or 0)
        chapter = self.chapter(number) if 0 < number <= self.totals.chapters else None
        return chapter if chapter and chapter.link == link else None

    def lineage(self, number: int) -> list[Chapter]:
        """A chapter and all before it on its branch of the conversation, oldest first."""
        found, chapters = self.records.get(f"c{n}" for n in range(1, number + 1)), []
        while number:
            if f"c{number}" not in found:
                raise self.records.damage(f"c{number}", "missing")
            chapters.append(Chapter(number, *unpack(found[f"c{number}"])))
            number = chapters[-1].parent
        return chapters[::-1]

    def add_chapter(self, chapter: Chapter) -> Chapter:
        """Store a chapter, under the next number if it has none, unless its digest is known."""
        key = f"digest {chapter.digest}"
        if known := self.records.get([key]):
            return self.chapter(unpack(known[key]))
        number = self.totals.chapters = chapter.number or self.totals.chapters + 1
        values = {key: number, f"c{number}": chapter[1:], f"edits {number}": []}
        self.records.save(values | {"totals": astuple(self.totals)})
        return chapter._replace(number=number)

    def replacements(self, chapter: int) -> list[Replacement]:
        """The edits among the messages that have followed this chapter's notes."""
        stored = [] if self.records.rows.is_new else self.records.load(f"edits {chapter}")
        return [Replacement(*fields) for fields in stored]

    def add_replacements(self, chapter: int, added: Sequence[Replacement]) -> None:
        if added:
            both = dict.fromkeys([*self.replacements(chapter), *added])
            self.records.save({f"edits {chapter}": list(both)})

    def set_head(self, system: list[int], chapter: int, messages: list[int]) -> None:
        self.records.save({"head": [system, chapter, messages]})

    def head(self) -> list[int]:
        """The messages of the history as it was last seen."""
        if self.records.rows.is_new:
            return []
        system, chapter, rest = self.records.load("head")
        return [*system, *(n for part in self.lineage(chapter) for n in part.messages), *rest]

    def required(self) -> list[str]:
        """The keys that must have a value."""
        totals = self.totals
        keys = ["head", *(f"m{n + 1}" for n in range(totals.messages))]
        keys += [f"c{n + 1}" for n in range(totals.chapters)]
        keys += [f"edits {n}" for n in range(totals.chapters + 1)]
        return keys + index.required(totals.passages)

    def save_totals(self) -> None:
        self.records.save({"totals": astuple(self.totals)})

    def _append(self, new: Mapping[int, Original], places: Mapping[str, object]) -> None:
        if new:
            self.totals.messages = max(new)
            messages = {f"m{number}": original for number, original in new.items()}
            self.records.save({**messages, **places, "totals": astuple(self.totals)})

    def _key(self, kind: str, number: int, total: int) -> str:
        if not 0 < number <= total:
            raise ArchiveError(f"conversation {self.name} has no {kind}{number}")
        return f"{kind}{number}"


@contextmanager
def opened(store: Store, conversation: str, mode: Mode) -> Iterator[Ledger]:
    with store.transaction(conversation, mode) as rows:
        ledger = Ledger(Records(rows, conversation))
        if mode == "write":
            ledger.begin()
        yield ledger


def mark_of(message: Message) -> str:
    return fingerprint(message)[:8].hex()


def _place(position: int, mark: str) -> str:
    return f"@{position} {mark}"


def _place_of(original: Original) -> str:
    return _place(original.position, mark_of(original.message)) + "?" * bool(original.doubt)
