"""The store in PostgreSQL, for many machines. A conversation's row is its writers' lock."""

import json
import os
import re
import weakref
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from threading import local
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg.pq import TransactionStatus
from psycopg_pool import ConnectionPool, PoolTimeout

from mosaic.archive.store import (
    FORMAT_VERSION,
    LOCK_SECONDS,
    Listed,
    Mode,
    listed_names,
    refuse_newer,
)
from mosaic.errors import ArchiveError, ConfigError

CONNECTIONS = 10  # at most, in one process
WAIT_SECONDS = 5  # for a connection
# A server that vanishes without a word is given up on, too. The URL may override each of these.
_DEFAULTS = {
    "connect_timeout": WAIT_SECONDS,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": 10_000,
}
_SCHEMA = f"""
CREATE TABLE mosaic_format AS SELECT {FORMAT_VERSION} AS version;
CREATE TABLE mosaic_owners (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name text NOT NULL UNIQUE, updated timestamptz NOT NULL DEFAULT now()
);
CREATE TABLE mosaic_records (
    owner bigint REFERENCES mosaic_owners ON DELETE CASCADE,
    key bytea, value bytea NOT NULL, PRIMARY KEY (owner, key)
);
ALTER TABLE mosaic_records ALTER value SET STORAGE EXTERNAL
"""
_BEGIN_WRITE = f"BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = '{LOCK_SECONDS}s'"
_OWNER = {
    "read": "SELECT id, false FROM mosaic_owners WHERE name = %s",
    "amend": "SELECT id, false FROM mosaic_owners WHERE name = %s FOR UPDATE",
    # A row that the statement inserted has no `xmax`.
    "write": "INSERT INTO mosaic_owners (name) VALUES (%s) "
    "ON CONFLICT (name) DO UPDATE SET updated = now() RETURNING id, xmax = 0",
}
_DIALECT = {
    "owners": "mosaic_owners",
    "listed": "(SELECT json_array_elements_text(?::json))",
    "greatest": "greatest",
}

Connection = psycopg.Connection[tuple[Any, ...]]


class PostgresRows:
    def __init__(self, connection: Connection, name: str, mode: Mode) -> None:
        self._sql = connection.cursor(binary=True).execute
        row = self._sql(_OWNER[mode], [json.dumps(name)]).fetchone()
        self._owner, self.is_new = row or (0, True)

    def get(self, keys: Collection[bytes]) -> dict[bytes, bytes]:
        query = "SELECT key, value FROM mosaic_records WHERE owner = %s AND key = ANY(%b)"
        return dict(self._sql(query, [self._owner, list(keys)]).fetchall())

    def put(self, values: Mapping[bytes, bytes]) -> None:
        self._sql(
            "INSERT INTO mosaic_records SELECT %s, * FROM unnest(%b::bytea[], %b::bytea[]) "
            "ON CONFLICT (owner, key) DO UPDATE SET value = excluded.value",
            [self._owner, list(values), list(values.values())],
        )

    def remove(self, keys: Collection[bytes]) -> None:
        query = "DELETE FROM mosaic_records WHERE owner = %s AND key = ANY(%b)"
        self._sql(query, [self._owner, list(keys)])

    def everything(self) -> dict[bytes, bytes]:
        query = "SELECT key, value FROM mosaic_records WHERE owner = %s"
        return dict(self._sql(query, [self._owner]).fetchall())

    def backdate(self, updated: datetime) -> None:
        self._sql("UPDATE mosaic_owners SET updated = %s WHERE id = %s", [updated, self._owner])


