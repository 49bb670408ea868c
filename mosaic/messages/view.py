"""The one form that the algorithm sees, and the edits that it can ask for."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

Message = dict[str, Any]
Status = Literal["unknown", "ok", "failed", "running"]


class Media(NamedTuple):
    """A picture, a recording or a binary file."""

    checksum: int
    images: float  # it costs about as much as this many pictures


class Call(NamedTuple):
    id: str
    name: str
    arguments: str


class Result(NamedTuple):
    id: str
    text: str
    media: tuple[Media, ...] = ()
    status: Status = "unknown"  # as the message states it, never guessed from the text
    editable: bool = True  # a provider's own results go back as they came


@dataclass(slots=True)
class View:
    """What a message says, with each text under its source. Cache marks leave no trace in it."""

    role: str  # system, user, assistant or tool
    text: str = ""  # the speaker's own words
    documents: tuple[str, ...] = ()  # attached texts
    summary: str = ""  # a provider's summary of what came before
    reasoning: str = ""
    calls: tuple[Call, ...] = ()
    results: tuple[Result, ...] = ()
    media: tuple[Media, ...] = ()
    opaque: str = ""  # sent and counted, but never read
    sealed_chars: int = 0  # of signatures and encrypted content
    signed: bool = False  # has reasoning whose signature an earlier edit invalidates
    item: bool = False  # one item of a turn that spans several messages
    needs: tuple[str, ...] = ()  # calls that it belongs to, beside those that it answers
    opens: tuple[str, ...] = ()  # calls that may be answered many steps later
    loads: tuple[str, ...] = ()  # deferred tools that it brings into the prompt
    lasting: bool = False  # holds instructions or a provider's state, so it never folds
    compacts: bool = False  # the provider ignores all that precedes it
    citable: bool = False
    cites: bool = False


class Edit(NamedTuple):
    """A change to one message. It holds no part of that message, so it applies to any copy."""

    results: tuple[tuple[int, str], ...] = ()  # new texts, by the result's index in the view
    reasoning: str | None = None  # replaces unsigned reasoning
    unsign: bool = False  # drops signed reasoning, which can only go whole
    uncite: bool = False

    def then(self, later: "Edit") -> "Edit":
        return Edit(
            tuple(dict(self.results + later.results).items()),
            self.reasoning if later.reasoning is None else later.reasoning,
            self.unsign or later.unsign,
            self.uncite or later.uncite,
        )
