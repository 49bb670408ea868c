"""Trace a compressed history back to its originals, and record a cut so that it can be traced.

The notes name their chapter, and each chapter its parent, so an edited or regenerated
conversation branches instead of overwriting. A trimmed message is found by what it says.
"""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import NamedTuple

from mosaic.archive.projection import fingerprint
from mosaic.archive.store import Chapter, Store, Stored
from mosaic.cuts.opening import Opening
from mosaic.errors import ArchiveError
from mosaic.messages.request import views_of
from mosaic.messages.view import Message, View
from mosaic.notes.stubs import RETRIEVAL_TOOLS, stub_ref
from mosaic.notes.text import contents_of

logger = logging.getLogger("mosaic")
Writer = Callable[[], AbstractContextManager[Store]]


class Traced(NamedTuple):
    at: int  # its index in the compressed history
    position: int
    round: int
    original: int | None  # its number in the archive, if the message is carried or trimmed
    carried: bool


def _key(message: Message, seen: View, position: int) -> bytes:
    """A stub is unique by its reference. Other edits leave no mark, so their position counts."""
    marked = any(stub_ref(result) for result in seen.results)
    return fingerprint(message) + (b"" if marked else b"%d" % position)


def trace(
    store: Store,
    messages: list[Message],
    views: Sequence[View],
    indexes: Sequence[int],
    chapter: Chapter | None,
) -> Iterator[Traced]:
    carried = [store.stored(number) for number in chapter.carried] if chapter else []
    last = store.stored(chapter.messages[-1]) if chapter else Stored(0, -1, 0)
    position, round_ = last.position, last.round
    for index in indexes:
        message, seen = messages[index], views[index]
        # The host may have removed a carried message, so each one is checked.
        at = next(
            (n for n, stored in enumerate(carried) if _stands_for(store, message, seen, stored)),
            None,
        )
        if at is not None:
            stored, carried = carried[at], carried[at + 1 :]
            yield Traced(index, stored.position, stored.round, stored.number, True)
            continue
        if seen.role != "system":
            carried = []
        position, round_ = position + 1, round_ + (seen.role == "user")
        editable = seen.role in ("assistant", "tool")
        original = store.original(_key(message, seen, position)) if editable else None
        yield Traced(index, position, round_, original, False)


def _stands_for(store: Store, message: Message, seen: View, stored: Stored) -> bool:
    if fingerprint(message) == fingerprint(store.message(stored.number)):
        return True
    return store.original(_key(message, seen, stored.position)) == stored.number


def restored(store: Store, messages: list[Message], views: Sequence[View]) -> list[Message]:
    opening = Opening.of(views)
    chapter = store.linked_chapter(opening.notes.chapter) if opening.notes else None
    if opening.notes and chapter is None:
        raise ArchiveError(
            f"conversation {store.name} lacks the messages that these notes replace: "
            "pass the archive and the conversation that compress was given"
        )
    folded = store.lineage(chapter.number) if chapter else []
    history = messages[: opening.system]
    history += [store.message(number) for part in folded for number in part.messages]
    for index, _, _, original, carried in trace(store, messages, views, opening.body, chapter):
        if original is None and any(stub_ref(result) for result in views[index].results):
            raise ArchiveError(f"conversation {store.name} lacks the original of message {index}")
        if not carried:
            history.append(messages[index] if original is None else store.message(original))
    return history


class Trail:
    """Makes every message of a history durable, before the cut replaces any."""

    def __init__(self, writer: Writer, messages: list[Message], views: Sequence[View]) -> None:
        self._writer, self._views, opening = writer, views, Opening.of(views)
        self._stored: dict[int, Stored] = {}
        self._fresh: list[int] = []  # the messages that no chapter holds yet
        with writer() as store:
            notes = opening.notes
            self._parent = store.linked_chapter(notes.chapter) if notes else None
            if notes and self._parent is None:
                logger.warning("the archive lacks what the notes replace, so it starts from them")
            self._contents = contents_of(notes.body) if notes and self._parent else []
            indexes = opening.body if self._parent else range(opening.system, len(views))
            retrievals: set[str] = set()
            for index, position, round_, original, carried in trace(
                store, messages, views, indexes, self._parent
            ):
                seen = views[index]
                retrievals.update(call.id for call in seen.calls if call.name in RETRIEVAL_TOOLS)
                # A search must find the source, not an earlier search for it.
                ids = [part.id for part in seen.calls or seen.results]
                echo = bool(ids) and not seen.text and retrievals.issuperset(ids)
                self._stored[index] = (
                    Stored(original, position, round_)
                    if original
                    else store.add(messages[index], position, round_, index=not echo)
                )
                if not carried:
                    self._fresh.append(index)
            system = [
                store.add(messages[n], -1, 0, index=False).number for n in range(opening.system)
            ]
            store.set_head(
                system, self._parent.number if self._parent else 0, self._numbers(self._fresh)
            )
        self.refs = {index: f"m{stored.number}" for index, stored in self._stored.items()}

    def link(self, edits: dict[int, Message]) -> None:
        """Record which original each trimmed message stands for."""
        with self._writer() as store:
            for (index, message), seen in zip(
                edits.items(), views_of(list(edits.values())), strict=True
            ):
                stored = self._stored[index]
                store.link(_key(message, seen, stored.position), stored.number)

    def close_chapter(self, staying: Sequence[int], end: int, title: str) -> tuple[list[str], str]:
        """Store the folded span. Returns the table of contents and the link for the notes."""
        gone = set(self._stored).difference(staying)
        end = max(end, max(gone, default=-1) + 1)
        span = [index for index in self._fresh if index < end]
        after = set(self._fresh[len(span) :])
        carried = [index for index in staying if index in self._stored and index not in after]
        if not span and self._parent and not gone:
            return self._contents, self._parent.link
        with self._writer() as store:
            parent, title = self._parent, self._title(span, title)
            numbers = self._numbers(span)
            if not span and parent:  # only carried messages left: restate the chapter
                numbers, title = parent.messages, parent.title
                parent = store.chapter(parent.parent) if parent.parent else None
            chapter = store.add_chapter(parent, title, numbers, self._numbers(carried))
        line = [f"c{chapter.number} {chapter.title}"] if span else []
        return self._contents + line, chapter.link

    def _numbers(self, indexes: list[int]) -> list[int]:
        return [self._stored[index].number for index in indexes]

    def _title(self, span: list[int], happened: str) -> str:
        if not span:
            return ""
        first, last = self._stored[span[0]].round, self._stored[span[-1]].round
        rounds = f"round {first}" if first == last else f"rounds {first}-{last}"
        return f"{rounds}: {happened}".encode("utf-8", "replace").decode().strip()
