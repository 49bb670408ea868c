"""The tokens of a message, and of what a request sends beside its messages."""

from math import ceil
from typing import Any, NamedTuple

from mosaic.messages.request import Beside, view_of
from mosaic.messages.values import dumps, plain, unmarked
from mosaic.messages.view import Media, Message, Result, View
from mosaic.tokens.counters import Counter

MESSAGE_TOKENS = 4  # the role and the delimiters around a message
CALL_TOKENS = 8  # the framing of a call and its result
SEALED_CHARS = 5  # a token of encrypted reasoning: four bytes of text, in base64


class Entry(NamedTuple):
    """A message, read and counted."""

    view: View
    tokens: int
    result_tokens: tuple[int, ...] = ()


class Overhead(NamedTuple):
    tokens: int
    deferred: dict[str, int]  # tools that cost nothing until a message loads them

    def total(self, loaded: frozenset[str]) -> int:
        return self.tokens + sum([self.deferred.get(name, 0) for name in loaded])


class Meter(NamedTuple):
    count: Counter
    image_tokens: int

    def entry(self, seen: View) -> Entry:
        count = self.count
        tokens = MESSAGE_TOKENS + count(seen.text) if seen.text else MESSAGE_TOKENS
        if seen.reasoning or seen.sealed_chars:
            # The provider charges for all the reasoning that is sealed, whatever part it shows.
            tokens += max(count(seen.reasoning), seen.sealed_chars // SEALED_CHARS)
        if seen.opaque or seen.documents or seen.summary or seen.media:
            tokens += sum(map(count, (seen.opaque, seen.summary, *seen.documents)))
            tokens += self._media(seen.media)
        for call in seen.calls:
            tokens += CALL_TOKENS + count(f"{call.id} {call.name} {call.arguments}")
        if not seen.results:
            return Entry(seen, tokens)
        results = tuple(map(self.result, seen.results))
        return Entry(seen, tokens + sum(results), results)

    def message(self, message: Message) -> int:
        """The tokens of one message, in the shape that it shows."""
        return self.entry(view_of(message)).tokens

    def result(self, result: Result) -> int:
        return self.count(result.text) + (self._media(result.media) if result.media else 0)

    def overhead(self, beside: Beside) -> Overhead:
        deferred: dict[str, int] = {}
        tools = self._loaded(unmarked(plain(beside.tools)), deferred)
        prompts = [_prompt_text(plain(prompt)) for prompt in beside.prompts]
        tokens = sum([MESSAGE_TOKENS + self.count(prompt) for prompt in prompts])
        return Overhead(tokens + (self.count(dumps(tools)) if tools else 0), deferred)

    def _loaded(self, tools: list[Any], deferred: dict[str, int]) -> list[Any]:
        loaded = []
        for tool in tools:
            inner = tool.get("function") if isinstance(tool, dict) else None
            fields = tool | inner if isinstance(inner, dict) else tool
            if not isinstance(fields, dict):
                loaded.append(tool)
            elif fields.get("defer_loading"):
                deferred[str(fields.get("name"))] = self.count(dumps(tool))
            elif isinstance(members := fields.get("tools"), list):  # a namespace
                loaded.append(tool | {"tools": self._loaded(members, deferred)})
            else:
                loaded.append(tool)
        return loaded

    def _media(self, media: tuple[Media, ...]) -> int:
        return ceil(sum([item.images for item in media]) * self.image_tokens)


def _prompt_text(prompt: object) -> str:
    if isinstance(prompt, dict):
        return _prompt_text(prompt.get("text") or prompt.get("parts") or prompt.get("content"))
    return "\n".join(map(_prompt_text, prompt)) if isinstance(prompt, list) else str(prompt or "")
