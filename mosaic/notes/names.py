"""The names that nothing else in the request shows."""

from collections import Counter as Tally
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from math import ceil

from mosaic.notes import text
from mosaic.notes.chronicle import Chronicle
from mosaic.notes.details import names
from mosaic.notes.excerpts import Excerpts
from mosaic.notes.focus import Focus
from mosaic.notes.packing import Offer, Packer, Piece
from mosaic.notes.sightings import SHORT_OUTPUT
from mosaic.notes.units import Notes, Unit
from mosaic.tokens.counters import Counter

WRITTEN, SEEN = 3.0, 0.3  # what the assistant wrote comes back far more often than what it saw
HALF_WORTH = 60  # places down the old list
_NO_DIGITS = str.maketrans("", "", "0123456789")
LONGEST_LIST = 2000  # names that are worth ranking


class NameList:
    def __init__(
        self,
        old: Notes,
        chronicle: Chronicle,
        excerpts: Excerpts,
        focus: Focus,
        visible: Iterable[str],
        count: Counter,
    ) -> None:
        """`visible` is the texts that stay in the request."""
        self._old, self._chronicle, self._excerpts = old, chronicle, excerpts
        self._focus, self._visible, self._count = focus, visible, count

    def offers(self, packer: Packer) -> Iterator[Offer]:
        if not self._ranked:
            return
        units = [piece.form for piece in packer.kept.values() if isinstance(piece.form, Unit)]
        shown = {*names("\n".join(map(text.unit_text, units))), *self._in_view}
        for part in self._excerpts.taken(packer):
            shown.update(part.names)
        shown.update(names(" ".join({s.source for s in self._excerpts.chosen(packer)})))
        missing = [name for name in self._ranked if name not in shown]
        sample = " ".join(missing[:200])
        per_char = self._count(sample) / max(len(sample), 1)
        heading = Piece(text.NAMES, None, self._count(text.NAMES + "\n ") + 1)
        for name in missing:
            yield [heading, Piece(("name", name), name, ceil((len(name) + 1) * per_char))]

    def chosen(self, packer: Packer) -> tuple[str, ...]:
        if text.NAMES not in packer.kept:
            return ()
        return packer.forms(("name", name) for name in self._ranked)

    @cached_property
    def _in_view(self) -> list[str]:
        return names("\n".join(self._visible))

    @cached_property
    def _ranked(self) -> Sequence[str]:
        chronicle = self._chronicle
        if not (chronicle.steps or self._old.names):  # only calls need names spelled exactly
            return []
        worth = {name: WRITTEN / (1 + n / HALF_WORTH) for n, name in enumerate(self._old.names)}
        told = [unit for unit in chronicle.record if unit.step <= self._old.steps]
        written = [*map(text.unit_text, told), *(deed.spelled for deed in chronicle.deeds)]
        written += {stretch.source for stretch in self._old.stretches}
        seen = [deed.output for deed in chronicle.deeds if len(deed.output) <= SHORT_OUTPUT]
        groups = [(WRITTEN, names("\n".join(written))), (SEEN, names("\n".join(seen)))]
        for weight, found in [*groups, *((SEEN, part.names) for part in self._excerpts.parts)]:
            for name in found:
                known = worth.get(name, 0)
                worth[name] = known + weight / (1 + known)
        for heats, weight in (self._focus.talked, WRITTEN), (self._focus.shown, 1):
            for name in heats.keys() & worth.keys():
                worth[name] += weight * min(heats[name], 1)
        # Numbers and hashes take many tokens, and are seldom needed again.
        sizes = [len(name) + (8 if name[0].isalpha() else 40) for name in worth]
        forms = " ".join(worth).translate(_NO_DIGITS).split(" ")
        alike = Tally(forms)  # and so are those of a numbered series
        ranks = [
            (-worth[name] / size / alike[form] ** 0.5, name)
            for name, size, form in zip(worth, sizes, forms, strict=False)
        ]
        return [name for _, name in sorted(ranks)[:LONGEST_LIST]]
