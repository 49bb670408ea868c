"""What the files offer to the packer, and what is left of them afterwards."""

from collections.abc import Iterator, Sequence

from mosaic.notes import text
from mosaic.notes.packing import Offer, Packer, Piece
from mosaic.notes.paths import shared_roots
from mosaic.notes.scoring import Part, Scorer
from mosaic.notes.units import Stretch
from mosaic.tokens.counters import Counter

NEIGHBOURS = 0.25  # of a part's score that comes from each part beside it, since edits span them
MARK_TOKENS = 7


class Excerpts:
    """The parts of the stretches, likeliest to be quoted for their size first."""

    def __init__(
        self, stretches: Sequence[Stretch], parts: list[Part], scorer: Scorer, count: Counter
    ) -> None:
        self._stretches, self.parts, self._count = stretches, parts, count
        self._roots = shared_roots(dict.fromkeys([stretch.source for stretch in stretches]))
        own = [scorer(part) / (len(part.text) + 60) for part in parts]
        self.worth = [
            sum([own[m if self._joined(n, m) else n] for m in (n - 1, n + 1)]) * NEIGHBOURS
            + own[n] * (1 - 2 * NEIGHBOURS)
            for n in range(len(parts))
        ]
        self._order = sorted(range(len(parts)), key=self.worth.__getitem__, reverse=True)
        self._tokens: dict[int, int] = {}

    def offers(self, packer: Packer, least: float, shown: set[str]) -> Iterator[Offer]:
        """Those worth at least `least` a character. `shown` gathers the lines that were taken."""
        for number in self._order:
            if self.worth[number] < least:
                return
            part, key = self.parts[number], ("part", number)
            stretch = self._stretches[part.stretch]
            lines = stretch.lines[part.lines.start : part.lines.stop]
            neighbours = [n for n in (number - 1, number + 1) if self._joined(number, n)]
            beside = sum([("part", n) in packer.kept for n in neighbours])
            if key in packer.kept or (
                not beside and shown.issuperset(x for x in lines if x.strip())
            ):
                continue
            if number not in self._tokens:
                self._tokens[number] = self._count(text.lines_text(lines) + "\n")
            offer = [Piece(key, part, max(self._tokens[number] + MARK_TOKENS * (1 - beside), 1))]
            root = self._roots[stretch.source]
            name = text.SOURCE + stretch.source.removeprefix(root)
            for heading in text.FILES, text.ROOT * bool(root) + root, name:
                if heading not in packer.kept:
                    offer.append(Piece(heading, None, self._count(heading + "\n")))
            yield offer
            if key in packer.kept:
                shown.update(lines)

    def taken(self, packer: Packer) -> tuple[Part, ...]:
        return packer.forms(("part", number) for number in range(len(self.parts)))

    def chosen(self, packer: Packer) -> tuple[Stretch, ...]:
        """Neighbours join up again."""
        runs: list[tuple[int, int, int]] = []
        for number, lines, *_ in self.taken(packer):
            joins = runs and (runs[-1][0], runs[-1][2]) == (number, lines.start)
            runs.append((number, runs.pop()[1] if joins else lines.start, lines.stop))
        return tuple([self._stretches[number].part(start, stop) for number, start, stop in runs])

    def _joined(self, one: int, other: int) -> bool:
        return 0 <= other < len(self.parts) and self.parts[one].stretch == self.parts[other].stretch
