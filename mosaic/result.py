"""What a compression gives back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from mosaic.config import Event
from mosaic.cuts.resuming import Slot, source_of
from mosaic.memory.lessons import Lessons
from mosaic.messages.request import Request
from mosaic.messages.view import Message


class Asked(NamedTuple):
    """The arguments of a call."""

    request: Request
    conversation: str | None
    reserve: int
    headers: Mapping[str, str] | None


class Basis(NamedTuple):
    """What `observe` and `overflowed` need to know of a result."""

    asked: Asked
    lessons: Lessons
    estimated: int  # by the counter alone


class Outline(NamedTuple):
    digests: Sequence[str]  # of each prefix, leading system messages and cache marks aside
    tokens: int  # by the counter alone
    fixed: int  # those of the system prompt and the tools


@dataclass(slots=True)
class Result:
    """Send `request`. Tokens are the whole request's, corrected by what `observe` has seen."""

    request: Any
    messages: list[Message]
    tokens_in: int
    tokens_out: int
    events: list[Event]
    headers: dict[str, str]  # to set on the request, when `headers` was given
    slots: Sequence[Slot] = field(repr=False)
    basis: Basis = field(repr=False)

    @property
    def origins(self) -> list[int | None]:
        """For each message, the index of the input message that it is; None if mosaic wrote it."""
        return list(map(source_of, self.slots))

    @property
    def sources(self) -> list[tuple[int, ...]]:
        """For each message, the input messages that it came from. The notes have all that left."""
        origins = self.origins
        left = tuple(sorted(set(range(len(self.basis.asked.request.messages))).difference(origins)))
        notes = origins.index(None) if None in origins else None
        return [
            left if n == notes else () if origin is None else (origin,)
            for n, origin in enumerate(origins)
        ]
