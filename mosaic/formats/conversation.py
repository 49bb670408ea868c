"""What the readers return."""

from dataclasses import dataclass, field
from typing import Any

from mosaic.messages.request import Request

Json = dict[str, Any]


@dataclass(frozen=True)
class Source:
    """A message array or request body as it was parsed. `key` is None for a bare array."""

    document: Any
    key: str | None = None

    @property
    def messages(self) -> list[Json]:
        """The messages in their provider's shape, without a system prompt kept beside them."""
        held = self.document if self.key is None else self.document[self.key]
        if isinstance(held, str):  # stands for one message of the user's
            return Request.of({self.key: held}).messages
        messages: list[Json] = [held] if isinstance(held, dict) else held
        return messages

    def with_messages(self, messages: list[Json]) -> Any:
        """A copy of the document that holds these messages instead."""
        return messages if self.key is None else self.document | {self.key: messages}


@dataclass(frozen=True)
class Conversation:
    """Messages in OpenAI chat shape. `skipped` counts what the file had and they lack."""

    title: str
    messages: list[Json] = field(repr=False)
    format: str
    skipped: dict[str, int] = field(default_factory=dict)
    source: Source | None = field(default=None, repr=False)
