"""`Archive` and `restore`."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from copy import copy
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from mosaic.archive import shelf, upkeep
from mosaic.archive.ledger import Ledger, opened
from mosaic.archive.location import Location, store_at
from mosaic.archive.passages import forget_words
from mosaic.archive.projection import role_of, text_of
from mosaic.archive.search import Found, Hit, by_words, ranked, within
from mosaic.archive.sqlite import SQLiteStore
from mosaic.archive.store import Listed, Mode, Store
from mosaic.archive.tracing import restored
from mosaic.archive.trail import Trail
from mosaic.config import Config, checked_name
from mosaic.errors import ArchiveError, ConfigError
from mosaic.extras import needs
from mosaic.memory.cache import clear_all
from mosaic.messages.request import Request, views_of
from mosaic.messages.values import plain
from mosaic.messages.view import Message, View
from mosaic.tokens.counters import Counter, resolve_counter

if TYPE_CHECKING:
    from mosaic.archive.meaning import Meaning

_REF = re.compile(r"([mc])([0-9]{1,10})(?:-[0-9a-f]{8})?")
_TOKENS_PER_CANDIDATE = 20


class Archive:
    """One conversation in a store that holds many: a SQLite file, or `postgresql://…`.

    Threads and processes may share it. One without a conversation's name takes no cut and answers
    no tool, so that users who share a `Config` never share a conversation by accident.
    With `embed`, a function from texts to their vectors, a search also goes by meaning.
    """

    def __init__(
        self,
        path: Location,
        conversation: str | None = None,
        *,
        embed: Callable[[list[str]], Any] | None = None,
    ) -> None:
        if embed is not None and not callable(embed):
            raise ConfigError(f"embed={embed!r:.80}: use a mosaic.Embedder, a function or None")
        self.conversation = "default" if conversation is None else checked_name(conversation)
        self._is_named, self._owns_store = conversation is not None, True
        self._store = store_at(path)
        self._meaning: Meaning | None = None
        if embed is not None:
            with needs("meaning"):
                from mosaic.archive import meaning
            self._meaning = meaning.Meaning(self._store, embed)

    def __repr__(self) -> str:
        name = f", conversation={self.conversation!r}" if self._is_named else ""
        return f"Archive({self._store.label!r}{name})"

    @property
    def path(self) -> Path | None:
        """The SQLite file, if it is one."""
        return self._store.path if isinstance(self._store, SQLiteStore) else None

    def for_conversation(self, conversation: str) -> Self:
        """Another conversation in the same store, on the same connections."""
        other = copy(self)
        other.conversation = checked_name(conversation)
        other._is_named, other._owns_store = True, False
        return other

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connections, unless they are another archive's, through `for_conversation`."""
        if self._owns_store:
            if self._meaning:
                self._meaning.close()
            self._store.close()

    def add(self, messages: Sequence[Any]) -> None:
        """Record a history, compressed or not, as it stands. `compress` does so at each cut."""
        self._trail(*_read(messages))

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
        wanted = 40 + max_tokens // _TOKENS_PER_CANDIDATE
        vectors = self._meaning.query(query) if self._meaning else None
        with self._indexed() as ledger:
            found = Found(by_words(ledger, query, wanted), {})
            if self._meaning and vectors is not None:
                found = self._meaning.fused(ledger, vectors, found.scores, wanted)
            hits = ranked(ledger, query, found, wanted)
        if self._meaning:
            self._meaning.schedule(self.conversation)
        return within(hits, max_tokens, resolve_counter(counter), labelled=labelled)

    def update_vectors(self, *, rebuild: bool = False) -> None:
        """Embed now what the background has not reached yet, or with `rebuild` all of it anew."""
        if self._meaning is None:
            raise ConfigError("the archive has no vectors: use Archive(path, name, embed=…)")
        self._meaning.update(self.conversation, rebuild=rebuild)

    def read(self, ref: str) -> str:
        """The text of a message (`m12`) or a chapter (`c3`), or the chapters (`contents`)."""
        ref = str(ref).strip().lower()
        with self._ledger() as ledger:
            if ref == "contents":
                chapters = ledger.lineage(ledger.totals.chapters)
                return "\n".join(f"c{chapter.number} {chapter.title}" for chapter in chapters)
            if (match := _REF.fullmatch(ref)) is None:
                raise ArchiveError(f"{ref!r:.40} is no reference: use one like m12, c3 or contents")
            if match[1] == "m":
                return text_of(ledger.originals([int(match[2])])[0].message)
            numbers = ledger.chapter(int(match[2])).messages
            messages = [original.message for original in ledger.originals(numbers)]
        pairs = zip(numbers, messages, strict=True)
        return "\n".join(f"[m{n}, {role_of(m)}] {text_of(m)}" for n, m in pairs)

    def export(self) -> list[Message]:
        """The original history, as far as the latest cut or `add` saw it."""
        with self._ledger() as ledger:
            return [original.message for original in ledger.originals(ledger.head())]

    def delete(self) -> None:
        """Erase this conversation from the store, and from this process's memory."""
        try:
            self._store.delete(self.conversation)
        finally:
            _forget()

    # These act on the whole store.

    def conversations(self) -> list[str]:
        """The names of all the conversations, oldest first."""
        return self._store.names()

    def listing(self) -> list[Listed]:
        """Each conversation's name, its size in bytes, and when it was last written."""
        return self._store.listing()

    def expire(self, days: float, *, among: Iterable[str] | None = None) -> list[str]:
        """Delete the conversations that were last written over `days` ago, and name them.

        With `among`, all others stay.
        """
        if isinstance(days, bool) or not isinstance(days, int | float) or not 0 <= days < 1e6:
            raise ConfigError(f"days={days!r}: use a number of at least 0, below a million")
        names = self.conversations() if among is None else list(among)
        if expired := self._store.expire(days * 86_400, names):
            _forget()
        return sorted(expired)

    def check(self) -> list[str]:
        """Read everything. Returns a line for each thing that is damaged or missing."""
        return upkeep.faults(self._store)

    def copy_to(self, target: "Archive") -> list[str]:
        """Copy every conversation that the target's store lacks. Returns their names."""
        if not isinstance(target, Archive):
            raise ConfigError(f"target is a {type(target).__name__}: pass a mosaic.Archive")
        return upkeep.copy(self._store, target._store)

    # What the compressor needs: see `mosaic.keeping.Keeper`.

    def trail(self, messages: list[Message], views: Sequence[View]) -> Trail:
        return named(self)._trail(messages, views)

    def find(self, keys: Iterable[str]) -> Any:
        with named(self)._ledger() as ledger:
            return shelf.find(ledger.records, keys)

    def keep(self, key: str, value: Any) -> None:
        with named(self)._ledger("write") as ledger:
            shelf.keep(ledger.records, key, value)

    # What the proxy needs, to make a cut one write and to leave the words for later.

    def writing(self) -> AbstractContextManager[Ledger]:
        """All that this thread writes to the store inside it is kept together, or not at all."""
        return self._ledger("write")

    def update_index(self) -> None:
        """Index the words of any messages that were stored without that."""
        with self._indexed():
            pass

    @contextmanager
    def _indexed(self) -> Iterator[Ledger]:
        with self._ledger() as ledger:
            if not ledger.totals.unindexed:
                yield ledger
                return
        with self._ledger("amend") as ledger:
            ledger.update_index()
            yield ledger

    def _trail(self, messages: list[Message], views: Sequence[View]) -> Trail:
        with self.writing():
            trail = Trail(self.writing, messages, views)
            self.update_index()
        if self._meaning:
            self._meaning.schedule(self.conversation)
        return trail

    def _ledger(self, mode: Mode = "read") -> AbstractContextManager[Ledger]:
        return opened(self._store, self.conversation, mode)


