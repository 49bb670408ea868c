"""A history laid out in steps, with those that must stay."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from mosaic.cuts.opening import Opening
from mosaic.messages.steps import Step, split
from mosaic.messages.view import Message, View
from mosaic.notes.voices import has_typed_words
from mosaic.tokens.meter import Entry


@dataclass(frozen=True)
class Survey:
    """Steps go by their numbers, and messages by their indexes."""

    messages: list[Message]
    entries: list[Entry]
    views: list[View]
    opening: Opening
    steps: list[Step]
    pinned: frozenset[int]  # never edited
    held: frozenset[int]  # never folded: the pinned steps and more
    newest: int  # system messages aside; -1 if there is none
    compaction: int  # the step of the provider's latest; -1 if there is none

    @staticmethod
    def of(
        messages: list[Message], entries: list[Entry], pin: Callable[[Message], object] | None
    ) -> "Survey":
        views = [entry.view for entry in entries]
        opening = Opening.of(views)
        steps = split(views, opening.body)
        pinned, held, systems = set(), set(), {}
        newest = latest_user = latest_words = compaction = -1
        for number, step in enumerate(steps):
            if step.role != "system":
                newest = number
            if step.waiting:
                held.add(number)
            for index in step.indexes:
                seen = views[index]
                if pin and pin(messages[index]):
                    pinned.add(number)
                if seen.role == "user":
                    latest_user = latest_words = number
                elif seen.role == "tool" and seen.text and has_typed_words(seen.text):
                    latest_words = number  # Anthropic puts a user's words after the results
                if seen.compacts:
                    compaction = number
                if seen.lasting and len(step.indexes) == 1 and step.role == "system":
                    systems[seen.text, seen.opaque] = number  # a repeat says it all again
                elif seen.lasting:
                    held.add(number)
        trailing = range(newest + 1, len(steps))
        held.update(pinned, systems.values(), trailing, (latest_user, latest_words, compaction))
        held.update(_cited(views, steps, pinned))
        frozen = frozenset(pinned), frozenset(held - {-1})
        return Survey(messages, entries, views, opening, steps, *frozen, newest, compaction)

    def indexes(self, steps: Iterable[int]) -> list[int]:
        return [index for number in steps for index in self.steps[number].indexes]

    def tokens(self, indexes: Iterable[int]) -> int:
        return sum([self.entries[index].tokens for index in indexes])

    def folded_by(self, boundary: int) -> list[int]:
        return self.indexes(number for number in range(boundary) if number not in self.held)


def _cited(views: list[View], steps: list[Step], pinned: set[int]) -> list[int]:
    """A pinned citation counts documents from the first, so they all stay."""
    citing = [n for n in pinned if any(views[index].cites for index in steps[n].indexes)]
    earlier = range(max(citing, default=0))
    return [n for n in earlier if any(views[index].citable for index in steps[n].indexes)]
