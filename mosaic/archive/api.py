"""`Archive` and `restore`."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from pathlib import Path
from typing import Any, Self

from mosaic.archive.database import Database
from mosaic.archive.projection import role_of, text_of
from mosaic.archive.search import Hit, ranked, within
from mosaic.archive.store import Store
from mosaic.archive.trail import Trail, restored
from mosaic.config import Config
from mosaic.errors import ArchiveError, ConfigError
from mosaic.messages.request import Request, views_of
from mosaic.messages.values import plain
from mosaic.messages.view import Message, View
from mosaic.tokens.counters import Counter, resolve_counter

_REF = re.compile(r"([mc])([0-9]{1,10})(?:-[0-9a-f]{8})?")
_TOKENS_PER_CANDIDATE = 20


class Archive:
    """One conversation in a SQLite file that can hold many. Threads and processes may share it."""

    def __init__(self, path: str | os.PathLike[str], conversation: str = "default") -> None:
        if not isinstance(path, str | os.PathLike):
            raise ConfigError(f"path={path!r}: use the path of a file")
        self.path, self.conversation = Path(path).expanduser().absolute(), _named(conversation)
        self._database = Database(self.path)

    def __repr__(self) -> str:
        return f"Archive({str(self.path)!r}, conversation={self.conversation!r})"

    def for_conversation(self, conversation: str) -> Self:
        """Another conversation in the same file, on the same connection."""
        other = copy(self)
        other.conversation = _named(conversation)
        return other

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._database.close()

    def add(self, messages: Sequence[Any]) -> None:
        """Record a history, compressed or not, as it stands. `compress` does so at each cut."""
        self.trail(*_read(messages))

    def search(
        self,
        query: str,
        max_tokens: int = 2000,
        *,
        counter: str | Counter = "estimate",
        labelled: bool = False,
    ) -> list[Hit]:
        """Passages, best first. Their texts fit `max_tokens`; with `labelled`, their `str` does."""
        if not isinstance(query, str) or type(max_tokens) is not int or max_tokens < 0:
            raise ConfigError(
                f"search({query!r:.40}, max_tokens={max_tokens!r}): use a string and a whole number"
            )
        with self._store() as store:
            hits = ranked(store, query, wanted=40 + max_tokens // _TOKENS_PER_CANDIDATE)
        return within(hits, max_tokens, resolve_counter(counter), labelled=labelled)

    def read(self, ref: str) -> str:
        """The text of a message (`m12`) or a chapter (`c3`), or the chapters (`contents`)."""
        ref = str(ref).strip().lower()
        with self._store() as store:
            if ref == "contents":
                chapters = store.lineage(store.last("chapters"))
                return "\n".join(f"c{chapter.number} {chapter.title}" for chapter in chapters)
            if (match := _REF.fullmatch(ref)) is None:
                raise ArchiveError(f"{ref!r:.40} is no reference: use one like m12, c3 or contents")
            if match[1] == "m":
                return text_of(store.message(int(match[2])))
            messages = {n: store.message(n) for n in store.chapter(int(match[2])).messages}
        return "\n".join(f"[m{n}, {role_of(m)}] {text_of(m)}" for n, m in messages.items())

    def export(self) -> list[Message]:
        """The original history, as far as the latest cut or `add` saw it."""
        with self._store() as store:
            system, chapters, rest = store.head()
            folded = [number for chapter in chapters for number in chapter.messages]
            return [store.message(number) for number in (*system, *folded, *rest)]

    def conversations(self) -> list[str]:
        """The names of all the conversations in the file."""
        with self._database.transaction() as connection:
            rows = connection.execute("SELECT name FROM conversations ORDER BY id")
            return [json.loads(name) for (name,) in rows]

    def delete(self) -> None:
        """Erase this conversation from the file, its search terms included."""
        with self._store(write=True) as store:
            store.delete()

    # What the compressor needs: see `mosaic.config.Keeper`.

    def trail(self, messages: list[Message], views: Sequence[View]) -> Trail:
        return Trail(lambda: self._store(write=True), messages, views)

    def find(self, keys: Iterable[str]) -> Any:
        with self._store() as store:
            return store.bookmark(keys)

    def keep(self, key: str, value: Any) -> None:
        with self._store(write=True) as store:
            store.add_bookmark(key, value)

    @contextmanager
    def _store(self, *, write: bool = False) -> Iterator[Store]:
        with self._database.transaction(write=write) as connection:
            yield Store(connection, self.conversation, create=write)


def restore(messages: Sequence[Any], archive: Archive) -> list[Message]:
    """The whole original history behind a compressed one."""
    if not isinstance(archive, Archive):
        raise ConfigError(
            f"archive={archive!r:.80}: pass the mosaic.Archive that compress was given"
        )
    with archive._store() as store:
        return restored(store, *_read(messages))


def archive_of(config: Config, user: str) -> Archive:
    if not isinstance(config, Config) or not isinstance(config.archive, Archive):
        raise ConfigError(f"{user} an archive: set Config(archive=mosaic.Archive(path))")
    return config.archive


def _read(messages: Sequence[Any]) -> tuple[list[Message], list[View]]:
    listed = plain(Request.of(messages).messages)
    return listed, views_of(listed)


def _named(conversation: str) -> str:
    if not isinstance(conversation, str) or not conversation:
        raise ConfigError(f"conversation={conversation!r}: use a name that is not empty")
    return conversation
