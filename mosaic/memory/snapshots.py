"""Private copies of the caller's values. One is trusted only while it still equals its source."""

import sys
from typing import Any

from mosaic.errors import MessageError
from mosaic.messages.values import MAX_NESTING

CONTAINER_BYTES = 240
_CLUES = ("content", "text", "parts", "output", "tool_calls", "call_id", "id")


class NotPlainError(Exception):
    """The value holds an SDK's object."""


class _Exact:
    """Equal only to the same value of the same type: to Python, 1, 1.0 and True are one value."""

    __slots__ = ("text",)

    def __init__(self, value: object) -> None:
        self.text = repr(value)

    def __eq__(self, other: object) -> bool:
        return repr(other) == self.text


def snapshot(value: Any, depth: int = 0) -> tuple[Any, int]:
    """A copy that shares only strings with the value, and about how many bytes it holds."""
    if isinstance(value, dict):
        copy, fields = dict(value), value.items()
    elif isinstance(value, list):
        copy, fields = list(value), enumerate(value)  # type: ignore[assignment]
    elif isinstance(value, str | bytes):
        return value, sys.getsizeof(value)
    elif isinstance(value, tuple) or hasattr(value, "model_dump"):
        raise NotPlainError
    else:
        return _Exact(value), CONTAINER_BYTES // 2
    if depth > MAX_NESTING:
        raise MessageError(f"it is nested more than {MAX_NESTING} deep: flatten its content")
    size = CONTAINER_BYTES
    for key, field in fields:
        if type(field) is str:
            size += field.__sizeof__()
        elif field is not None:
            copy[key], inner = snapshot(field, depth + 1)
            size += inner
    return copy, size


def clue(value: Any) -> int:
    """A quick hash of a message's first text, whatever form its content has. Only a hint."""
    for _ in range(6):
        if type(value) is dict:
            value = value.get("content") or next(filter(None, map(value.get, _CLUES)), None)
        elif type(value) is list and value:
            value = value[0]
        if type(value) is str:
            return hash(value)
    return 0
