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

    @property
    def left(self) -> int:
        return self.room - self.spent

    def take(self, offers: Iterable[Offer], most: float, *, as_a_run: bool = False) -> None:
        """Spend at most `most` more. A run ends at the first offer that does not fit."""
        kept, limit, misses = self.kept, min(self.spent + most, self.room), 0
        for offer in offers if limit > self.spent else ():
            larger, cost = [], 0
            for piece in offer:
                extra = piece.tokens - kept[piece.key].tokens if piece.key in kept else piece.tokens
                if extra > 0:
                    larger.append((piece.key, piece))
                    cost += extra
            if self.spent + cost <= limit:
                kept.update(larger)
                self.spent, misses = self.spent + cost, 0 if cost else misses
            elif as_a_run or (misses := misses + 1) > MOST_MISSES:
                break

    def forms(self, keys: Iterable[Hashable]) -> tuple[Any, ...]:
        """The forms of those that were taken."""
        return tuple([self.kept[key].form for key in keys if key in self.kept])