class PostgresStore:
    def __init__(self, url: str) -> None:
        self._settings: dict[str, Any] = _DEFAULTS | _parsed(url)
        self.label = without_password(url)
        # By process: a child must neither use its parent's connections nor close them.
        self._pools: dict[int, ConnectionPool[Connection]] = {}
        self._thread = local()  # has the connection that it is using
        weakref.finalize(self, _close, self._pools)
        # Not from the pool, which would hide the cause of a failure behind its timeout.
        with self._failing_clearly(), psycopg.connect(**self._settings) as connection:
            self._prepare(connection)

    @contextmanager
    def transaction(self, name: str, mode: Mode) -> Iterator[PostgresRows]:
        with self._connected() as connection:
            reading = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
            if connection.info.transaction_status == TransactionStatus.IDLE:
                connection.execute(reading if mode == "read" else _BEGIN_WRITE, prepare=False)
            yield PostgresRows(connection, name, mode)

    def names(self) -> list[str]:
        rows = self._rows("SELECT name FROM mosaic_owners ORDER BY id")
        return [json.loads(name) for (name,) in rows]

    def listing(self) -> list[Listed]:
        rows = self._rows(
            "SELECT name, (SELECT sum(length(key) + length(value)) FROM mosaic_records "
            "WHERE owner = id), updated FROM mosaic_owners ORDER BY id"
        )
        return [Listed(json.loads(n), size or 0, at.astimezone(UTC)) for n, size, at in rows]

    def delete(self, name: str) -> None:
        self._rows("DELETE FROM mosaic_owners WHERE name = %s RETURNING id", json.dumps(name))

    def expire(self, seconds: float, names: Collection[str]) -> list[str]:
        query = """DELETE FROM mosaic_owners
            WHERE extract(epoch FROM now() - updated) > ? AND name IN {listed} RETURNING name"""
        return [json.loads(name) for (name,) in self.sql(query, seconds, listed_names(names))]

    def faults(self) -> list[str]:
        return []  # the server's own pages are for pg_amcheck, which needs a superuser

    def add_tables(self, first: str, schema: str) -> None:
        with self._connected() as connection:
            connection.execute(_BEGIN_WRITE, prepare=False)
            _create(connection, first, schema.format_map(_DIALECT))

    def sql(self, statement: str, *values: object) -> list[tuple[Any, ...]]:
        return self._rows(statement.format_map(_DIALECT).replace("?", "%s"), *values)

    def close(self) -> None:
        _close(self._pools)

    def _rows(self, query: str, *values: object) -> list[tuple[Any, ...]]:
        with self._connected() as connection:
            cursor = connection.execute(query, values)
            return cursor.fetchall() if cursor.description else []

    @contextmanager
    def _connected(self) -> Iterator[Connection]:
        """Leaving the outermost commits, or rolls back after an error."""
        with self._failing_clearly():
            if held := getattr(self._thread, "connection", None):
                yield held
                return
            pool = self._pools.get(pid := os.getpid()) or self._pools.setdefault(pid, self._pool())
            pool.open()
            with pool.connection() as self._thread.connection:
                try:
                    yield self._thread.connection
                finally:
                    self._thread.connection = None

    def _pool(self) -> ConnectionPool[Connection]:
        def check(connection: Connection) -> None:
            try:
                ConnectionPool.check_connection(connection)
            except psycopg.Error:
                pool.drain()  # after a restart they are all dead, and each would cost a pause
                raise

        pool: ConnectionPool[Connection] = ConnectionPool(
            kwargs=self._settings | {"autocommit": True},
            min_size=1,
            max_size=CONNECTIONS,
            timeout=WAIT_SECONDS,
            reconnect_timeout=WAIT_SECONDS,  # or its pauses outgrow a caller's patience
            check=check,
            open=False,
        )
        return pool

    @contextmanager
    def _failing_clearly(self) -> Iterator[None]:
        try:
            yield
        except psycopg.Error as error:
            reason = str(error).strip()
            if isinstance(error, PoolTimeout):
                reason = f"no connection in {WAIT_SECONDS} s: the database is down or overloaded"
            # The driver's own error holds its connection, and that holds the password.
            raise ArchiveError(f"archive {self.label}: {reason}") from ConnectionError(reason)

    def _prepare(self, connection: Connection) -> None:
        _create(connection, "mosaic_format", _SCHEMA)
        for (version,) in connection.execute("SELECT version FROM mosaic_format"):
            refuse_newer(self.label, version)


def without_password(url: str) -> str:
    settings = _parsed(url)
    user, host, port, database = (settings.get(k, "") for k in ("user", "host", "port", "dbname"))
    return f"postgresql://{user}{user and '@'}{host}{port and ':'}{port}/{database}"


def _create(connection: Connection, first: str, schema: str) -> None:
    """Processes that start together take turns."""
    connection.execute("SELECT pg_advisory_xact_lock(hashtext('mosaic_format'))")
    if connection.execute("SELECT to_regclass(%s)", [first]).fetchone() == (None,):
        connection.execute(schema)


def _close(pools: dict[int, ConnectionPool[Connection]]) -> None:
    if pool := pools.pop(os.getpid(), None):
        pool.close()


def _parsed(url: str) -> dict[str, Any]:
    """A stray or missing @ turns a password into a host, port or database, which errors name."""
    credentials = url.partition("://")[2].rpartition("@")[0]
    if not set(credentials) & set("@/?"):
        with suppress(psycopg.Error, UnicodeError):  # their texts quote the URL
            settings = dict(conninfo_to_dict(url))
            if re.fullmatch("[0-9,]*", str(settings.get("port", ""))):
                return settings
    raise ConfigError(
        "the archive's URL is malformed: use postgresql://USER:PASSWORD@HOST:PORT/DATABASE, "
        "and percent-encode any @, /, ? or % inside a part"
    )
