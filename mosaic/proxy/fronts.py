"""Decode only the end of a body that starts with the very bytes of a recent one.

Clients upload the whole history each time. Reusing its messages also makes them quick to compare.
"""

import re
from contextlib import suppress
from itertools import accumulate
from typing import Any, NamedTuple

import msgspec

from mosaic.proxy.bodies import decoded

KEPT = 16  # bodies
UNSETTLED = 4  # the last messages, among which clients move their cache marks


class _Body(NamedTuple):
    key: str
    data: bytes
    ends: list[int]  # of its list's opening bracket, and then of each message
    messages: list[Any]


class _Lists(msgspec.Struct):
    messages: list[msgspec.Raw] = []
    input: list[msgspec.Raw] = []


class Fronts:
    """Threads may share it: at worst, one forgets what another has just decoded."""

    def __init__(self, max_bytes: int) -> None:
        self._max_bytes, self._recent = max_bytes, list[_Body]()

    def decoded(self, data: bytes, key: str) -> Any:
        """The whole body, whose messages are under `key`. They are shared, so never change one."""
        with suppress(ValueError):  # such as a body with no list of messages
            before, shared = self._nearest(data, key)
            body, kept = _after(before, shared, data)
            recent = [kept, *(one for one in self._recent if one is not before)][:KEPT]
            sizes = zip(recent, accumulate(len(one.data) for one in recent), strict=True)
            self._recent = [one for one, size in sizes if size <= self._max_bytes]
            return body
        return decoded(data)

    def _nearest(self, data: bytes, key: str) -> tuple[_Body, int]:
        """A body, and how many of its messages start this one too."""
        for one in self._recent:
            for shared in range(len(one.messages), 0, -1)[: UNSETTLED + 1]:
                if one.key == key and data.startswith(memoryview(one.data)[: one.ends[shared]]):
                    return one, shared
        found = re.search(rb'[{,]\s*"%b"\s*:\s*\[' % key.encode(), data)
        opening = found.end() if found else 0
        decoded(data[:opening] + b"]}")  # fails unless that list is a field of the body itself
        return _Body(key, data, [opening], []), 0


def _after(before: _Body, shared: int, data: bytes) -> tuple[Any, _Body]:
    key, ends = before.key, before.ends[: shared + 1]
    # An empty object stands in for all the shared messages.
    rest, stand_ins = (data[: ends[0]] + b"{}" + data[ends[-1] :], 1) if shared else (data, 0)
    body, listed = decoded(rest), getattr(msgspec.json.decode(rest, type=_Lists), key)
    if not (listed and rest[ends[0] :].lstrip().startswith(listed[0])):
        raise ValueError(f"{key} is empty, or is given twice")
    for spelled in listed[stand_ins:]:
        ends.append(data.index(memoryview(spelled)[:1], ends[-1]) + len(spelled))  # past the comma
    body[key] = before.messages[:shared] + body[key][stand_ins:]
    return body, _Body(key, data, ends, body[key][:])
