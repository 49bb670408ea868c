"""A history in the middle of a cut: the originals, and the edits made so far."""

from collections.abc import Iterable
from functools import cached_property

from mosaic.history import Entry, History
from mosaic.ranking import Focus, focus_of
from mosaic.shapes import Message
from mosaic.steps import Opening, Step
from mosaic.trim import lighten


class Draft:
    def __init__(
        self, messages: list[Message], history: History, opening: Opening, steps: list[Step]
    ) -> None:
        self.originals, self.history, self.opening, self.steps = messages, history, opening, steps
        self.meter = history.meter
        self.messages, self.entries = messages[:], history.entries[:]
        self.refs: dict[int, str] = {}  # where the archive holds each message

    def edit(self, index: int, message: Message) -> None:
        if message != self.messages[index]:
            self.messages[index], self.entries[index] = message, self.meter.entry(message)

    def lighten(self, index: int) -> None:
        message, entry = self.messages[index], self.entries[index]
        self.edit(index, lighten(message, entry, self.meter, self.refs.get(index, "")))

    def edited(self, indexes: Iterable[int]) -> list[int]:
        return [index for index in indexes if self.messages[index] is not self.originals[index]]

    def tokens(self, indexes: Iterable[int]) -> int:
        return sum([self.entries[index].tokens for index in indexes])

    def original_entries(self, indexes: Iterable[int]) -> list[Entry]:
        return [self.history.entries[index] for index in indexes]

    @cached_property
    def focus(self) -> Focus:
        return focus_of([entry.view for entry in self.history.entries[self.opening.end :]])


def indexes_of(steps: Iterable[Step]) -> list[int]:
    return [index for step in steps for index in step.indexes]
