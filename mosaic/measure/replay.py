"""Replay a recorded conversation as an application would have run it."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain
from operator import eq, indexOf
from typing import NamedTuple

from mosaic.history import Meter
from mosaic.shapes import Message, View

Strategy = Callable[[list[Message]], list[Message]]

_RUN = re.compile(r"\w+(?:[.-]\w+)*", re.ASCII)
_DISTINCTIVE = re.compile(r"[\d_.]|[a-z][A-Z]")
LINE_CHARS = 24


class Prices(NamedTuple):
    """Per token, relative to ordinary input."""

    cache_read: float = 0.1
    cache_write: float = 1.25
    summariser: float = 1.0


class Needs(NamedTuple):
    """What a tool call reuses from earlier in the conversation."""

    identifiers: set[str]
    lines: set[str]


@dataclass
class Replay:
    """Totals over the requests of a replay, and the history as it stood at the end."""

    final: list[Message]
    requests: int = 0
    over_cap: int = 0
    largest: int = 0
    broken_pairs: int = 0  # requests with a call or a result that lost its partner
    cached_tokens: int = 0
    uncached_tokens: int = 0
    identifiers_needed: int = 0
    identifiers_kept: int = 0
    lines_needed: int = 0
    lines_kept: int = 0

    def cost(self, prices: Prices, summariser_tokens: int = 0) -> float:
        return (
            self.cached_tokens * prices.cache_read
            + self.uncached_tokens * prices.cache_write
            + summariser_tokens * prices.summariser
        )


def identifiers(text: str) -> set[str]:
    return {
        run for run in set(_RUN.findall(text)) if 6 <= len(run) <= 80 and _DISTINCTIVE.search(run)
    }


def arguments_text(seen: View) -> str:
    def strings(value: object) -> Iterator[str]:
        if isinstance(value, dict | list):
            for child in value.values() if isinstance(value, dict) else value:
                yield from strings(child)
        elif value is not None:
            yield str(value)

    def decoded(arguments: str) -> str:
        try:
            return "\n".join(strings(json.loads(arguments)))
        except (ValueError, RecursionError):
            return arguments

    return "\n".join(decoded(call.arguments) for call in seen.calls)


def visible_text(seen: View) -> str:
    results = (result.text for result in seen.results)
    return "\n".join([seen.text, seen.reasoning, arguments_text(seen), *results])


def unpaired(views: list[View]) -> int:
    """How many calls lack a result, and results a call."""
    faults = waiting = 0
    for seen in views:
        if seen.role != "tool":
            faults, waiting = faults + waiting, len(seen.calls)
        faults += max(len(seen.results) - waiting, 0)
        waiting = max(waiting - len(seen.results), 0)
    return faults + waiting


def request_points(messages: list[Message]) -> list[int]:
    """A request is made before each assistant message."""
    return [n for n, message in enumerate(messages) if n and message["role"] == "assistant"]


def live(messages: list[Message], strategy: Strategy) -> Iterator[tuple[int, list[Message]]]:
    """Call the strategy before each request and at the end, feeding its output back."""
    context: list[Message] = []
    done = 0
    for point in [*request_points(messages), len(messages)]:
        context, done = strategy(context + messages[done:point]), point
        yield point, context


class Seen:
    """A message, measured once however many requests hold it."""

    __slots__ = ("_identifiers", "message", "text", "tokens", "view")

    def __init__(self, message: Message, meter: Meter) -> None:
        entry = meter.entry(message)
        self.message, self.view, self.tokens = message, entry.view, entry.tokens
        self.text = visible_text(entry.view)
        self._identifiers: set[str] | None = None

    def has(self, identifier: str) -> bool:
        if identifier not in self.text:
            return False
        if self._identifiers is None:
            self._identifiers = identifiers(self.text)
        return identifier in self._identifiers


class Recording:
    """A conversation in OpenAI chat shape, ready to be replayed under many strategies."""

    def __init__(self, messages: list[Message], meter: Meter) -> None:
        self.messages, self.meter = messages, meter
        self.seen = {id(message): Seen(message, meter) for message in messages}
        self.tokens_before, self.needs = [0], {}
        known: set[str] = set()
        earlier: list[str] = []  # newest last; most reused lines are recent
        for index, message in enumerate(messages):
            seen = self.seen[id(message)]
            if seen.view.calls:
                arguments = arguments_text(seen.view)
                lines = {
                    s for line in arguments.splitlines() if len(s := line.strip()) >= LINE_CHARS
                }
                earlier[:] = ["\n".join(earlier)] if lines else earlier
                reused = {line for line in lines if line in earlier[0]}
                self.needs[index] = Needs(identifiers(arguments) & known, reused)
            known |= identifiers(seen.text)
            earlier.append(seen.text)
            self.tokens_before.append(self.tokens_before[-1] + seen.tokens)

    def replay(self, strategy: Strategy, budget: int) -> Replay:
        totals = Replay([])
        previous: list[Message] = []
        shown: list[Seen] = []
        for point, request in live(self.messages, strategy):
            totals.final = request
            if point == len(self.messages):
                break
            shared = indexOf(chain(map(eq, previous, request), [False]), False)
            held = {id(seen.message): seen for seen in shown[shared:]}
            shown[shared:] = [
                self.seen.get(id(m)) or held.get(id(m)) or Seen(m, self.meter)
                for m in request[shared:]
            ]
            previous = request
            self._score(totals, point, shown, shared, budget)
        return totals

    def _score(
        self, totals: Replay, point: int, shown: list[Seen], shared: int, budget: int
    ) -> None:
        tokens = [seen.tokens for seen in shown]
        totals.requests += 1
        totals.over_cap += sum(tokens) > budget
        totals.largest = max(totals.largest, sum(tokens))
        totals.cached_tokens += sum(tokens[:shared])
        totals.uncached_tokens += sum(tokens[shared:])
        if point in self.needs and self.tokens_before[point] > budget:
            wanted, lines = self.needs[point]
            newest_first = shown[::-1]
            totals.identifiers_needed += len(wanted)
            totals.identifiers_kept += sum(any(s.has(x) for s in newest_first) for x in wanted)
            totals.lines_needed += len(lines)
            totals.lines_kept += sum(any(x in s.text for s in newest_first) for x in lines)
