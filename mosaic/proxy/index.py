"""A file beside the archive that says which conversation holds each cut. It holds no text."""

import json
import secrets
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from time import time
from typing import Any, NamedTuple

from mosaic.errors import ArchiveError

DAY = 86_400
_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS secret (id INTEGER PRIMARY KEY, key BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS entries (key TEXT PRIMARY KEY, value TEXT NOT NULL, time REAL NOT NULL);
CREATE TABLE IF NOT EXISTS tips (conversation TEXT PRIMARY KEY, digest TEXT, time REAL NOT NULL);
CREATE TABLE IF NOT EXISTS grants (
    run TEXT, conversation TEXT, messages INTEGER, chapters INTEGER, time REAL NOT NULL,
    PRIMARY KEY (run, conversation)
);
"""


class Place(NamedTuple):
    """An archived conversation, as far as one cut saw it."""

    conversation: str
    messages: int = 0  # the highest number in a reference such as m12
    chapters: int = 0


class Index:
    """Threads and processes may share it."""

    def __init__(self, archive: Path) -> None:
        self.path = archive.with_name(f"{archive.name}.index")
        self._lock = Lock()
        with self._errors():
            self.path.touch(0o600)
            self._db = sqlite3.connect(self.path, check_same_thread=False)
        with self._transaction() as db:
            db.executescript(_SCHEMA)
            db.execute("INSERT OR IGNORE INTO secret VALUES (1, ?)", (secrets.token_bytes(32),))
            (self.secret,) = db.execute("SELECT key FROM secret").fetchone()

    def first(self, scope: str, keys: Sequence[str]) -> tuple[str, Any] | None:
        """The first of the keys that has a value, and that value."""
        query = """SELECT asked.value, entries.value FROM json_each(?) AS asked
            JOIN entries ON entries.key = ? || asked.value ORDER BY asked.key LIMIT 1"""
        with self._transaction() as db:
            row = db.execute(query, (json.dumps(keys), scope)).fetchone()
        return (row[0], json.loads(row[1])) if row else None

    def put(self, scope: str, key: str, value: object) -> None:
        with self._transaction() as db:
            row = scope + key, json.dumps(value), time()
            db.execute("REPLACE INTO entries VALUES (?, ?, ?)", row)

    def extend(self, conversation: str, digests: Sequence[str]) -> bool:
        """Make this history the conversation's own, unless that has gone another way."""
        query = """INSERT INTO tips VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE
            SET digest = ?2, time = ?3 WHERE digest IN (SELECT value FROM json_each(?4))"""
        with self._transaction() as db:
            row = conversation, digests[-1], time(), json.dumps(digests)
            return db.execute(query, row).rowcount == 1

    def grant(self, run: str, place: Place) -> None:
        query = """INSERT INTO grants VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE
            SET messages = max(messages, ?3), chapters = max(chapters, ?4), time = ?5"""
        with self._transaction() as db:
            db.execute(query, (run, *place, time()))

    def granted(self, run: str) -> list[Place]:
        """What a run may search, the conversation that spoke last first."""
        query = "SELECT conversation, messages, chapters FROM grants WHERE run = ?"
        with self._transaction() as db:
            return [Place(*row) for row in db.execute(f"{query} ORDER BY time DESC", (run,))]

    def expire(self, days: float) -> None:
        with self._transaction() as db:
            for table in ("entries", "tips", "grants"):
                db.execute(f"DELETE FROM {table} WHERE time < ?", (time() - days * DAY,))

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._errors(), self._lock, self._db:
            yield self._db

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            raise ArchiveError(f"the archive's index {self.path}: {error}") from error
