"""Dicts that stand in for a framework's objects, and the way back from a result to those."""

from collections.abc import Iterable

from mosaic.messages.view import Message

_INDEX = "mosaic_source"  # an edited message is a copy that keeps unknown keys


class Sources:
    def __init__(self, messages: Iterable[Message]) -> None:
        # An item with no role is never edited, and all of its keys count as its content.
        self.messages = [m | {_INDEX: n} if "role" in m else m for n, m in enumerate(messages)]
        self._places = {id(message): index for index, message in enumerate(self.messages)}

    def has(self, message: Message) -> bool:
        """Whether mosaic left this message of its result alone."""
        return id(message) in self._places

    def index(self, message: Message) -> int | None:
        """Where a message of the result came from, or None if it is one of the pair."""
        return self._places.get(id(message), message.get(_INDEX))


def tool_call(call_id: str | None, name: str | None, arguments: object) -> Message:
    function = {"name": name or "", "arguments": arguments}
    return {"id": call_id, "type": "function", "function": function}
