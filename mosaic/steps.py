"""Split a history into the parts that a cut must keep whole."""

from collections.abc import Callable
from dataclasses import dataclass

from mosaic.history import Entry
from mosaic.notes import Notes
from mosaic.shapes import Message


@dataclass(slots=True)
class Step:
    """A user's or system message, or an assistant's message with all its results."""

    indexes: range
    opens_round: bool
    protected: bool = False  # never trimmed or folded
    anchored: bool = False  # never folded, though its results may shrink
    pending: bool = False  # the newest step, with a call still unanswered


@dataclass(frozen=True)
class Opening:
    """What stands before the conversation proper: system messages, then perhaps the pair."""

    system: int
    notes: Notes | None

    @property
    def end(self) -> int:
        return self.system + (2 if self.notes else 0)

    @staticmethod
    def of(entries: list[Entry]) -> "Opening":
        system = next((n for n, e in enumerate(entries) if e.view.role != "system"), len(entries))
        return Opening(system, Notes.find(entries, system))


def split(
    messages: list[Message],
    entries: list[Entry],
    start: int,
    pin: Callable[[Message], object] | None,
) -> list[Step]:
    starts: list[int] = []
    unanswered: dict[str, int] = {}  # call id -> the index of its message
    calls = results = 0  # in the current step
    latest_user = latest_words = -1
    for index in range(start, len(entries)):
        seen, before = entries[index].view, entries[index - 1].view
        if seen.role == "assistant":
            joins = (before.role == "assistant" and (seen.item or before.item)) or (
                seen.item and before.role == "tool" and results < calls
            )
        else:
            joins = seen.role == "tool" and before.role in ("assistant", "tool")
        if not joins or not starts:
            starts.append(index)
            calls = results = 0
        for result in seen.results:
            called_at = unanswered.pop(result.id, index)
            while starts[-1] > called_at:  # a late result still belongs with its call
                starts.pop()
        for call in seen.calls:
            unanswered[call.id] = index
        calls, results = calls + len(seen.calls), results + len(seen.results)
        if seen.role == "user":
            latest_user = latest_words = index
        elif seen.role == "tool" and seen.text:  # Anthropic puts a user's words after results
            latest_words = index
    steps = []
    for first, stop in zip(starts, [*starts[1:], len(entries)], strict=False):
        indexes, role = range(first, stop), entries[first].view.role
        protected = role == "system" or latest_user in indexes
        if stop - first > 1:
            protected = protected or any(entries[i].view.role == "system" for i in indexes)
        if pin and not protected:
            protected = any(pin(messages[index]) for index in indexes)
        steps.append(Step(indexes, role == "user", protected, protected or latest_words in indexes))
    if results < calls:
        steps[-1].pending = steps[-1].anchored = True
    return steps