def restore(messages: Sequence[Any], archive: Archive) -> list[Message]:
    """The whole original history behind a compressed one."""
    if not isinstance(archive, Archive):
        raise ConfigError(
            f"archive is a {type(archive).__name__}: pass the Archive that compress was given"
        )
    listed, views = _read(messages)
    with archive._ledger() as ledger:
        return restored(ledger, listed, views)


def archive_of(config: Config, user: str) -> Archive:
    if not isinstance(config, Config) or not isinstance(config.archive, Archive):
        raise ConfigError(f"{user} an archive: set Config(archive=mosaic.Archive(path))")
    return config.archive


def store_of(archive: Archive) -> Store:
    return archive._store


def named(archive: Archive) -> Archive:
    if not archive._is_named:
        raise ConfigError(
            "the archive has no conversation, so users of this config would read each other's: "
            "use Archive(path, conversation=NAME), archive.for_conversation(NAME) or "
            "Compressor.compress(request, conversation=NAME)"
        )
    return archive


def _forget() -> None:
    """Memory is filed by content, not by conversation, so all of it goes."""
    clear_all()
    forget_words()


def _read(messages: Sequence[Any]) -> tuple[list[Message], list[View]]:
    listed = plain(Request.of(messages).messages)
    return listed, views_of(listed)
