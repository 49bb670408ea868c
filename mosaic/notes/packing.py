"""The one packer: offers go in, best first, until a limit is reached."""

from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple

MOST_MISSES = 12  # offers in a row that do not fit, before the rest are not tried


class Piece(NamedTuple):
    key: Hashable
    form: Any  # one key may be offered in several forms, and the largest that was taken stays
    tokens: int


Offer = list[Piece]  # taken together or not at all


class Packer:
    def __init__(self, room: int) -> None:
        self.room, self.spent = room, 0
        self.kept: dict[Hashable, Piece] = {}

    def take(self, offers: Iterable[Offer], most: float, *, as_a_run: bool = False) -> int:
        """Spend at most `most` more, and say how many offers went in. A run ends at its first miss."""
        limit, taken, misses = min(self.spent + most, self.room), 0, 0
        for offer in offers:
            added = [(piece, piece.tokens - self._tokens(piece.key)) for piece in offer]
            cost = sum([extra for _, extra in added if extra > 0])
            if not cost or self.spent + cost <= limit:
                self.kept.update([(piece.key, piece) for piece, extra in added if extra > 0])
                self.spent, taken, misses = self.spent + cost, taken + 1, 0
            elif as_a_run or (misses := misses + 1) > MOST_MISSES:
                break
        return taken

    def _tokens(self, key: Hashable) -> int:
        return self.kept[key].tokens if key in self.kept else 0
