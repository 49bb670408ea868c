"""One conversation's rows, inside one transaction. Everything outside uses their short numbers."""

import json
import sqlite3
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from typing import Any, NamedTuple

from mosaic.archive.passages import STOP_WORDS, spans, terms
from mosaic.archive.projection import text_of
from mosaic.errors import ArchiveError
from mosaic.messages.view import Message

KEPT_BOOKMARKS = 64  # cuts, of all the branches of one conversation
_BYTES = "\0bytes"  # Bedrock's SDK takes files as bytes, which JSON lacks
_NUMBERS = 2**32 - 1
_NUMBERED_TABLES = ("messages", "passages", "chapters", "heads", "bookmarks")
# Priming the compressor with what every message says lets even a short one shrink.
_COMMON = (
    b'"type":"tool_result","tool_use_id":"tool_use","input":{"text","text":"reasoning_content":"'
    b'"tool_calls":[{"id":"call_","type":"function","function":{"name":"","arguments":"{\\"'
    b'{"role":"tool","tool_call_id":"{"role":"assistant","content":"{"role":"user","content":"'
)


class Stored(NamedTuple):
    number: int
    position: int  # in the original history, system messages at its start aside
    round: int


class Chapter(NamedTuple):
    number: int
    digest: str
    parent: int  # 0 for the first
    title: str
    messages: list[int]
    carried: list[int]  # of this or earlier chapters, the messages that stayed after the pair

    @property
    def link(self) -> str:
        """How the notes name their chapter. The digest tells it from another archive's."""
        return f"c{self.number}-{self.digest[:8]}"


def encode(value: object) -> bytes:
    try:
        text = json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=_spell_bytes)
    except (TypeError, ValueError) as error:
        raise ArchiveError(f"only JSON data can be archived: {error}") from error
    return text.encode("utf-8", "surrogatepass")


def _spell_bytes(value: object) -> dict[str, str]:
    if not isinstance(value, bytes):
        raise TypeError(f"a message holds a {type(value).__name__}")
    return {_BYTES: b64encode(value).decode()}


def _read_bytes(fields: dict[str, Any]) -> object:
    return b64decode(fields[_BYTES]) if fields.keys() == {_BYTES} else fields


def pack(data: bytes) -> bytes:
    packer = zlib.compressobj(wbits=-15, memLevel=4, zdict=_COMMON)
    return packer.compress(data) + packer.flush()


def unpack(packed: bytes) -> Any:
    try:
        data = zlib.decompressobj(wbits=-15, zdict=_COMMON).decompress(packed)
        return json.loads(data, object_hook=_read_bytes if b"\\u0000bytes" in data else None)
    except (zlib.error, ValueError) as error:
        raise ArchiveError(f"the archive holds a damaged record: {error}") from error


