"""The SQLite file: its format, its permissions and its transactions."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from mosaic.errors import ArchiveError

FORMAT_VERSION = 2  # has the tables of 1, and indexes more of each message
APPLICATION_ID = int.from_bytes(b"MOSC")
BUSY_SECONDS = 60

# A row's id is its conversation's id shifted left by 32 bits, plus its number in the conversation.
# So one range of ids is one conversation, in every table and in the index.
_SCHEMA = f"""
CREATE TABLE conversations (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE);
CREATE TABLE messages (
    id INTEGER PRIMARY KEY, digest INTEGER NOT NULL UNIQUE,
    position INTEGER NOT NULL, round INTEGER NOT NULL, body BLOB NOT NULL
);
CREATE TABLE passages (
    id INTEGER PRIMARY KEY, message INTEGER NOT NULL, start INTEGER NOT NULL, stop INTEGER NOT NULL
);
CREATE VIRTUAL TABLE terms USING fts5(
    text, content='', detail=none, columnsize=0, tokenize="porter ascii tokenchars '_'"
);
CREATE TABLE chapters (
    id INTEGER PRIMARY KEY, digest TEXT NOT NULL UNIQUE, parent INTEGER NOT NULL,
    title TEXT NOT NULL, messages TEXT NOT NULL, carried TEXT NOT NULL
);
CREATE TABLE replacements (digest INTEGER PRIMARY KEY, original INTEGER NOT NULL);
CREATE TABLE heads (id INTEGER PRIMARY KEY, system TEXT NOT NULL, chapter INTEGER NOT NULL,
    messages TEXT NOT NULL);
CREATE TABLE bookmarks (
    id INTEGER PRIMARY KEY, length INTEGER NOT NULL, digest TEXT NOT NULL, result BLOB NOT NULL
);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION}
"""


class Database:
    """One connection, shared by threads in turn, and opened anew in a forked process."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.RLock()
        self._connection: sqlite3.Connection | None = None
        self._process = os.getpid()
        with self.transaction():
            pass

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        """A write is on the disk once this exits."""
        try:
            with self._lock:
                if self._connection is None or self._process != os.getpid():
                    self._connection, self._process = self._open(), os.getpid()
                with self._connection as connection:
                    connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                    if write and connection.execute("PRAGMA user_version").fetchone()[0] == 1:
                        connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
                    yield connection
        except (sqlite3.Error, OSError) as error:
            raise ArchiveError(f"archive {self.path}: {error}") from error

    def close(self) -> None:
        with self._lock:
            if self._connection is not None:
                self._connection.close()
            self._connection = None

    def _open(self) -> sqlite3.Connection:
        with suppress(FileExistsError):  # SQLite gives its journal the mode of the file
            self.path.touch(mode=0o600, exist_ok=False)
        connection = sqlite3.connect(
            self.path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )
        try:
            self._prepare(connection)
        except BaseException:
            connection.close()
            raise
        return connection

    def _prepare(self, connection: sqlite3.Connection) -> None:
        if self._is_new(connection):
            self.path.chmod(0o600)
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                if self._is_new(connection):  # another process may have got there first
                    for statement in _SCHEMA.split(";"):
                        connection.execute(statement)
        # The default rollback journal keeps the archive one file, safe to copy between writes.
        connection.execute("PRAGMA synchronous = EXTRA")
        connection.execute("PRAGMA secure_delete = ON")

    def _is_new(self, connection: sqlite3.Connection) -> bool:
        """Refuses, without writing, a file that this version cannot use."""
        refusal = ArchiveError(f"{self.path} is not a mosaic archive: choose another path")
        try:
            application, version, tables = connection.execute(
                "SELECT *, (SELECT count(*) FROM sqlite_master) "
                "FROM pragma_application_id, pragma_user_version"
            ).fetchone()
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_NOTADB:
                raise refusal from None
            raise
        # SQLite reads a file of one byte as an empty database.
        if (application, version, tables) == (0, 0, 0) and self.path.stat().st_size != 1:
            return True
        if application != APPLICATION_ID:
            raise refusal
        if version > FORMAT_VERSION:
            raise ArchiveError(
                f"{self.path} has archive format {version}, and this mosaic reads up to "
                f"{FORMAT_VERSION}: upgrade mosaic-compress"
            )
        return False
