"""The store in one SQLite file: its format, its permissions and its transactions."""

import json
import os
import sqlite3
import time
from collections.abc import Collection, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from threading import Lock, RLock
from typing import Any
from weakref import WeakSet

from mosaic.archive import migration
from mosaic.archive.store import (
    FORMAT_VERSION,
    LOCK_SECONDS,
    Listed,
    Mode,
    listed_names,
    refuse_newer,
)
from mosaic.errors import ArchiveError

APPLICATION_ID = int.from_bytes(b"MOSC")
KEYS_PER_QUERY = 900

_SCHEMA = f"""
CREATE TABLE owners (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE, updated REAL NOT NULL
);
CREATE TABLE records (
    owner INTEGER NOT NULL REFERENCES owners ON DELETE CASCADE,
    key BLOB NOT NULL, value BLOB NOT NULL, UNIQUE (owner, key)
);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION}
"""
_DIALECT = {"owners": "owners", "listed": "(SELECT value FROM json_each(?))", "greatest": "max"}


class SQLiteRows:
    def __init__(self, connection: sqlite3.Connection, name: str, *, create: bool) -> None:
        self._connection, spelled = connection, json.dumps(name)
        row = connection.execute("SELECT id FROM owners WHERE name = ?", [spelled]).fetchone()
        self.is_new, self._owner = row is None, row[0] if row else None
        if create and row is None:
            insert = "INSERT INTO owners (name, updated) VALUES (?, ?)"
            self._owner = connection.execute(insert, [spelled, time.time()]).lastrowid
        elif create:
            self.backdate(datetime.now(UTC))

    def get(self, keys: Collection[bytes]) -> dict[bytes, bytes]:
        listed, found = list(keys), dict[bytes, bytes]()
        for start in range(0, len(listed), KEYS_PER_QUERY):
            some = listed[start : start + KEYS_PER_QUERY]
            marks = ",".join("?" * len(some))
            query = f"SELECT key, value FROM records WHERE owner = ? AND key IN ({marks})"
            found.update(self._connection.execute(query, [self._owner, *some]))
        return found

    def put(self, values: Mapping[bytes, bytes]) -> None:
        self._connection.executemany(
            "INSERT INTO records VALUES (?, ?, ?) "
            "ON CONFLICT (owner, key) DO UPDATE SET value = excluded.value",
            [(self._owner, *item) for item in values.items()],
        )

    def remove(self, keys: Collection[bytes]) -> None:
        query = "DELETE FROM records WHERE owner = ? AND key = ?"
        self._connection.executemany(query, [(self._owner, key) for key in keys])

    def everything(self) -> dict[bytes, bytes]:
        query = "SELECT key, value FROM records WHERE owner = ?"
        return dict(self._connection.execute(query, [self._owner]))

    def backdate(self, updated: datetime) -> None:
        query = "UPDATE owners SET updated = ? WHERE id = ?"
        self._connection.execute(query, [updated.timestamp(), self._owner])


