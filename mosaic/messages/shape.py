"""The seam between the algorithm and a provider's messages."""

from collections.abc import Sequence
from typing import Protocol

from mosaic.messages.view import Edit, Message, View


class Shape(Protocol):
    name: str

    def claims(self, message: Message) -> bool:
        """Whether the message has something that only this shape has."""

    def view(self, message: Message) -> View:
        """What the message says, and what it must stay with. Raises `MessageError`."""

    def edited(self, message: Message, edit: Edit) -> Message:
        """A changed copy, which keeps the message's cache marks and unknown fields."""

    def say(self, role: str, text: str, neighbours: Sequence[Message] = ()) -> Message:
        """A user's or an assistant's message that is valid among these neighbours."""
