"""What a compressor has learnt about one conversation, and where it keeps that."""

from collections.abc import Hashable
from typing import NamedTuple

from mosaic.config import Config
from mosaic.keeping import Keeper, Shelf
from mosaic.memory.cache import Cache, CacheShelf
from mosaic.tokens.calibration import EXACT, Calibration

LEAST_CEILING = 0.25  # of max_tokens: no refusal lowers later requests further
CEILING_BY_ROUNDS = 4096  # the same, without max_tokens


class Lessons(NamedTuple):
    cache: Cache
    config: Config
    conversation: str | None
    lineage: Hashable  # stands for a conversation that has no name
    model: str

    @property
    def archive(self) -> Keeper | None:
        archive, name = self.config.archive, self.conversation
        return archive.for_conversation(name) if archive and name else archive

    @property
    def cuts(self) -> Shelf:
        """Conversations without a name share theirs, since a cut depends only on its prefix."""
        return self.archive or CacheShelf(self.cache, self.config, self.conversation)

    @property
    def in_memory(self) -> Shelf:
        return CacheShelf(self.cache, self.config, self.conversation or self.lineage)

    def calibration(self) -> Calibration:
        if found := (self.archive or self.in_memory).find([self._key]):
            return Calibration(*found)
        # A counter of the user's own is taken to suit the model.
        guesses = self.model and type(self.config.counter) is str
        return Calibration.first(self.model) if guesses else EXACT

    def observed(self, estimated: int, counted: int) -> None:
        self._keep(self.calibration().observed(estimated, counted))

    def refused_above(self, tokens: int) -> None:
        cap = self.config.max_tokens
        ceiling = max(tokens, int(cap * LEAST_CEILING) if cap else CEILING_BY_ROUNDS)
        self._keep(self.calibration()._replace(ceiling=ceiling))

    def _keep(self, calibration: Calibration) -> None:
        (self.archive or self.in_memory).keep(self._key, calibration)

    @property
    def _key(self) -> str:
        return f"count {self.model} {self.config.signature}"