class SQLiteStore:
    """One connection, which threads use in turn."""

    def __init__(self, path: Path) -> None:
        self.path, self.label = path, str(path)
        self._lock = RLock()
        self._connection: sqlite3.Connection | None = None
        with _STORES_LOCK:
            _STORES.add(self)
        with self._connected():
            pass

    @contextmanager
    def transaction(self, name: str, mode: Mode) -> Iterator[SQLiteRows]:
        with self._connected() as connection, ExitStack() as outermost:
            if not connection.in_transaction:
                outermost.enter_context(connection)
                connection.execute("BEGIN" if mode == "read" else "BEGIN IMMEDIATE")
            yield SQLiteRows(connection, name, create=mode == "write")

    def names(self) -> list[str]:
        with self._connected() as connection:
            rows = connection.execute("SELECT name FROM owners ORDER BY id").fetchall()
        return [self._name(name) for (name,) in rows]

    def listing(self) -> list[Listed]:
        with self._connected() as connection:
            rows = connection.execute(
                "SELECT name, (SELECT total(length(key) + length(value)) FROM records "
                "WHERE owner = owners.id), updated FROM owners ORDER BY id"
            ).fetchall()
        return [
            Listed(self._name(name), int(size), datetime.fromtimestamp(updated, UTC))
            for name, size, updated in rows
        ]

    def delete(self, name: str) -> None:
        with self._connected() as connection:
            connection.execute("DELETE FROM owners WHERE name = ?", [json.dumps(name)])
            # `secure_delete` misses the copies that moving rows between pages has left behind.
            connection.execute("VACUUM")

    def expire(self, seconds: float, names: Collection[str]) -> list[str]:
        query = "DELETE FROM owners WHERE updated < ? AND name IN {listed} RETURNING name"
        with self._connected() as connection:
            if rows := self.sql(query, time.time() - seconds, listed_names(names)):
                connection.execute("VACUUM")
        return [self._name(name) for (name,) in rows]

    def faults(self) -> list[str]:
        with self._connected() as connection:
            return [
                row[0] for row in connection.execute("PRAGMA integrity_check") if row != ("ok",)
            ]

    def add_tables(self, first: str, schema: str) -> None:
        with self._connected() as connection, connection:
            connection.execute("BEGIN IMMEDIATE")
            query = "SELECT 1 FROM sqlite_master WHERE name = ?"
            if not connection.execute(query, [first]).fetchall():
                for statement in schema.format_map(_DIALECT).split(";"):
                    connection.execute(statement)

    def sql(self, statement: str, *values: object) -> list[tuple[Any, ...]]:
        with self._connected() as connection:
            return connection.execute(statement.format_map(_DIALECT), values).fetchall()

    def close(self) -> None:
        with self._closed():
            pass

    @contextmanager
    def _closed(self) -> Iterator[None]:
        with self._lock:
            if self._connection is not None:
                self._connection.close()
            self._connection = None
            yield

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock:
                self._connection = self._connection or self._open()
                yield self._connection
        except (sqlite3.Error, OSError, UnicodeDecodeError) as error:  # the last: a damaged schema
            raise ArchiveError(f"archive {self.path}: {error}") from error

    def _name(self, spelled: str) -> str:
        try:
            return str(json.loads(spelled))
        except (ValueError, TypeError) as error:
            raise ArchiveError(f"archive {self.path}: the name {spelled!r} is damaged") from error

    def _open(self) -> sqlite3.Connection:
        with suppress(FileExistsError):  # SQLite gives its journal the mode of the file
            self.path.touch(mode=0o600, exist_ok=False)
        connection = sqlite3.connect(
            self.path, timeout=LOCK_SECONDS, isolation_level=None, check_same_thread=False
        )
        try:
            version = self._version(connection)
            # The default rollback journal keeps the archive one file, safe to copy between writes.
            for setting in ("synchronous = EXTRA", "secure_delete = ON", "foreign_keys = ON"):
                connection.execute(f"PRAGMA {setting}")
            if version < FORMAT_VERSION:
                self._upgrade(connection)
        except BaseException:
            connection.close()
            raise
        return connection

    def _upgrade(self, connection: sqlite3.Connection) -> None:
        """One transaction, so a process that is killed leaves the file as it was."""
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            if (version := self._version(connection)) == FORMAT_VERSION:
                return  # another process got there first
            for statement in _SCHEMA.split(";"):
                connection.execute(statement)
            if version == 0:
                self.path.chmod(0o600)
                return
            migration.migrate(connection, lambda name: SQLiteRows(connection, name, create=True))
        connection.execute("VACUUM")

    def _version(self, connection: sqlite3.Connection) -> int:
        """0 for an empty file. Refuses, without writing, a file that this version cannot use."""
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
            return 0
        if application != APPLICATION_ID or version < 1:
            raise refusal
        refuse_newer(self.label, version)
        return int(version)


_STORES: WeakSet[SQLiteStore] = WeakSet()
_STORES_LOCK = Lock()
_FORKING: list[ExitStack] = []


def _before_fork() -> None:
    """No connection may cross a fork, so wait for each to be idle, and close it."""
    held = ExitStack()
    held.enter_context(_STORES_LOCK)
    _FORKING.append(held)
    for store in list(_STORES):
        held.enter_context(store._closed())


def _after_fork() -> None:
    _FORKING.pop().close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_before_fork, after_in_parent=_after_fork, after_in_child=_after_fork
    )
