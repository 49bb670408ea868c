"""A request that can be compressed, taken apart."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from mosaic.compressor import Compressor
from mosaic.cuts.resuming import Slot, filled, source_of
from mosaic.errors import MessageError
from mosaic.messages.request import SHAPES
from mosaic.messages.view import Message
from mosaic.notes.stubs import RETRIEVAL_TOOLS
from mosaic.proxy.bodies import encoded
from mosaic.proxy.lifting import Parts

_PATHS = {"/chat/completions": "chat", "/responses": "responses", "/messages": "anthropic"}


def shape_at(path: str) -> str | None:
    """By the path's end, since gateways and logins put other things than /v1 before it."""
    return next((shape for end, shape in _PATHS.items() if path.rstrip("/").endswith(end)), None)


def key_of(shape: str) -> str:
    return "input" if shape == "responses" else "messages"


class Reading(NamedTuple):
    digests: Sequence[str]  # as far as the messages can be read
    tokens: int  # by the counter alone
    fixed: int  # those that no cut can touch
    reserve: int  # those of them that were lifted out of the messages
    error: MessageError | None = None


@dataclass
class Incoming:
    body: Message
    shape: str
    headers: Mapping[str, str]

    @property
    def key(self) -> str:
        return key_of(self.shape)

    @property
    def holds_its_history(self) -> bool:
        """False if some of it is stored at the provider."""
        messages = self.body.get(self.key)
        if self.body.get("previous_response_id") or self.body.get("conversation"):
            return False
        if not (isinstance(messages, list) and messages):
            return False
        return self.shape != "responses" or not any(map(_is_reference, messages))

    @cached_property
    def parts(self) -> Parts:
        return Parts.of(self.body[self.key], has_tools=bool(self.body.get("tools")))

    @cached_property
    def request(self) -> Message:
        """What the compressor is given."""
        return self.body | {self.key: self.parts.history}

    def has_tools(self) -> bool:
        """Whether the model can search the archive. Codex lists its tools among the messages."""
        listed = [m for m in self.parts.history if m.get("type") == "additional_tools"]
        return RETRIEVAL_TOOLS[0].encode() in encoded([self.body.get("tools"), listed])

    def read(self, compressor: Compressor) -> Reading:
        def up_to(length: int) -> Reading | MessageError:
            request = self.body | {self.key: self.parts.history[:length]}
            try:
                digests, tokens, fixed = compressor.outline(request, shape=self.shape)
                reserve = compressor.count(lifted, shape=self.shape) if lifted else 0
            except MessageError as error:
                return error
            return Reading(digests, tokens + reserve, fixed + reserve, reserve)

        length, lifted = len(self.parts.history), self.parts.lifted
        if isinstance(whole := up_to(length), Reading):
            return whole
        bad = bisect_left(range(length), True, key=lambda n: not isinstance(up_to(n), Reading))
        if not isinstance(readable := up_to(max(bad - 1, 0)), Reading):
            raise whole
        return readable._replace(error=whole)

    def rewritten(self, slots: Sequence[Slot], fields: Message) -> bytes | None:
        """The body with these messages and fields, or None if that is how it came."""
        history = self.parts.history
        if not fields and list(slots) == list(range(len(history))):
            return None
        messages = filled(slots, history, SHAPES[self.shape])
        messages = self.parts.around(messages, list(map(source_of, slots)))
        return encoded(self.body | fields | {self.key: messages})


def _is_reference(item: Any) -> bool:
    if not isinstance(item, dict):
        return False
    return item.get("type") == "item_reference" or not (item.get("type") or "role" in item)
