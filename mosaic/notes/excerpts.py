"""What the files and the names offer to the packer, and what is left of them afterwards."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from mosaic.notes import text
from mosaic.notes.details import names
from mosaic.notes.paths import shared_roots
from mosaic.notes.packing import Offer, Packer, Piece
from mosaic.notes.focus import Focus
from mosaic.notes.scoring import Part, Scorer
from mosaic.notes.units import Stretch
from mosaic.tokens.counters import Counter

NEIGHBOURS = 0.25  # of a part's score that comes from each part beside it, since edits span them
MARK_TOKENS = 7
LONGEST_LIST = 1500  # names that are worth ranking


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
        """Those worth at least `least` a character. `shown` is the lines that the model has."""
        for number in self._order:
            if self.worth[number] < least:
                return
            part = self.parts[number]
            stretch = self._stretches[part.stretch]
            lines = stretch.lines[part.lines.start : part.lines.stop]
            beside = sum(
                [
                    self._joined(number, n) and ("part", n) in packer.kept
                    for n in (number - 1, number + 1)
                ]
            )
            if ("part", number) in packer.kept or (not beside and _is_in(lines, shown)):
                continue
            if number not in self._tokens:
                self._tokens[number] = self._count(text.lines_text(lines) + "\n")
            tokens = max(self._tokens[number] + MARK_TOKENS * (1 - beside), 1)
            offer = [Piece(("part", number), None, tokens)]
            root = self._roots[stretch.source]
            name = text.SOURCE + stretch.source.removeprefix(root)
            for heading in text.FILES, text.ROOT * bool(root) + root, name:
                if heading not in packer.kept:
                    offer.append(Piece(heading, None, self._count(heading + "\n")))
            yield offer
            if ("part", number) in packer.kept:
                shown.update(lines)

    def taken(self, packer: Packer) -> list[int]:
        return [number for number in range(len(self.parts)) if ("part", number) in packer.kept]

    def chosen(self, packer: Packer) -> tuple[Stretch, ...]:
        """Neighbours join up again."""
        stretches = []
        runs = groupby(
            enumerate(self.taken(packer)), lambda p: (p[1] - p[0], self.parts[p[1]].stretch)
        )
        for (_, number), run in runs:
            spans, stretch = [self.parts[n].lines for _, n in run], self._stretches[number]
            stretches.append(stretch.part(spans[0].start, spans[-1].stop))
        return tuple(stretches)

    def _joined(self, one: int, other: int) -> bool:
        return 0 <= other < len(self.parts) and self.parts[one].stretch == self.parts[other].stretch


def _is_in(lines: tuple[str, ...], shown: set[str]) -> bool:
    return all(line in shown for line in lines if line.strip())


def ranked_names(
    old: Sequence[str], used: Iterable[str], seen: Iterable[tuple[float, list[str]]], focus: Focus
) -> list[str]:
    """Names that the assistant wrote come back far more often than those that it only saw."""
    worth = {name: 3 / (1 + place / 40) for place, name in enumerate(old)}
    for weight, found in [*((3.0, names(said)) for said in used), *seen]:
        for name in found:
            worth[name] = worth.get(name, 0) + weight / (1 + worth.get(name, 0))
    for heats, weight in (focus.talked, 3), (focus.shown, 1):
        for name in heats.keys() & worth.keys():
            worth[name] += weight * min(heats[name], 1)
    return sorted(worth, key=lambda name: -worth[name] / (len(name) + 8))[:LONGEST_LIST]


def name_offers(ranked: list[str], shown: set[str], count: Counter) -> Iterator[Offer]:
    heading = Piece(text.NAMES, None, count(text.NAMES + "\n ") + 1)
    for name in ranked:
        if name not in shown:
            yield [heading, Piece(("name", name), None, count(name))]
