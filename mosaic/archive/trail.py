"""Record a cut, so that its result can be traced back to the originals."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager

from mosaic.archive.ledger import START, Chapter, Ledger, Original, Replacement, mark_of
from mosaic.archive.records import digest
from mosaic.archive.tracing import Traced, Tracer
from mosaic.cuts.opening import Opening
from mosaic.errors import ArchiveError
from mosaic.messages.view import Message, View
from mosaic.notes.stubs import is_retrieval
from mosaic.notes.text import contents_of

logger = logging.getLogger("mosaic")
Writer = Callable[[], AbstractContextManager[Ledger]]


class Trail:
    """Makes every message of a history durable, before the cut replaces any."""

    def __init__(self, writer: Writer, messages: list[Message], views: Sequence[View]) -> None:
        self._writer, opening = writer, Opening.of(views)
        with writer() as ledger:
            notes, self._birth = opening.notes, ledger.totals.birth
            parent = ledger.linked_chapter(notes.chapter) if notes else None
            if notes and parent is None:
                logger.warning("the archive lacks what the notes replace, so it starts from them")
            self._parent = parent or START
            self._contents = contents_of(notes.body) if notes and parent else []
            indexes = opening.body if parent else range(opening.system, len(views))
            traces = Tracer(ledger, self._parent, messages, views).trace(indexes)
            self._traced = {t.at: t._replace(doubt="") if t.foreign else t for t in traces}
            # The messages that were edited, or that must stay in doubt.
            self._replaced = {t.at for t in self._traced.values() if t.number or t.doubt}
            self._fresh = [t.at for t in self._traced.values() if not t.carried]  # in no chapter
            self._store(ledger, messages, views, opening.system)
        self.refs = {index: f"m{traced.number}" for index, traced in self._traced.items()}

    def link(self, edits: dict[int, Message]) -> None:
        """Record which original each edited message stands for."""
        self._note(edits)
        with self._continued() as ledger:
            ledger.add_replacements(self._parent.number, self._replacements(edits))

    def close_chapter(
        self, staying: Sequence[int], edits: dict[int, Message], end: int, title: str
    ) -> tuple[list[str], str]:
        """Store the folded span. Returns the table of contents and the link for the notes."""
        self._note(edits)
        stays = [index for index in staying if index in self._traced]
        gone = set(self._traced).difference(stays)
        end = max(end, max(gone, default=-1) + 1)
        span = [index for index in self._fresh if index < end]
        with self._continued() as ledger:
            chapter = self._parent
            if span or gone or chapter is START:
                chapter = ledger.add_chapter(self._chapter(span, stays, title))
            ledger.add_replacements(chapter.number, self._replacements(stays))
        line = [f"c{chapter.number} {chapter.title}"] if span else []
        return self._contents + line, chapter.link

    def _store(
        self, ledger: Ledger, messages: list[Message], views: Sequence[View], system: int
    ) -> None:
        new, echoes = [t for t in self._traced.values() if not t.number], _echoes(views)
        for traced in new:
            if traced.doubt:
                logger.warning("message %d %s, so restore will refuse", traced.at, traced.doubt)
        originals = [Original(t.position, t.round, messages[t.at], t.doubt) for t in new]
        originals += [Original(-1, 0, message) for message in messages[:system]]
        numbers = ledger.add(originals, [t.at not in echoes for t in new] + [False] * system)
        for traced, number in zip(new, numbers, strict=False):
            self._traced[traced.at] = traced._replace(number=number)
        ledger.set_head(numbers[len(new) :], self._parent.number, self._numbers(self._fresh))

    def _chapter(self, span: list[int], stays: list[int], happened: str) -> Chapter:
        parent, after = self._parent, set(self._fresh[len(span) :])
        carried = self._numbers(index for index in stays if index not in after)
        # What stays counts too, so that branches which differ only there get different notes.
        held = [(self._traced[n].number, self._traced[n].original) for n in (*span, *stays)]
        name = digest([parent.digest, len(span), held])
        if not span:  # only carried messages left: restate the chapter
            return parent._replace(number=0, digest=name, carried=carried)
        first, last = self._traced[span[0]], self._traced[span[-1]]
        title = _title(first, last, happened)
        numbers = self._numbers(span)
        return Chapter(0, name, parent.number, title, numbers, carried, last.position, last.round)

    def _note(self, edits: dict[int, Message]) -> None:
        for index, message in edits.items():
            self._traced[index] = self._traced[index]._replace(sent=mark_of(message))
        self._replaced.update(edits)

    def _replacements(self, indexes: Iterable[int]) -> list[Replacement]:
        traces = (self._traced[index] for index in indexes if index in self._replaced)
        return [
            Replacement(t.sent, t.original, t.number, t.position, t.before)
            for t in traces
            if not (t.carried and t.sent == t.original)
        ]

    def _numbers(self, indexes: Iterable[int]) -> list[int]:
        return [self._traced[index].number for index in indexes]

    @contextmanager
    def _continued(self) -> Iterator[Ledger]:
        with self._writer() as ledger:
            if ledger.totals.birth != self._birth:
                raise ArchiveError(
                    f"conversation {ledger.name} was deleted during a cut: try again"
                )
            yield ledger


def _echoes(views: Sequence[View]) -> set[int]:
    """A search must find the source, not an earlier search for it."""
    echoes, retrievals = set(), set[str]()
    for index, seen in enumerate(views):
        retrievals.difference_update(call.id for call in seen.calls)  # hosts reuse ids
        retrievals.update(call.id for call in seen.calls if is_retrieval(call.name))
        ids = [part.id for part in seen.calls or seen.results]
        if ids and not seen.text and retrievals.issuperset(ids):
            echoes.add(index)
    return echoes


def _title(first: Traced, last: Traced, happened: str) -> str:
    same = first.round == last.round
    rounds = f"round {first.round}" if same else f"rounds {first.round}-{last.round}"
    return f"{rounds}: {happened}".encode("utf-8", "replace").decode().strip()