class Store:
    def __init__(self, connection: sqlite3.Connection, name: str, *, create: bool) -> None:
        self.sql, self.name = connection.execute, json.dumps(name)
        row = self.sql("SELECT id FROM conversations WHERE name = ?", [self.name]).fetchone()
        if row is None and create:
            row = [self.sql("INSERT INTO conversations (name) VALUES (?)", [self.name]).lastrowid]
        self.base: int = row[0] << 32 if row else 0  # no rows lie in the range of 0
        self.range = (self.base, self.base + _NUMBERS)
        self._next: dict[str, int] = {}

    def digest(self, *parts: bytes) -> bytes:
        return blake2b(b"\0".join([self.name.encode(), *parts]), digest_size=16).digest()

    def last(self, table: str) -> int:
        query = f"SELECT id FROM {table} WHERE id BETWEEN ? AND ? ORDER BY id DESC LIMIT 1"
        row = self.sql(query, self.range).fetchone()
        return row[0] - self.base if row else 0

    def insert(self, table: str, *values: object) -> int:
        number = self._next[table] = (self._next.get(table) or self.last(table)) + 1
        marks = ", ?" * len(values)
        self.sql(f"INSERT INTO {table} VALUES (?{marks})", [self.base + number, *values])
        return number

    def add(self, message: Message, position: int, round_: int, *, index: bool) -> Stored:
        """Store a message, unless the same one is already stored at this position."""
        body = encode(message)
        digest = _integer(self.digest(b"%d %d" % (position, round_), body))
        if row := self.sql("SELECT id FROM messages WHERE digest = ?", [digest]).fetchone():
            return Stored(row[0] - self.base, position, round_)
        number = self.insert("messages", digest, position, round_, pack(body))
        text = text_of(message) if index else ""
        for start, stop in spans(text):
            passage = self.insert("passages", number, start, stop)
            self.sql(
                "INSERT INTO terms (rowid, text) VALUES (?, ?)",
                [self.base + passage, _indexed(text[start:stop])],
            )
        return Stored(number, position, round_)

    def stored(self, number: int) -> Stored:
        return Stored(number, *self._row("messages", "position, round", number, "m"))

    def message(self, number: int) -> Message:
        message: Message = unpack(self._row("messages", "body", number, "m")[0])
        return message

    def chapter(self, number: int) -> Chapter:
        digest, parent, title, messages, carried = self._row(
            "chapters", "digest, parent, title, messages, carried", number, "c"
        )
        return Chapter(number, digest, parent, title, json.loads(messages), json.loads(carried))

    def linked_chapter(self, link: str) -> Chapter | None:
        number = int(link[1:].partition("-")[0] or 0)
        chapter = self.chapter(number) if 0 < number <= self.last("chapters") else None
        return chapter if chapter and chapter.link == link else None

    def add_chapter(
        self, parent: Chapter | None, title: str, messages: list[int], carried: list[int]
    ) -> Chapter:
        query = "SELECT digest FROM messages WHERE id = ?"
        parts = [self.sql(query, [self.base + n]).fetchone()[0] for n in (*messages, *carried)]
        digest = self.digest(encode([parent and parent.digest, len(messages), parts])).hex()
        if row := self.sql("SELECT id FROM chapters WHERE digest = ?", [digest]).fetchone():
            return self.chapter(row[0] - self.base)
        previous = parent.number if parent else 0
        number = self.insert(
            "chapters", digest, previous, title, numbers(messages), numbers(carried)
        )
        return Chapter(number, digest, previous, title, messages, carried)

    def lineage(self, number: int) -> list[Chapter]:
        """A chapter and all before it on its branch of the conversation, oldest first."""
        chapters = []
        while number:
            chapters.append(self.chapter(number))
            number = chapters[-1].parent
        return chapters[::-1]

    def link(self, key: bytes, original: int) -> None:
        values = [_integer(self.digest(key)), self.base + original]
        self.sql("INSERT OR REPLACE INTO replacements VALUES (?, ?)", values)

    def original(self, key: bytes) -> int | None:
        query = "SELECT original FROM replacements WHERE digest = ?"
        row = self.sql(query, [_integer(self.digest(key))]).fetchone()
        return row[0] - self.base if row else None

    def set_head(self, system: list[int], chapter: int, messages: list[int]) -> None:
        values = [self.base, numbers(system), chapter, numbers(messages)]
        self.sql("INSERT OR REPLACE INTO heads VALUES (?, ?, ?, ?)", values)

    def head(self) -> tuple[list[int], list[Chapter], list[int]]:
        """The history as last seen: its system messages, its chapters and the messages after."""
        row = self.sql("SELECT system, chapter, messages FROM heads WHERE id = ?", [self.base])
        system, chapter, messages = row.fetchone() or ("[]", 0, "[]")
        return json.loads(system), self.lineage(chapter), json.loads(messages)

    def bookmark(self, keys: Iterable[str]) -> Any:
        """The value of the first of the keys that has one."""
        query = "SELECT digest, id FROM bookmarks WHERE id BETWEEN ? AND ?"
        rows = dict(self.sql(query, self.range).fetchall())
        row = next(filter(None, map(rows.get, keys)), None) if rows else None
        return unpack(self._row("bookmarks", "result", row - self.base, "b")[0]) if row else None

    def add_bookmark(self, key: str, value: object) -> None:
        number = self.insert("bookmarks", 0, key, pack(encode(value)))
        self.sql(
            "DELETE FROM bookmarks WHERE id >= :first AND id < :new AND (digest = :key OR id NOT IN "
            "(SELECT id FROM bookmarks WHERE id BETWEEN :first AND :new ORDER BY id DESC LIMIT :kept))",
            {"first": self.base, "new": self.base + number, "key": key, "kept": KEPT_BOOKMARKS},
        )

    def _passages(self) -> Iterator[tuple[int, str]]:
        query = "SELECT id, message, start, stop FROM passages WHERE id BETWEEN ? AND ?"
        current, text = 0, ""
        for row, message, start, stop in self.sql(query, self.range):
            if message != current:
                current, text = message, text_of(self.message(message))
            yield row - self.base, text[start:stop]

    def delete(self) -> None:
        for number, text in self._passages():
            self.sql(
                "INSERT INTO terms (terms, rowid, text) VALUES ('delete', ?, ?)",
                [self.base + number, _indexed(text)],
            )
        self.sql("INSERT INTO terms (terms) VALUES ('optimize')")  # or the deleted terms linger
        for table in _NUMBERED_TABLES:
            self.sql(f"DELETE FROM {table} WHERE id BETWEEN ? AND ?", self.range)
        self.sql("DELETE FROM replacements WHERE original BETWEEN ? AND ?", self.range)
        self.sql("DELETE FROM conversations WHERE name = ?", [self.name])

    def _row(self, table: str, columns: str, number: int, prefix: str) -> tuple[Any, ...]:
        query = f"SELECT {columns} FROM {table} WHERE id = ?"
        row: tuple[Any, ...] | None = None
        if 0 < number <= _NUMBERS:
            row = self.sql(query, [self.base + number]).fetchone()
        if row is None:
            raise ArchiveError(f"conversation {self.name} has no {prefix}{number}")
        return row


def numbers(values: Iterable[int]) -> str:
    return json.dumps(list(values), separators=(",", ":"))


def _indexed(passage: str) -> str:
    return " ".join(term for term in terms(passage) if term not in STOP_WORDS)


def _integer(digest: bytes) -> int:
    return int.from_bytes(digest[:8], signed=True)
