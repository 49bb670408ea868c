"""Read the messages that leave, in order, into the record, the state and the files."""

from collections import defaultdict, deque
from collections.abc import Sequence
from typing import NamedTuple

from mosaic.messages.view import Call, Result, View
from mosaic.notes import story
from mosaic.notes.deeds import Deed, deed_of
from mosaic.notes.files import Files
from mosaic.notes.secrets import Masker
from mosaic.notes.state import State
from mosaic.notes.units import CUT, Kind, Notes, Unit, data, own
from mosaic.notes.verbs import hints
from mosaic.notes.voices import (
    call_in,
    feedback_in,
    has_typed_words,
    is_handover,
    is_loaded,
    opens_as_output,
    outputs_among,
    typed_in,
)

ATTACHMENT_CHARS = 6000
MEDIA = "(a picture, a recording or a file)"


class Told(NamedTuple):
    """A part of a message, for the summariser."""

    role: str  # user, assistant, tool or call
    what: str | Deed
    position: int  # how many units the record had once it was told


class Chronicle:
    def __init__(self, old: Notes, mask: Masker) -> None:
        self.record, self.steps = list(old.record), old.steps
        self.state, self.files = State(old.state), Files(old.stretches)
        self.first_new = len(old.record)
        self.deeds: list[Deed] = []
        self.told: list[Told] = []
        self.held: list[str] = []  # what the user said in the span that stays after the notes
        self._places = {unit: n for n, unit in enumerate(old.record) if unit.kind is Kind.HELD}
        self.mask = mask

    def add(self, span: Sequence[tuple[View, bool]], later: Sequence[View]) -> None:
        """Each message of the span comes with whether it leaves."""
        views = [seen for seen, _ in span]
        results, around = _results_of(views), [*views, *later]
        outputs = outputs_among(around, has_called=self.steps > 0)
        for number, (seen, leaves) in enumerate(span):
            if not leaves:
                self._hold(View("") if number in outputs else seen)
            elif number + 1 in outputs:  # a result is told with its call, even if it stays
                said, call = call_in(seen.text)
                self._assistant(said, seen.summary)
                self._call(call, Result("", around[number + 1].text))
            elif number in outputs:
                if not (span[number - 1][1] if number else opens_as_output(seen.text)):
                    self._call(call_in("")[1], Result("", seen.text))
            elif seen.role == "assistant":
                self._assistant(seen.text, seen.summary)
            elif seen.role != "system":
                self._user(seen)
            for call, result in results[number] if leaves else ():
                self._call(call, result)
        for at in self._places.values():  # the host has removed the message
            self.record[at] = Unit(Kind.GAP, "")

    @property
    def asked_at(self) -> int:
        """The latest call before the user's latest message, as far as the record tells."""
        asked_at = step = 0
        for unit in self.record:
            step = unit.step or step
            asked_at = step if unit.kind in (Kind.USER, Kind.HELD) else asked_at
        return asked_at

    def _hold(self, seen: View) -> None:
        if seen.role in ("user", "tool") and has_typed_words(seen.text):
            self.held.append(seen.text)
            place = story.held(seen.text)
            if self._places.pop(place, None) is None:
                self.record.append(place)

    def _user(self, seen: View) -> None:
        for document in seen.documents:
            attached = Unit(Kind.ATTACHMENT, "", tuple(data(self.mask(document))))
            self.record.append(attached.within(ATTACHMENT_CHARS))
            self._tell("tool", document)
        if seen.media and seen.role == "user":
            self.record.append(Unit(Kind.ATTACHMENT, MEDIA))
            self._tell("user", "[attachment]")
        if is_loaded(seen.text):
            self.state.load(self.mask(seen.text))
        elif is_handover(seen.text):
            self._typed(Unit.said(Kind.SUMMARY, own(self.mask(seen.text))), seen.text)
            self._tell("assistant", seen.text)
        elif seen.text:
            first = not any(unit.kind in (Kind.USER, Kind.HELD) for unit in self.record[:50])
            units = story.of_user(seen.text, self.mask, first=first and not self.steps)
            notices = [unit for unit in units if unit.kind is Kind.NOTICE]
            typed = [unit for unit in units if unit.kind is Kind.USER]
            self.record += notices
            if notices:
                self.state.end_jobs(seen.text[:2000])
            if typed:
                self._typed(typed[0], seen.text)
            self._tell("user" if typed else "tool", seen.text)

    def _typed(self, unit: Unit, text: str) -> None:
        """A message that stayed through earlier cuts goes where it was said."""
        if self._places and (place := story.held(text)) in self._places:
            self.record[self._places.pop(place)] = unit
        else:
            self.record.append(unit)

    def _assistant(self, text: str, summary: str) -> None:
        for kind, said in (Kind.SUMMARY, summary), (Kind.ASSISTANT, text):
            if said.strip():
                self.record.append(Unit.said(kind, own(self.mask(said) if self.steps else said)))
                self._tell("assistant", said)

    def _call(self, call: Call, result: Result | None) -> None:
        self.steps += 1
        deed = deed_of(self.steps, call, result, self.mask, self.files.text_of)
        output, feedback = (
            (deed.output, "") if deed.ending == "refused" else feedback_in(deed.output)
        )
        self.deeds.append(deed)
        done = deed._replace(output=output) if feedback else deed
        if not self.state.add(done):
            self.files.add(done)
            before = self.record[-1] if len(self.record) > self.first_new else None
            unit, replaces = story.of_deed(done, before)
            self.record[len(self.record) - replaces :] = [unit]
        if feedback and not (output.strip() or call.id) and hints(call.name).asks:
            self.record += story.of_user(typed_in(feedback), self.mask, first=False)
        elif feedback:
            self.record.append(Unit(Kind.QUESTION, deed.label, (CUT, *data(feedback)), deed.step))
        self._tell("call", deed)

    def _tell(self, role: str, what: str | Deed) -> None:
        self.told.append(Told(role, what, len(self.record)))


def chronicle_of(old: Notes, span: Sequence[tuple[View, bool]], later: Sequence[View]) -> Chronicle:
    chronicle = Chronicle(old, Masker(old.hidden))
    chronicle.add(span, later)
    if chronicle.mask.values:  # one may have come without its name before it was learnt
        chronicle = Chronicle(old, chronicle.mask)
        chronicle.add(span, later)
    return chronicle


def _results_of(views: list[View]) -> list[list[tuple[Call, Result | None]]]:
    """Each message's calls with their last results. Ids are sometimes reused, or missing."""
    calls: list[list[tuple[Call, Result | None]]] = [
        [(c, None) for c in seen.calls] for seen in views
    ]
    waiting: dict[str, deque[tuple[int, int]]] = defaultdict(deque)
    latest: deque[tuple[int, int]] = deque()
    for number, seen in enumerate(views):
        if seen.calls and not seen.item:
            latest.clear()
            waiting.update({call.id: deque() for call in seen.calls})
        for position, call in enumerate(seen.calls):
            waiting[call.id].append((number, position))
            latest.append((number, position))
        for result in seen.results:
            while latest and calls[latest[0][0]][latest[0][1]][1] is not None:
                latest.popleft()
            if queue := waiting[result.id] or (latest if not result.id else None):
                at, position = queue[0] if result.status == "running" else queue.popleft()
                calls[at][position] = calls[at][position][0], result
            else:
                calls[number].append((Call(result.id, "(unknown tool)", ""), result))
    return calls
