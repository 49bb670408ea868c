"""Parse JSON and JSON Lines a record at a time, so that an export is never in memory whole."""

import codecs
import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import IO, Any, NamedTuple

from mosaic.errors import FormatError

MAX_BYTES = 2_000_000_000
MAX_NESTING = 100
CHUNK_BYTES = 1 << 20

_TOO_DEEP = f"expected JSON nested at most {MAX_NESTING} deep"
_PARTIAL_TOKEN = re.compile(r"[\w.+\\-]{0,12}\s*")  # of a number, a literal or an escape
_NOT_SPACE = re.compile(r"\S")
_DECODER = json.JSONDecoder()


class Record(NamedTuple):
    line: int
    value: Any


class CutShortError(FormatError):
    """The file ends inside a value that starts on its last line."""


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise FormatError(
            f"expected at most {MAX_BYTES:,} bytes of JSON, found {size:,}: split the file"
        )


def read_records(stream: IO[bytes], skipped: Counter[str]) -> Iterator[Record]:
    """The top-level values. An array that opens the file is an iterator: finish it first."""
    parser = _Parser(stream)
    if first := parser.peek():
        yield Record(parser.line, parser.items()) if first == "[" else parser.record()
    try:
        while parser.peek():
            yield parser.record()
    except CutShortError:
        skipped["half-written last line"] += 1


class _Parser:
    def __init__(self, stream: IO[bytes]) -> None:
        head = stream.read(4)
        self._stream, self._size = stream, len(head)
        self._decoder = codecs.getincrementaldecoder(json.detect_encoding(head))()
        self._text, self._position, self.line = "", 0, 1
        self._append(head)

    def peek(self) -> str:
        """Move to the next character that is not white space; empty at the end."""
        while not (found := _NOT_SPACE.search(self._text, self._position)):
            self._move(len(self._text))
            if not self._read_more():
                return ""
        self._move(found.start())
        return found[0]

    def items(self) -> Iterator[Record]:
        self._move(self._position + 1)
        if self.peek() != "]":
            yield self.record()
        while (mark := self.peek()) == ",":
            self._move(self._position + 1)
            self.peek()
            yield self.record()
        if mark != "]":
            found = repr(mark) if mark else "the end of the file"
            raise FormatError(f"line {self.line}: expected ',' or ']', found {found}")
        self._move(self._position + 1)

    def record(self) -> Record:
        while True:
            try:
                value, end = _DECODER.raw_decode(self._text, self._position)
                break
            except json.JSONDecodeError as error:
                self._continue_after(error)
            except RecursionError:
                raise FormatError(f"line {self.line}: {_TOO_DEEP}") from None
            except ValueError:
                raise FormatError(f"line {self.line}: expected a shorter number") from None
        if _too_deep(value):
            raise FormatError(f"line {self.line}: {_TOO_DEEP}")
        record = Record(self.line, value)
        self._move(end)
        return record

    def _continue_after(self, error: json.JSONDecodeError) -> None:
        """Read more if the value may only be incomplete, and otherwise raise."""
        at_end = _PARTIAL_TOKEN.fullmatch(self._text, error.pos)
        cut = at_end or error.msg.startswith("Unterminated string")
        if cut and self._read_more():
            return
        line, rest = self._line_at(error.pos), self._text[self._position :]
        found = self._text[error.pos : error.pos + 20]
        problem = f"{found!r} ({error.msg.removesuffix(' at')})" if found else "the end of the file"
        if line != self.line:
            problem += f", in the value that starts on line {self.line}"
        half_line = cut and rest.startswith(("{", "[")) and "\n" not in rest.rstrip()
        kind = CutShortError if half_line else FormatError
        raise kind(f"line {line}: expected JSON, found {problem}") from None

    def _read_more(self) -> bool:
        # Doubling keeps the repeated attempts at one large value linear in its size.
        data = self._stream.read(max(CHUNK_BYTES, len(self._text) - self._position))
        self._size += len(data)
        check_size(self._size)  # a pipe has no size to check beforehand
        if data:
            self._append(data)
        return bool(data)

    def _append(self, data: bytes) -> None:
        try:
            # Never final: a log that is being written can end inside a character.
            text = self._decoder.decode(data)
        except UnicodeError as error:
            line = self._line_at(len(self._text)) + data.count(b"\n", 0, getattr(error, "start", 0))
            raise FormatError(f"line {line}: expected JSON text in UTF-8 or UTF-16") from None
        self._text, self._position = self._text[self._position :] + text, 0

    def _move(self, position: int) -> None:
        self.line, self._position = self._line_at(position), position

    def _line_at(self, position: int) -> int:
        return self.line + self._text.count("\n", self._position, position)


def _too_deep(value: object) -> bool:
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(MAX_NESTING):
        level = [
            child
            for parent in level
            for child in (parent.values() if type(parent) is dict else parent)
            if type(child) is dict or type(child) is list
        ]
        if not level:
            return False
    return True
