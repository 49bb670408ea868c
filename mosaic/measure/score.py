"""Next-step coverage, cache-weighted cost and the token mix."""

import re
from collections import Counter
from dataclasses import astuple, dataclass
from typing import NamedTuple, Self

from mosaic.measure.replay import Request, Size, uncompressed
from mosaic.measure.text import arguments_text, visible_text
from mosaic.messages.request import view_of as view
from mosaic.messages.view import Message

_RUN = re.compile(r"\w+(?:[.-]\w+)*", re.ASCII)
_DISTINCTIVE = re.compile(r"[\d_.]|[a-z][A-Z]")
LINE_CHARS = 24
PARTS = ("system", "user", "assistant", "reasoning", "arguments", "results")


class Prices(NamedTuple):
    """Per token, relative to ordinary input."""

    cache_read: float = 0.1
    cache_write: float = 1.25
    summariser: float = 1.0


@dataclass
class Score:
    """Totals over requests. Scores add up, so that coverage is pooled over conversations."""

    requests: int = 0
    over_cap: int = 0
    broken_pairs: int = 0  # requests with more unpaired calls or results than the original had
    tokens_cached: int = 0
    tokens_uncached: int = 0
    identifiers_needed: int = 0
    identifiers_kept: int = 0
    lines_needed: int = 0
    lines_kept: int = 0

    def __add__(self, other: Self) -> "Score":
        return Score(*map(sum, zip(astuple(self), astuple(other), strict=True)))

    def cost(self, prices: Prices, summariser_tokens: int = 0) -> float:
        return (
            self.tokens_cached * prices.cache_read
            + self.tokens_uncached * prices.cache_write
            + summariser_tokens * prices.summariser
        )

    @property
    def identifiers(self) -> float | None:
        return self.identifiers_kept / self.identifiers_needed if self.identifiers_needed else None

    @property
    def lines(self) -> float | None:
        return self.lines_kept / self.lines_needed if self.lines_needed else None


def identifiers(text: str) -> set[str]:
    runs = set(_RUN.findall(text))
    return {run for run in runs if 6 <= len(run) <= 80 and _DISTINCTIVE.search(run)}


class _Text:
    """A message's text. Its identifiers are only found if one is looked for in it."""

    def __init__(self, message: Message) -> None:
        self.text = visible_text(view(message))
        self._identifiers: set[str] | None = None

    def has(self, identifier: str) -> bool:
        if identifier not in self.text:
            return False
        self._identifiers = self._identifiers or identifiers(self.text)
        return identifier in self._identifiers


class Recording:
    """A conversation in OpenAI chat shape, and what each of its tool calls reuses."""

    def __init__(self, messages: list[Message], size: Size, *, coverage: bool = True) -> None:
        self.messages = messages
        self.uncompressed = uncompressed(messages, size)
        self._texts = [_Text(message) for message in messages] if coverage else []
        self._needs: dict[int, tuple[set[str], set[str]]] = {}
        known: set[str] = set()
        for index, text in enumerate(self._texts):
            if messages[index].get("tool_calls"):
                arguments = arguments_text(view(messages[index]))
                lines = {line.strip() for line in arguments.splitlines()}
                reused = {
                    line for line in lines if len(line) >= LINE_CHARS and self._occurs(line, index)
                }
                self._needs[index] = identifiers(arguments) & known, reused
            known |= identifiers(text.text)

    def _occurs(self, line: str, before: int) -> bool:
        return any(line in self._texts[index].text for index in reversed(range(before)))

    def score(self, requests: list[Request], cap: int | None) -> Score:
        """Coverage counts once the whole history exceeds the cap."""
        total, shown = Score(requests=len(requests)), list[_Text]()
        for request, whole in zip(requests, self.uncompressed, strict=False):
            total.over_cap += cap is not None and request.tokens > cap
            total.broken_pairs += request.unpaired > whole.unpaired
            total.tokens_cached += request.cached_tokens
            total.tokens_uncached += request.tokens - request.cached_tokens
            if not self._needs:
                continue
            shown[request.shared :] = [
                self._texts[item] if isinstance(item, int) else _Text(item)
                for item in request.added
            ]
            if request.point in self._needs and whole.tokens > (cap or 0):
                wanted, lines = self._needs[request.point]
                newest_first = shown[::-1]
                total.identifiers_needed += len(wanted)
                total.identifiers_kept += sum(any(t.has(x) for t in newest_first) for x in wanted)
                total.lines_needed += len(lines)
                total.lines_kept += sum(any(x in t.text for t in newest_first) for x in lines)
        return total


def token_mix(messages: list[Message], size: Size) -> Counter[str]:
    """Tokens by `PARTS`."""
    mix = Counter[str]()
    for message in messages:
        role, rest, tokens = view(message).role, message, size(message)
        for key, part in ("reasoning_content", "reasoning"), ("tool_calls", "arguments"):
            if message.get(key):
                rest = rest | {key: None}
                mix[part] += tokens - (tokens := size(rest))
        mix["results" if role == "tool" else role] += tokens
    return mix
