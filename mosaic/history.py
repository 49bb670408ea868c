"""Read a list of messages into counted entries, reusing the work of recent calls.

A conversation mostly grows at its end. The cache keeps private copies of recent histories and
trusts one only as far as it still equals the caller's list, so an edit in place is always seen.
"""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from operator import eq, indexOf
from typing import Any, NamedTuple

from mosaic.errors import MessageError
from mosaic.shapes import Message, Result, View, plain, view
from mosaic.tokens import Counter

MESSAGE_TOKENS = 4  # the role and the delimiters around a message
CALL_TOKENS = 8  # the framing of a call and its result
MAX_NESTING = 100
CACHED_HISTORIES = 32
CACHED_CHARS = 32_000_000


@dataclass(slots=True)
class Entry:
    """A message as the algorithm sees it."""

    view: View
    tokens: int
    chars: int = 0
    # Worked out on first use by `trim` and by the archive, then kept with the cached entry.
    bulky: bool | None = None
    digest: bytes | None = None


class Meter(NamedTuple):
    count: Counter
    image_tokens: int

    def entry(self, message: Message) -> Entry:
        seen, count = view(message), self.count
        tokens = MESSAGE_TOKENS + count(seen.text) if seen.text else MESSAGE_TOKENS
        if seen.reasoning:
            tokens += count(seen.reasoning)
        if seen.opaque:
            tokens += count(seen.opaque)
        for call in seen.calls:
            tokens += CALL_TOKENS + count(f"{call.id} {call.name} {call.arguments}")
        for result in seen.results:
            tokens += self.result(result)
        return Entry(seen, tokens + len(seen.media) * self.image_tokens)

    def result(self, result: Result) -> int:
        return self.count(result.text) + result.media * self.image_tokens


class History(NamedTuple):
    meter: Meter
    copies: list[Message]
    entries: list[Entry]
    tokens: int
    chars: int
    rounds: tuple[int, ...]  # the index of each user's message


class _Number:
    """Equal only to the same number of the same type: to Python, 1, 1.0 and True are one value."""

    __slots__ = ("text",)

    def __init__(self, number: object) -> None:
        self.text = repr(number)

    def __eq__(self, other: object) -> bool:
        return repr(other) == self.text


class _NotPlainError(Exception):
    """The history holds an SDK's object."""


_recent: list[History] = []
_held_chars = 0
_lock = threading.Lock()


def read(messages: Sequence[Any], meter: Meter) -> tuple[list[Message], History]:
    """The messages as a new list of plain dicts, and their entries."""
    if not isinstance(messages, list | tuple):
        raise MessageError(f"messages is a {type(messages).__name__}: pass a list of messages")
    listed = list(messages)
    try:
        return listed, _extend(listed, meter)
    except _NotPlainError:
        listed = plain(listed)
        return listed, _extend(listed, meter)


def remember(messages: list[Message], entries: list[Entry], before: History) -> None:
    """Cache a compression's output, which the next call is likely to extend."""
    known = dict(zip(map(id, before.entries), before.copies, strict=True))
    copies = [known.get(id(e)) or _copy(m, e, 0) for m, e in zip(messages, entries, strict=True)]
    _store(_history(before.meter, copies, entries), None)


def _history(meter: Meter, copies: list[Message], entries: list[Entry]) -> History:
    tokens, chars = sum(e.tokens for e in entries), sum(e.chars for e in entries)
    rounds = tuple([n for n, entry in enumerate(entries) if entry.view.role == "user"])
    return History(meter, copies, entries, tokens, chars, rounds)


def _extend(messages: list[Message], meter: Meter) -> History:
    known = _known_start(messages, meter)
    start = len(known.copies)
    if start == len(messages):
        return known
    _, copies, entries, tokens, chars, rounds = known
    copies, entries, opened = copies[:], entries[:], []
    for index in range(start, len(messages)):
        message, measured = messages[index], Entry(_UNREAD, 0)
        try:
            copies.append(_copy(message, measured, 0))
            if not isinstance(message, dict):
                raise MessageError(f"it is {message!r:.80}: use a dict with a role and content")
            entry = meter.entry(message)
        except MessageError as error:
            raise MessageError(f"message {index}: {error}") from None
        entry.chars = measured.chars
        entries.append(entry)
        tokens += entry.tokens
        chars += entry.chars
        if entry.view.role == "user":
            opened.append(index)
    history = History(meter, copies, entries, tokens, chars, (*rounds, *opened))
    _store(history, known)
    return history


_UNREAD = View("")


def _known_start(messages: list[Message], meter: Meter) -> History:
    """The longest start of the messages that a recent call has read."""
    recent = _recent
    if (
        recent
        and recent[0].meter == meter
        and messages[: len(recent[0].copies)] == recent[0].copies
    ):
        return recent[0]
    best, shared = History(meter, [], [], 0, 0, ()), 0
    for history in recent:
        if history.meter == meter:
            same = indexOf(chain(map(eq, history.copies, messages), [False]), False)
            if same > shared:
                best, shared = history, same
    if shared == len(best.copies):
        return best
    return _history(meter, best.copies[:shared], best.entries[:shared])


def _store(history: History, outgrown: History | None) -> None:
    global _recent, _held_chars
    with _lock:  # readers take no lock, so the list is replaced and never edited
        recent = [history, *_recent]
        _held_chars += history.chars
        for place, other in enumerate(recent):
            if other is outgrown:
                _held_chars -= recent.pop(place).chars
                break
        while len(recent) > CACHED_HISTORIES or _held_chars > CACHED_CHARS:
            _held_chars -= recent.pop().chars
        _recent = recent


def _copy(value: Any, entry: Entry, depth: int) -> Any:
    """A copy that shares only strings with the caller. Adds its size to `entry.chars`."""
    if depth > MAX_NESTING:
        raise MessageError(f"it is nested more than {MAX_NESTING} deep: flatten its content")
    entry.chars += 200  # about what a container costs in memory
    if isinstance(value, dict):
        copy = dict(value)
        for key, field in value.items():
            if type(field) is str:
                entry.chars += len(field)
            elif field is not None:
                copy[key] = _copy(field, entry, depth + 1)
        return copy
    if isinstance(value, list):
        return [_copy(item, entry, depth + 1) for item in value]
    if isinstance(value, str | bytes):
        entry.chars += len(value)
        return value
    if isinstance(value, tuple) or hasattr(value, "model_dump"):
        raise _NotPlainError
    return _Number(value)
