"""Trace a compressed history back to its originals, or say why that cannot be done for certain.

The notes name their chapter, and each chapter its parent, so an edited or regenerated conversation
branches instead of overwriting. An edited message is found by what it says and where it stands.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mosaic.archive import migration
from mosaic.archive.ledger import START, Chapter, Ledger, Replacement, mark_of
from mosaic.cuts.opening import Opening
from mosaic.errors import ArchiveError
from mosaic.messages.request import view_of
from mosaic.messages.view import Message, View
from mosaic.notes.seal import has_seal, links_in, looks_sealed
from mosaic.notes.stubs import claimed_ref, stub_ref

_MOVED = "holds notes that were changed or moved"


class Traced(NamedTuple):
    at: int  # its index in the compressed history
    position: int
    round: int
    sent: str  # its fingerprint
    original: str  # that of the message that it stands for
    before: str
    number: int = 0  # of that message, if this one is carried or was edited
    carried: bool = False
    doubt: str = ""
    foreign: bool = False  # it stands for something that this conversation never held


class Tracer:
    def __init__(
        self, ledger: Ledger, chapter: Chapter, messages: list[Message], views: Sequence[View]
    ) -> None:
        self._ledger, self._chapter, self._views = ledger, chapter, views
        self._marks = [mark_of(message) for message in messages]
        originals = ledger.originals(chapter.carried)
        self._carried = [
            Traced(-1, o.position, o.round, "", mark_of(o.message), "", number, carried=True)
            for number, o in zip(chapter.carried, originals, strict=True)
        ]
        replacements = ledger.replacements(chapter.number)
        if chapter.number <= ledger.totals.inherited:
            replacements += migration.replacements(ledger, chapter, messages)
        self._edits: dict[str, list[Replacement]] = defaultdict(list)
        for replacement in replacements:
            self._edits[replacement.sent].append(replacement)
        self._met: set[tuple[int, str]] = set()  # positions and originals

    def trace(self, indexes: Sequence[int]) -> Iterator[Traced]:
        chapter, carried = self._chapter, self._carried
        position, round_ = chapter.position, chapter.round
        last = self._ledger.originals(chapter.messages[-1:])
        before = mark_of(last[0].message) if last else ""
        for index in indexes:
            sent, role = self._marks[index], self._views[index].role
            # The host may have removed a carried message, so each one is tried.
            at = next((n for n, one in enumerate(carried) if self._stands_for(sent, one)), None)
            if at is not None:
                traced, carried = carried[at]._replace(at=index, sent=sent), carried[at + 1 :]
            else:
                carried = carried if role == "system" else []
                position, round_ = position + 1, round_ + (role == "user")
                traced = self._identify(Traced(index, position, round_, sent, sent, before))
                before = traced.original
            self._met.add((traced.position, traced.original))
            yield traced

    def _stands_for(self, sent: str, carried: Traced) -> bool:
        edits = self._edits.get(sent, ())
        return sent == carried.original or any(edit.number == carried.number for edit in edits)

    def _identify(self, traced: Traced) -> Traced:
        seen, edits = self._views[traced.at], self._edits.get(traced.sent, [])
        unmet = [edit for edit in edits if (edit.position, edit.original) not in self._met]
        found = [
            edit
            for edit in edits
            if edit.position == traced.position and edit.before in (traced.before, None)
        ]
        if not found:
            suspicion = self._suspicion(traced, seen)
            if not (unmet or suspicion) or self._ledger.holds([(traced.position, traced.sent)]):
                return traced
            if not unmet:
                return suspicion or traced
            # The host has moved it. Its calls or its predecessor may still tell which it is.
            found = [e for e in unmet if e.before == traced.before or seen.calls or seen.results]
        if len({edit.original for edit in found}) != 1:
            return traced._replace(doubt="was shortened, and its original cannot be told for sure")
        self._met.update((edit.position, edit.original) for edit in found)
        return traced._replace(original=found[-1].original, number=found[-1].number)

    def _suspicion(self, traced: Traced, seen: View) -> Traced | None:
        """The message with its doubt, if it bears one of mosaic's marks."""
        if self._chapter is START and _holds_notes(self._ledger, seen):
            return traced._replace(doubt=_MOVED)
        if self._chapter is START and links_in(seen.text):
            return traced._replace(doubt="holds another conversation's notes", foreign=True)
        for result in seen.results:
            if ref := claimed_ref(result):
                number = int(ref[1:])
                if 0 < number <= self._ledger.totals.messages and result.id in self._ids(number):
                    return traced._replace(doubt="is a trimmed result that was changed")
            if stub_ref(result) is not None:
                return traced._replace(doubt="is trimmed, and lacks its original", foreign=True)
        return None

    def _ids(self, number: int) -> list[str]:
        message = self._ledger.originals([number])[0].message
        return [result.id for result in view_of(message).results]


def restored(ledger: Ledger, messages: list[Message], views: Sequence[View]) -> list[Message]:
    opening = Opening.of(views)
    chapter = ledger.linked_chapter(opening.notes.chapter) if opening.notes else START
    if chapter is None:
        raise ArchiveError(
            f"conversation {ledger.name} lacks the messages that these notes replace: "
            "pass the archive and the conversation that compress was given"
        )
    if moved := [n for n in range(opening.system) if _holds_notes(ledger, views[n])]:
        raise _inexact(ledger, f"message {moved[0]} {_MOVED}")
    traces = list(Tracer(ledger, chapter, messages, views).trace(opening.body))
    if doubtful := next((traced for traced in traces if traced.doubt), None):
        raise _inexact(ledger, f"message {doubtful.at} {doubtful.doubt}")
    if missing := set(chapter.carried).difference(t.number for t in traces if t.carried):
        raise _inexact(ledger, f"m{min(missing)} followed the notes, and was changed or removed")
    folded = [number for part in ledger.lineage(chapter.number) for number in part.messages]
    rest = [traced for traced in traces if not traced.carried]
    numbers = folded + [traced.number for traced in rest if traced.number]
    stored = {}
    for number, original in zip(numbers, ledger.originals(numbers), strict=True):
        if original.doubt:
            raise _inexact(ledger, f"m{number} {original.doubt}")
        stored[number] = original.message
    history = messages[: opening.system] + [stored[number] for number in folded]
    return history + [stored[t.number] if t.number else messages[t.at] for t in rest]


def _holds_notes(ledger: Ledger, seen: View) -> bool:
    """Whether it has notes of this conversation, or ones that have lost their seal and may be."""
    if not (
        ledger.totals.chapters and looks_sealed(text := "\n".join([seen.text, *seen.documents]))
    ):
        return False
    return any(map(ledger.linked_chapter, links_in(text))) if has_seal(text) else True


def _inexact(ledger: Ledger, reason: str) -> ArchiveError:
    return ArchiveError(
        f"conversation {ledger.name} cannot be restored exactly, because {reason}: "
        "pass the history as compress returned it, or use export()"
    )
