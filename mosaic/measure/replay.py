"""Replay a recorded conversation as an application would have run it, and record each request."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import accumulate, chain, pairwise
from operator import eq, indexOf
from typing import NamedTuple

from mosaic.errors import BudgetError
from mosaic.messages.view import Message

Strategy = Callable[[list[Message]], list[Message]]
Size = Callable[[Message], int]


class Request(NamedTuple):
    point: int  # how many messages of the conversation came before it
    tokens: int
    cached_tokens: int  # in the leading messages that equal the previous request's
    unpaired: int
    shared: int  # how many those messages are
    added: list[int | Message]  # the rest; a number is an index into the conversation


class Replay(NamedTuple):
    requests: list[Request]
    final: list[Message]


def request_points(messages: list[Message]) -> list[int]:
    """A request is made before each assistant message."""
    return [n for n, message in enumerate(messages) if n and message["role"] == "assistant"]


def live(
    messages: list[Message], strategy: Strategy, points: list[int] | None = None
) -> Iterator[tuple[int, list[Message]]]:
    """Call the strategy before each request and at the end, feeding its output back."""
    context: list[Message] = []
    done = 0
    for point in [*(request_points(messages) if points is None else points), len(messages)]:
        context = context + messages[done:point]
        with suppress(BudgetError):  # the request then goes out as it is, over the cap
            context = strategy(context[:])
        done = point
        yield point, context


def replay(
    messages: list[Message],
    strategy: Strategy,
    size: Size,
    *,
    mode: str = "live",
    text: bool = True,
) -> Replay:
    """`oneshot` compresses the whole history at once. Without `text`, `added` stays empty."""
    index = {id(message): n for n, message in enumerate(messages)}
    requests: list[Request] = []
    previous: list[Message] = []
    running = [_Totals(0, 0, 0)]  # after each message of the previous request
    sizes: dict[int, int] = {}
    for point, context in live(messages, strategy, None if mode == "live" else []):
        if point == len(messages):
            break
        extends = context[: len(previous)] == previous
        shared = (
            len(previous) if extends else indexOf(chain(map(eq, previous, context), [False]), False)
        )
        if not extends:
            sizes = {id(m): sizes[id(m)] for m in previous}  # an id is only safe while held
        del running[shared + 1 :]
        for message in context[shared:]:
            if extends or id(message) not in sizes:
                sizes[id(message)] = size(message)
            running.append(running[-1].after(message, sizes[id(message)]))
        added = [index.get(id(m), m) for m in context[shared:]] if text else []
        requests.append(running[-1].request(point, running[shared], shared, added))
        previous[shared:] = context[shared:]
    return Replay(requests, context)


def uncompressed(messages: list[Message], size: Size) -> list[Request]:
    """The requests of a replay that changes nothing, in linear time."""
    running = list(accumulate(messages, lambda t, m: t.after(m, size(m)), initial=_Totals(0, 0, 0)))
    return [
        running[point].request(point, running[before], before, list(range(before, point)))
        for before, point in pairwise([0, *request_points(messages)])
    ]


def unpaired(messages: list[Message]) -> int:
    """How many calls lack a result, and results a call."""
    totals = _Totals(0, 0, 0)
    for message in messages:
        totals = totals.after(message, 0)
    return totals.unpaired + totals.waiting


class _Totals(NamedTuple):
    tokens: int
    unpaired: int
    waiting: int  # calls of the current step that have no result yet

    def after(self, message: Message, tokens: int) -> "_Totals":
        if message["role"] == "tool":
            return _Totals(
                self.tokens + tokens, self.unpaired + (not self.waiting), max(self.waiting - 1, 0)
            )
        return _Totals(
            self.tokens + tokens, self.unpaired + self.waiting, len(message.get("tool_calls") or ())
        )

    def request(
        self, point: int, cached: "_Totals", shared: int, added: list[int | Message]
    ) -> Request:
        return Request(
            point, self.tokens, cached.tokens, self.unpaired + self.waiting, shared, added
        )
