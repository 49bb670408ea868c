"""Replay a recorded conversation as an application would have run it, and record each request."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, pairwise
from operator import eq, indexOf
from typing import NamedTuple

from mosaic.errors import BudgetError
from mosaic.messages.request import view_of
from mosaic.messages.view import Message, View

Strategy = Callable[[list[Message]], list[Message]]
Size = Callable[[View], int]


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
    """A request is made before each turn of the assistant, which may span several items."""
    return _points(list(map(view_of, messages)))


def _points(views: list[View]) -> list[int]:
    points, totals = [], _START
    for at, seen in enumerate(views):
        if at and seen.role == "assistant" and not totals.goes_on_with(seen):
            points.append(at)
        totals = totals.after(seen, 0)
    return points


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
    running = [_START]  # after each message of the previous request
    views = list(map(view_of, messages)) if mode == "live" else []
    read: dict[int, tuple[View, int]] = {}
    for point, context in live(messages, strategy, _points(views)):
        if point == len(messages):
            break
        extends = context[: len(previous)] == previous
        shared = (
            len(previous) if extends else indexOf(chain(map(eq, previous, context), [False]), False)
        )
        if not extends:
            read = {id(m): read[id(m)] for m in previous}  # an id is only safe while held
        del running[shared + 1 :]
        for message in context[shared:]:
            if extends or id(message) not in read:
                seen = views[index[id(message)]] if id(message) in index else view_of(message)
                read[id(message)] = seen, size(seen)
            running.append(running[-1].after(*read[id(message)]))
        added = [index.get(id(m), m) for m in context[shared:]] if text else []
        requests.append(running[-1].request(point, running[shared], shared, added))
        previous[shared:] = context[shared:]
    return Replay(requests, context)


def cuts(requests: list[Request]) -> Iterator[bool]:
    """For each request, whether it is anything but the one before with the new messages added."""
    length = point = 0
    for request in requests:
        grown, length = length + request.point - point, request.shared + len(request.added)
        yield length != grown or len(request.added) != request.point - point
        point = request.point


def uncompressed(views: list[View], sizes: list[int]) -> list[Request]:
    """The requests of a replay that changes nothing, in linear time."""
    running = [_START]
    for seen, tokens in zip(views, sizes, strict=True):
        running.append(running[-1].after(seen, tokens))
    return [
        running[point].request(point, running[before], before, list(range(before, point)))
        for before, point in pairwise([0, *_points(views)])
    ]


def unpaired(views: Iterable[View]) -> int:
    """How many calls lack a result, and results a call."""
    totals = _START
    for seen in views:
        totals = totals.after(seen, 0)
    return totals.unpaired + len(totals.waiting)


class _Totals(NamedTuple):
    tokens: int
    unpaired: int
    waiting: tuple[str, ...]  # calls of the current step that have no result yet
    last: View

    def goes_on_with(self, seen: View) -> bool:
        """Whether the message belongs to the current step."""
        if seen.role != "assistant":
            return seen.role == "tool"
        if self.last.role == "assistant":
            return seen.item or self.last.item
        return seen.item and self.last.role == "tool" and bool(self.waiting)

    def after(self, seen: View, tokens: int) -> "_Totals":
        total, unpaired, waiting, _ = self
        if waiting and not self.goes_on_with(seen):
            unpaired, waiting = unpaired + len(waiting), ()
        if seen.calls or seen.results:
            ids = [*waiting, *(call.id for call in seen.calls)]
            for result in seen.results:
                if result.id in ids or (ids and not result.id):
                    del ids[ids.index(result.id) if result.id else 0]
                else:
                    unpaired += 1
            waiting = tuple(ids)
        return _Totals(total + tokens, unpaired, waiting, seen)

    def request(
        self, point: int, cached: "_Totals", shared: int, added: list[int | Message]
    ) -> Request:
        unpaired = self.unpaired + len(self.waiting)
        return Request(point, self.tokens, cached.tokens, unpaired, shared, added)


_START = _Totals(0, 0, (), View(""))
