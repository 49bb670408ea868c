"""What the proxy keeps in a store: the archive and its index."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from mosaic.archive import Archive
from mosaic.archive.location import Location, label_of, resolved
from mosaic.errors import ArchiveError
from mosaic.proxy.index import Index, Place

logger = logging.getLogger("mosaic")
REST_SECONDS = 30  # after a failure, so that not every request waits for the next one


class Records:
    """`run` names the launch whose tools may search what passes through."""

    def __init__(self, location: Location, keep_days: float | None = None, run: str = "") -> None:
        self.location = resolved(location)  # may hold a password, so show the label
        self.label, self.keep_days, self.run = label_of(location), keep_days, run
        self._opened: tuple[Archive, Index] | None = None
        self._failure, self._resting_until = "", 0.0
        self._granted: Place | None = None

    def check(self) -> None:
        """Raise the latest failure again, while it is recent."""
        if monotonic() < self._resting_until:
            raise ArchiveError(self._failure)

    @contextmanager
    def opened(self) -> Iterator[tuple[Archive, Index]]:
        self.check()
        try:
            if self._opened is None:
                archive = Archive(self.location)
                self._opened = archive, Index(archive)
            yield self._opened
        except ArchiveError as error:
            self._failure, self._resting_until = str(error), monotonic() + REST_SECONDS
            raise

    def owes_grant(self, place: Place) -> bool:
        return bool(self.run) and place != self._granted

    def open_to_search(self, place: Place) -> None:
        with self.opened() as (archive, index):
            if self.owes_grant(place):
                index.grant(self.run, place)
                self._granted = place
            archive.for_conversation(place.conversation).update_index()

    def expire(self) -> None:
        if self.keep_days is None:
            return
        try:
            with self.opened() as (archive, index):
                archive.expire(self.keep_days, among=index.conversations())
                index.expire(self.keep_days)
        except ArchiveError as error:
            logger.warning("old conversations were not expired: %s", error)
