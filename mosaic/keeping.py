"""What the core needs of an archive. It knows one only by these protocols."""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol, Self

from mosaic.messages.view import Message, View


class Shelf(Protocol):
    """Keeps what was learnt about a conversation, as JSON data. It may forget any of it."""

    def find(self, keys: Iterable[str]) -> Any:
        """The value of the first of these keys that has one, or None."""

    def keep(self, key: str, value: Any) -> None: ...


class Trail(Protocol):
    """A history whose messages are all in the archive, on its way through a cut."""

    refs: dict[int, str]  # where the archive holds each message

    def link(self, edits: dict[int, Message]) -> None:
        """Record that these edited messages stand for the originals at their indexes."""

    def close_chapter(
        self, staying: Sequence[int], edits: dict[int, Message], end: int, title: str
    ) -> tuple[list[str], str]:
        """`link`, and store all before `end` as a chapter. Returns the contents and a link."""


class Keeper(Shelf, Protocol):
    """An archive, as the compressor knows it."""

    conversation: str

    def for_conversation(self, conversation: str) -> Self: ...

    def trail(self, messages: list[Message], views: Sequence[View]) -> Trail: ...
