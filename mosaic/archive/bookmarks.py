"""Let a host that passes the whole history on every call continue from its previous result."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from mosaic.archive.store import Store, encode, unpack
from mosaic.archive.trail import fingerprint
from mosaic.config import Config
from mosaic.history import Entry
from mosaic.shapes import Message, without_thinking
from mosaic.steps import Opening


class Bookmark:
    """A saved result lists the input's messages by index, and spells out only what was changed."""

    def __init__(
        self,
        open_store: Callable[..., AbstractContextManager[Store]],
        messages: list[Message],
        entries: list[Entry],
        config: Config,
    ) -> None:
        opening = Opening.of(entries)
        self._open, self._config = open_store, config
        self._system, self._body = messages[: opening.system], messages[opening.system :]
        self._entries = entries[opening.system :]
        self._fed_back = opening.notes is not None

    def resume(self) -> list[Message] | None:
        if self._fed_back:
            return None
        with self._open() as store:
            for length, digest, packed in store.bookmarks():
                if length <= len(self._body) and digest == self._digest(store, length):
                    items = unpack(packed)
                    if self._keeps_pins(items, length):
                        saved = [
                            self._body[item] if isinstance(item, int) else item for item in items
                        ]
                        return [*self._system, *saved, *self._body[length:]]
        return None

    def save(self, result: list[Message]) -> None:
        if self._fed_back:
            return
        places = {id(message): index for index, message in enumerate(self._body)}
        items = [places.get(id(message), message) for message in result[len(self._system) :]]
        with self._open(write=True) as store:
            length = len(self._body)
            store.add_bookmark(length, self._digest(store, length), items)

    def _digest(self, store: Store, length: int) -> str:
        config = self._config
        counter = config.counter if isinstance(config.counter, str) else None
        settings = [
            config.zones,
            config.heavy_budget,
            config.max_tokens,
            counter,
            bool(config.call_llm),
        ]
        return store.digest(encode(settings), *map(fingerprint, self._entries[:length])).hex()

    def _keeps_pins(self, items: list[int | Message], length: int) -> bool:
        """False if the user has pinned a message since it was folded."""
        pin, kept = self._config.pin, {item for item in items if isinstance(item, int)}
        return (
            pin is None
            or all(
                without_thinking(message) in items  # as any cut leaves it
                for index, message in enumerate(self._body[:length])
                if index not in kept and pin(message)
            )
        )
