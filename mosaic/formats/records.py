"""Parse JSON and JSON Lines so that a huge log or export is never in memory whole."""

import io
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain
from typing import IO, Any, NamedTuple

import ijson

from mosaic.errors import FormatError
from mosaic.messages.values import MAX_NESTING

MAX_BYTES = 2_000_000_000
CHUNK_BYTES = 1 << 20
STREAMED_BYTES = 64_000_000  # an array this large is parsed an item at a time

_TOO_DEEP = f"expected JSON nested at most {MAX_NESTING} deep"
_NOT_TEXT = "expected JSON text in UTF-8 or UTF-16"
_NOT_SPACE = re.compile(r"\S")


class Record(NamedTuple):
    place: str
    value: Any


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise FormatError(
            f"expected at most {MAX_BYTES:,} bytes of JSON, found {size:,}: split the file"
        )


def numbered(values: Iterable[Any]) -> Iterator[Record]:
    return (Record(f"message {number}", value) for number, value in enumerate(values, 1))


def read_records(stream: IO[bytes], skipped: Counter[str]) -> Iterator[Record]:
    """The top-level values. A huge array is an iterator."""
    data = _as_utf8(io.BufferedReader(_Bounded(stream)))
    head = data.read(STREAMED_BYTES)
    if _has_a_value_a_line(head):
        yield from _lines(chain(io.BytesIO(head + data.readline()), data), skipped)
    elif head.lstrip().startswith(b"[") and len(head) == STREAMED_BYTES:
        chunks = chain(_chunks(io.BytesIO(head)), _chunks(data))
        yield Record("line 1", _items(chunks))
    else:
        yield from _documents(head + data.read())


class _Bounded(io.RawIOBase):
    """A pipe or a packed file has no size to check beforehand."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream, self._size = stream, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._stream.read(len(buffer))
        self._size += len(data)
        check_size(self._size)
        buffer[: len(data)] = data
        return len(data)


def _as_utf8(data: io.BufferedReader) -> IO[bytes]:
    encoding = json.detect_encoding(data.peek(4)[:4])
    if encoding == "utf-8":
        return data
    try:
        return io.BytesIO(data.read().decode(encoding).encode())
    except UnicodeError:
        raise FormatError(_NOT_TEXT) from None


def _has_a_value_a_line(head: bytes) -> bool:
    first, _, rest = head.lstrip().partition(b"\n")
    if not rest.strip():
        return False
    try:
        json.loads(first)
    except (ValueError, RecursionError):
        return False
    return True


def _lines(lines: Iterator[bytes], skipped: Counter[str]) -> Iterator[Record]:
    for number, line in enumerate(lines, 1):
        if line.isspace():
            continue
        try:
            with _parsing(number):
                value = json.loads(line.rstrip().decode())
        except FormatError:
            ended = line.endswith(b"\n") and line.rstrip().endswith((b"}", b"]"))
            if ended or not line.lstrip().startswith((b"{", b"[")) or any(map(bytes.strip, lines)):
                raise
            skipped["half-written last line"] += 1
        else:
            yield _record(f"line {number}", value)


def _documents(data: bytes) -> Iterator[Record]:
    """One value, or several that each span lines, as jq prints a log."""
    with _parsing(1):
        text = data.decode()
    line, start, end = 1, 0, 0
    while found := _NOT_SPACE.search(text, end):
        line, start = line + text.count("\n", start, found.start()), found.start()
        with _parsing(1):
            value, end = json.JSONDecoder().raw_decode(text, start)
        yield _record(f"line {line}", value)


def _chunks(data: IO[bytes]) -> Iterator[bytes]:
    return iter(partial(data.read, CHUNK_BYTES), b"")


def _items(chunks: Iterator[bytes]) -> Iterator[Any]:
    done = 0
    try:
        for value in ijson.items(ijson.from_iter(chunks), "item", use_float=True):
            done += 1
            yield _record(f"item {done}", value).value
    except (ijson.JSONError, UnicodeError) as error:
        problem = str(error).partition("\n")[0]
        raise FormatError(f"after item {done}: expected JSON: {problem:.100}") from None


@contextmanager
def _parsing(line: int) -> Iterator[None]:
    """Explain a failure to parse the text that starts on this line."""
    try:
        yield
    except json.JSONDecodeError as error:
        found = error.doc[error.pos : error.pos + 20]
        problem = f"{found!r} ({error.msg.removesuffix(' at')})" if found else "no more text"
        line += error.lineno - 1
        raise FormatError(f"line {line}: expected JSON, found {problem}") from None
    except UnicodeDecodeError as error:
        line += error.object.count(b"\n", 0, error.start)
        raise FormatError(f"line {line}: {_NOT_TEXT}") from None
    except RecursionError:
        raise FormatError(f"line {line}: {_TOO_DEEP}") from None
    except ValueError:
        raise FormatError(f"line {line}: expected a shorter number") from None


def _record(place: str, value: object) -> Record:
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(MAX_NESTING):
        level = [
            child
            for parent in level
            for child in (parent.values() if type(parent) is dict else parent)
            if type(child) is dict or type(child) is list
        ]
        if not level:
            return Record(place, value)
    raise FormatError(f"{place}: {_TOO_DEEP}")
