"""Checks on parsed JSON, whose errors give the place and what was expected."""

import reprlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from mosaic.errors import FormatError, MessageError
from mosaic.formats.conversation import Json

T = TypeVar("T")

_KINDS: dict[type, str] = {dict: "an object", list: "a list", str: "a string"}
_ROLES = {
    **dict.fromkeys(("system", "developer"), "system"),
    **dict.fromkeys(("user", "human"), "user"),
    **dict.fromkeys(("assistant", "ai", "model", "gpt", "chatgpt", "bing", "bard"), "assistant"),
    **dict.fromkeys(("tool", "function", "observation", "ipython"), "tool"),
}


@contextmanager
def at(place: str) -> Iterator[None]:
    """Put the place in front of an error raised inside."""
    try:
        yield
    except FormatError as error:
        raise type(error)(f"{place}: {error}") from None
    except MessageError as error:  # from a shape that a reader handed a message to
        raise FormatError(f"{place}: {error}") from None


def unexpected(expected: str, found: object) -> FormatError:
    return FormatError(f"expected {expected}, found {describe(found)}")


def describe(value: object) -> str:
    if isinstance(value, dict) and value:
        return f"an object with the keys {reprlib.repr(list(value))}"
    return "nothing" if value is None else reprlib.repr(value)[:80]


def expect(value: object, kind: type[T], what: str) -> T:
    if not isinstance(value, kind):
        raise unexpected(f"{what} to be {_KINDS[kind]}", value)
    return value


def required(record: Json, key: str, kind: type[T]) -> T:
    return expect(record.get(key), kind, f'"{key}"')


def optional(record: Json, key: str, kind: type[T]) -> T:
    """The field, or an empty one where it is absent or null."""
    return kind() if record.get(key) is None else required(record, key, kind)


def objects(record: Json, key: str) -> list[Json]:
    return [expect(item, dict, f'each of "{key}"') for item in optional(record, key, list)]


def label(value: object) -> str:
    """A role or a type, in the letter case that the readers compare."""
    return value.strip().lower() if isinstance(value, str) else ""


def role_of(speaker: object) -> str:
    """System, user, assistant or tool, from any format's name for it."""
    if label(speaker) not in _ROLES:
        raise unexpected("a role such as system, user, assistant or tool", speaker)
    return _ROLES[label(speaker)]
