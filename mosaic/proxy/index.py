"""Tables in the archive's store that say which conversation holds each cut. They hold no text.

A row that belongs to an archived conversation is deleted with it.
"""

import json
import secrets
from collections.abc import Sequence
from time import time
from typing import Any, NamedTuple

from mosaic.archive.api import Archive, store_of

DAY = 86_400
_OWNER = "owner bigint REFERENCES {owners} ON DELETE CASCADE"
_SCHEMA = f"""
CREATE TABLE mosaic_secret (id integer PRIMARY KEY, key text NOT NULL);
CREATE TABLE mosaic_entries (
    key text PRIMARY KEY, value text NOT NULL, written double precision NOT NULL, {_OWNER}
);
CREATE INDEX mosaic_entries_by_owner ON mosaic_entries (owner);
CREATE TABLE mosaic_tips ({_OWNER} PRIMARY KEY, digest text NOT NULL);
CREATE TABLE mosaic_grants (
    {_OWNER}, run text, messages integer, chapters integer, written double precision NOT NULL,
    PRIMARY KEY (owner, run)
)
"""


class Place(NamedTuple):
    """An archived conversation, as far as one cut saw it."""

    conversation: str
    messages: int = 0  # the highest number in a reference such as m12
    chapters: int = 0


class Index:
    """Threads, processes and machines may share it."""

    def __init__(self, archive: Archive) -> None:
        store = store_of(archive)
        store.add_tables("mosaic_secret", _SCHEMA)
        self._sql, proposed = store.sql, secrets.token_hex(32)
        self._sql("INSERT INTO mosaic_secret VALUES (1, ?) ON CONFLICT DO NOTHING", proposed)
        self.secret = bytes.fromhex(self._sql("SELECT key FROM mosaic_secret")[0][0])

    def first(self, scope: str, keys: Sequence[str]) -> tuple[str, Any] | None:
        """The first of the keys that has a value, and that value."""
        query = "SELECT key, value FROM mosaic_entries WHERE key IN {listed}"
        found = dict(self._sql(query, _listed(scope, keys)))
        key = next((key for key in keys if scope + key in found), None) if found else None
        return None if key is None else (key, json.loads(found[scope + key]))

    def put(self, scope: str, key: str, value: object, place: Place | None) -> None:
        query = """INSERT INTO mosaic_entries
            VALUES (?, ?, ?, (SELECT id FROM {owners} WHERE name = ?))
            ON CONFLICT (key) DO UPDATE
            SET value = excluded.value, written = excluded.written, owner = excluded.owner"""
        self._sql(query, scope + key, json.dumps(value), time(), _name(place) if place else None)

    def adopt(self, scope: str, keys: Sequence[str], place: Place) -> None:
        """Give the conversation those entries that were put before it was archived."""
        query = """UPDATE mosaic_entries SET owner = (SELECT id FROM {owners} WHERE name = ?)
            WHERE key IN {listed} AND owner IS NULL"""
        self._sql(query, _name(place), _listed(scope, keys))

    def begin(self, place: Place, digest: str) -> None:
        """Record where a newly archived conversation ends."""
        query = "INSERT INTO mosaic_tips SELECT id, ? FROM {owners} WHERE name = ?"
        self._sql(query, digest, _name(place))

    def extend(self, place: Place, digests: Sequence[str]) -> bool:
        """Make this history the conversation's own, unless that has gone another way, or gone."""
        query = """UPDATE mosaic_tips SET digest = ?
            WHERE owner = (SELECT id FROM {owners} WHERE name = ?) AND digest IN {listed}
            RETURNING owner"""
        return bool(self._sql(query, digests[-1], _name(place), _listed("", digests)))

    def grant(self, run: str, place: Place) -> None:
        query = """INSERT INTO mosaic_grants AS held SELECT id, ?, ?, ?, ? FROM {owners}
            WHERE name = ? ON CONFLICT (owner, run) DO UPDATE SET written = excluded.written,
            messages = {greatest}(held.messages, excluded.messages),
            chapters = {greatest}(held.chapters, excluded.chapters)"""
        self._sql(query, run, place.messages, place.chapters, time(), _name(place))

    def granted(self, run: str) -> list[Place]:
        """What a run may search, the conversation that spoke last first."""
        query = """SELECT name, messages, chapters FROM mosaic_grants JOIN {owners} ON id = owner
            WHERE run = ? ORDER BY written DESC"""
        return [Place(json.loads(name), *held) for name, *held in self._sql(query, run)]

    def conversations(self) -> list[str]:
        """Those that a proxy archived. The store may hold a program's too."""
        query = "SELECT name FROM mosaic_tips JOIN {owners} ON id = owner"
        return [json.loads(name) for (name,) in self._sql(query)]

    def expire(self, days: float) -> None:
        for table in ("mosaic_entries", "mosaic_grants"):
            self._sql(f"DELETE FROM {table} WHERE written < ?", time() - days * DAY)


def _name(place: Place) -> str:
    return json.dumps(place.conversation)


def _listed(scope: str, keys: Sequence[str]) -> str:
    return json.dumps([scope + key for key in keys])
