"""Let a host that passes its whole history each time go on from the latest cut of it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from mosaic.config import Config
from mosaic.keeping import Shelf
from mosaic.messages.request import view_of
from mosaic.messages.shape import Shape
from mosaic.messages.view import Edit, Message


class Edited(NamedTuple):
    source: int
    edit: Edit


# One message of a result: the index of an input message, that with an edit, or mosaic's own.
Slot = int | Edited | Message


def filled(slots: Sequence[Slot], messages: list[Message], shape: Shape) -> list[Message]:
    """The result, made of the host's messages as they are now, with their current cache marks."""
    return [
        messages[slot]
        if isinstance(slot, int)
        else shape.edited(messages[slot.source], slot.edit)
        if isinstance(slot, Edited)
        else _copy(slot)
        for slot in slots
    ]


def composed(first: Sequence[Slot], second: Sequence[Slot]) -> list[Slot]:
    """The slots of a cut that was made of an earlier cut's result, in terms of that one's input."""
    return [_through(first, slot) for slot in second]


def source_of(slot: Slot) -> int | None:
    return slot if isinstance(slot, int) else slot.source if isinstance(slot, Edited) else None


class Resumer:
    """Files each cut under the running digest of the messages that it covers.

    The leading system messages are left out of both, so a host may change them.
    """

    def __init__(self, shelf: Shelf, config: Config, digests: Sequence[str], system: int) -> None:
        self._shelf, self._config, self._digests, self._system = shelf, config, digests, system

    def resume(self, messages: list[Message], shape: Shape) -> list[Slot] | None:
        """The longest cut that was made of a prefix, with the messages that came after it."""
        keys = map(self._key, reversed(self._digests))
        while found := self._shelf.find(keys):
            length, stored = found
            slots = [_restated(_shifted(slot, self._system), shape) for slot in stored]
            slots = [*range(self._system), *slots, *range(self._system + length, len(messages))]
            if self._config.pin is None or _keeps_pins(slots, messages, self._config.pin):
                return slots
        return None

    def remember(self, slots: Sequence[Slot]) -> None:
        stored = [_shifted(slot, -self._system) for slot in slots[self._system :]]
        self._shelf.keep(self._key(self._digests[-1]), (len(self._digests), stored))

    def _key(self, digest: str) -> str:
        return f"cut {digest} {self._config.signature}"


def _through(first: Sequence[Slot], slot: Slot) -> Slot:
    if isinstance(slot, int):
        return first[slot]
    if not isinstance(slot, Edited):
        return slot
    earlier = first[slot.source]
    if isinstance(earlier, Edited):
        return Edited(earlier.source, earlier.edit.then(slot.edit))
    return Edited(earlier, slot.edit) if isinstance(earlier, int) else earlier


def _shifted(slot: Any, by: int) -> Slot:
    """An archive gives tuples back as lists."""
    if isinstance(slot, int):
        return slot + by
    if isinstance(slot, dict):
        return slot
    source, (results, *flags) = slot
    return Edited(source + by, Edit(tuple(map(tuple, results)), *flags))


def _restated(slot: Slot, shape: Shape) -> Slot:
    """A host may fall back on another provider, with the same history in another shape."""
    if not isinstance(slot, dict):
        return slot
    seen = view_of(slot)
    return shape.say(seen.role, seen.text, [slot])


def _keeps_pins(
    slots: list[Slot], messages: list[Message], pin: Callable[[Message], object]
) -> bool:
    """False if the host has pinned a message since it was folded or trimmed."""
    whole = {source_of(s) for s in slots if not (isinstance(s, Edited) and s.edit.results)}
    return not any(pin(message) for n, message in enumerate(messages) if n not in whole)


def _copy(value: Any) -> Any:
    """Hosts add their cache marks in place."""
    if isinstance(value, dict):
        return {key: _copy(field) for key, field in value.items()}
    return [_copy(item) for item in value] if isinstance(value, list) else value
