"""Carry a file of format 1 over. Messages and chapters keep their numbers and their links.

In format 1 a row's id is its conversation's id shifted left by 32 bits, plus its number.
"""

import json
import logging
import sqlite3
from collections.abc import Callable, Sequence
from hashlib import blake2b
from typing import Any

from mosaic.archive.ledger import Chapter, Ledger, Original, Replacement, mark_of
from mosaic.archive.projection import fingerprint, had_text
from mosaic.archive.records import DamageError, Records, encode, unpack
from mosaic.archive.store import Rows
from mosaic.messages.view import Message

logger = logging.getLogger("mosaic")
FARTHEST_MOVE = 256  # messages that a host may have removed before an edited one
_TABLES = "terms conversations messages passages chapters replacements heads bookmarks".split()


def migrate(connection: sqlite3.Connection, rows_of: Callable[[str], Rows]) -> None:
    for number, spelled in connection.execute("SELECT * FROM conversations ORDER BY id").fetchall():
        name = json.loads(spelled)
        _Conversation(connection, number << 32, Ledger(Records(rows_of(name), name))).carry_over()
    for table in _TABLES:
        connection.execute(f"DROP TABLE {table}")


def replacements(
    ledger: Ledger, chapter: Chapter, messages: Sequence[Message]
) -> list[Replacement]:
    """Which of these messages format 1 recorded as edits.

    It kept only a digest of the edited message and, unless that was a stub, of its position.
    """
    stored = {key: fields for key, *fields in ledger.records.load("edits of format 1")}
    last = chapter.position + len(messages) + FARTHEST_MOVE
    near = {
        b"%d" % position
        for _, number, position in stored.values()
        if chapter.position < position <= last or number in chapter.carried
    }
    found = []
    for sent in dict.fromkeys(map(fingerprint, messages)):
        for ending in (b"", *sorted(near)):
            if fields := stored.get(_integer(_digest(ledger, sent + ending))):
                original, number, position = fields
                found.append(Replacement(sent[:8].hex(), original, number, position, None))
    return found


class _Conversation:
    def __init__(self, connection: sqlite3.Connection, base: int, ledger: Ledger) -> None:
        self._connection, self._base, self._ledger = connection, base, ledger
        self._originals: dict[int, Original] = {}
        self._digests: dict[int, int] = {}

    def carry_over(self) -> None:
        ledger = self._ledger
        ledger.begin()
        self._messages()
        self._chapters()
        for _, system, chapter, messages in self._rows("id", "system, chapter, messages", "heads"):
            ledger.set_head(json.loads(system), chapter, json.loads(messages))
        edits = [
            (key, mark_of(original.message), number, original.position)
            for number, key in self._rows("original", "digest", "replacements")
            if (original := self._originals.get(number))
        ]
        ledger.records.save({"edits of format 1": edits})
        ledger.totals.inherited = ledger.totals.chapters
        ledger.save_totals()

    def _messages(self) -> None:
        rows = self._rows("id", "digest, position, round, body", "messages")
        for number, digest, position, round_, body in rows:
            self._digests[number] = digest
            try:
                message = unpack(body)
            except DamageError:
                message = None
            place = b"%d %d" % (position, round_)
            if _integer(_digest(self._ledger, place, encode(message))) == digest:
                self._originals[number] = Original(position, round_, message)
            else:
                self._keep_damaged(f"m{number}", body)
        indexed = {message for _, message in self._rows("id", "message", "passages")}
        searched = [
            number
            for number, original in self._originals.items()
            if number in indexed or (original.position >= 0 and not had_text(original.message))
        ]
        self._ledger.inherit(self._originals, searched)
        self._ledger.totals.messages = max(self._digests, default=0)

    def _chapters(self) -> None:
        digests: dict[int, str] = {}
        for row in self._rows("id", "digest, parent, title, messages, carried", "chapters"):
            number, digest, parent, title, *lists = row
            (messages, carried), digests[number] = map(json.loads, lists), digest
            parts = [self._digests.get(n) for n in (*messages, *carried)]
            expected = _digest(self._ledger, encode([digests.get(parent), len(messages), parts]))
            last = self._originals.get(messages[-1]) if messages else Original(-1, 0, {})
            if last and expected.hex() == digest:
                self._ledger.add_chapter(
                    Chapter(number, digest, parent, title, messages, carried, *last[:2])
                )
            else:
                self._keep_damaged(f"c{number}", encode(row))
        self._ledger.totals.chapters = max(digests, default=0)

    def _keep_damaged(self, key: str, data: bytes) -> None:
        """Without a checksum, so that every read refuses it, and the rest of the file opens."""
        logger.warning("%s", self._ledger.records.damage(key, "damaged"))
        self._ledger.records.rows.put({key.encode(): data})

    def _rows(self, key: str, columns: str, table: str) -> list[Any]:
        query = f"SELECT {key} - ?, {columns} FROM {table} WHERE {key} BETWEEN ? AND ? ORDER BY 1"
        values = [self._base, self._base, self._base + 2**32 - 1]
        return self._connection.execute(query, values).fetchall()


def _digest(ledger: Ledger, *parts: bytes) -> bytes:
    return blake2b(b"\0".join([ledger.name.encode(), *parts]), digest_size=16).digest()


def _integer(digest: bytes) -> int:
    return int.from_bytes(digest[:8], signed=True)
