"""The recent conversations, each known by where its requests ended, and what was saved on them."""

from collections import Counter, OrderedDict, deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count
from threading import Lock
from typing import Any, NamedTuple

from mosaic.cuts.resuming import Slot
from mosaic.messages.view import Message
from mosaic.tokens.prices import Prices

KEPT = 256  # conversations; an older one keeps its cuts, and loses its row on the status page
KEPT_ENDS, KEPT_SIZES, KEPT_TROUBLES = 8, 400, 20
PRICES = Prices()


class Sent(NamedTuple):
    """A request as it went out, in terms of the one that came in."""

    slots: Sequence[Slot]
    fields: Message  # what mosaic set beside the messages
    headers: dict[str, str]
    length: int  # the messages that came in
    tokens_in: int
    tokens_out: int


class Size(NamedTuple):
    tokens_in: int
    tokens_out: int
    cut: bool = False


@dataclass
class Tally:
    """Costs are estimates, in ordinary input tokens, for a cache that keeps the last request."""

    requests: int = 0
    cuts: int = 0
    tokens_in: int = 0
    tokens_out: int = 0
    cost_in: float = 0
    cost_out: float = 0
    reported: int = 0  # prompt tokens of the replies that said how many were cached
    cached: int = 0

    def add(self, size: Size, before: Size, fixed: int) -> None:
        self.requests += 1
        self.cuts += size.cut
        self.tokens_in += size.tokens_in
        self.tokens_out += size.tokens_out
        self.cost_in += _cost(size.tokens_in, before.tokens_in)
        cached = min(fixed, before.tokens_out) if size.cut else before.tokens_out
        self.cost_out += _cost(size.tokens_out, cached)


def _cost(tokens: int, cached: int) -> float:
    return PRICES.cache_read * min(tokens, cached) + PRICES.cache_write * max(tokens - cached, 0)


@dataclass
class Conversation:
    number: int
    model: str
    lessons: dict[str, Any] = field(default_factory=dict)
    ends: dict[str, Sent | None] = field(default_factory=dict)  # by scope and digest, oldest first
    line: list[str] = field(default_factory=list)  # the last two ends that follow one another
    sizes: deque[Size] = field(default_factory=lambda: deque(maxlen=KEPT_SIZES))
    tally: Tally = field(default_factory=Tally)
    cap: int = 0
    notes: str = ""
    archived_as: str = ""
    trouble: str = ""
    lock: Lock = field(default_factory=Lock)  # a retry waits for the cut that is under way


class Joined(NamedTuple):
    conversation: Conversation
    before: Sent | None  # the latest request that this one extends
    known: int  # of its digests, those that an earlier request here has had


class Conversations:
    """Threads may share it."""

    def __init__(self) -> None:
        self.tally, self.forwarded = Tally(), 0
        self._troubles = Counter[str]()
        self._recent: OrderedDict[int, Conversation] = OrderedDict()
        self._by_end: dict[str, Conversation] = {}
        self._numbers, self._lock = count(1), Lock()

    def join(self, scope: str, digests: Sequence[str], model: str) -> Joined:
        """A retry or a side request stays in its conversation; a deeper branch starts another."""
        with self._lock:
            lengths = range(len(digests), 0, -1)
            known = next((n for n in lengths if scope + digests[n - 1] in self._by_end), 0)
            end = scope + digests[known - 1] if known else ""
            conversation = parent = self._by_end.get(end)
            if conversation is None or end not in conversation.line:
                conversation = Conversation(next(self._numbers), model)
                conversation.lessons.update(parent.lessons if parent else {})
            before = parent.ends.get(end) if parent else None
            self._file(conversation, end, scope + digests[-1] if digests else "", before)
            return Joined(conversation, before, known)

    def record(self, conversation: Conversation, size: Size, before: Size, fixed: int) -> None:
        with self._lock:
            conversation.sizes.append(size)
            for tally in (self.tally, conversation.tally):
                tally.add(size, before, fixed)

    def record_sent(self, conversation: Conversation, end: str, sent: Sent) -> None:
        with self._lock:
            if end in conversation.ends:
                conversation.ends[end] = sent

    def record_cached(self, conversation: Conversation, prompt: int, cached: int) -> None:
        with self._lock:
            for tally in (self.tally, conversation.tally):
                tally.reported += prompt
                tally.cached += cached

    def record_trouble(self, reason: str) -> None:
        with self._lock:
            self._troubles[reason] += 1
            if len(self._troubles) > KEPT_TROUBLES:
                del self._troubles[next(iter(self._troubles))]

    def troubles(self) -> list[tuple[str, int]]:
        with self._lock:
            return list(self._troubles.items())

    def newest_first(self) -> list[Conversation]:
        with self._lock:
            return list(reversed(self._recent.values()))

    def _file(self, conversation: Conversation, known: str, end: str, before: Sent | None) -> None:
        if end:
            conversation.line = (
                conversation.line if end == known in conversation.line else [known, end]
            )
            conversation.ends.pop(end, None)
            conversation.ends[end], self._by_end[end] = before, conversation
        self._forget(conversation, list(conversation.ends)[:-KEPT_ENDS])
        self._recent[conversation.number] = conversation
        self._recent.move_to_end(conversation.number)
        if len(self._recent) > KEPT:
            oldest = self._recent.popitem(last=False)[1]
            self._forget(oldest, list(oldest.ends))

    def _forget(self, conversation: Conversation, ends: list[str]) -> None:
        for end in ends:
            del conversation.ends[end]
            if self._by_end.get(end) is conversation:
                del self._by_end[end]
