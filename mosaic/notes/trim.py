"""Shrink a result in its place, to whole parts with a mark wherever something is left out."""

from collections import Counter as Tally
from collections.abc import Iterable, Iterator
from functools import cached_property

from mosaic.messages.view import Result
from mosaic.notes.details import names
from mosaic.notes.focus import Focus
from mosaic.notes.joints import GAP, chunks, lines_of, pieces
from mosaic.notes.outcomes import outcome_of
from mosaic.notes.packing import Offer, Packer, Piece
from mosaic.notes.secrets import Masker
from mosaic.notes.stubs import FAILED_LINE, LONGEST_LINE, stub, stub_body
from mosaic.notes.words import telling_lines
from mosaic.tokens.counters import Counter

MARK = f"[{GAP}]"
ENDS = 0.3  # of the room, for the start and the end as they are
MOST_RANKED = 5000  # parts


def stub_of(result: Result, max_tokens: int, count: Counter, ref: str) -> str:
    """An old result: how it starts and ends, and the lines that stand out."""
    return _Shrinker(Masker()(stub_body(result)), count, {}).stub(result, max_tokens, ref)


def excerpt_of(result: Result, max_tokens: int, count: Counter, ref: str, focus: Focus) -> str:
    """A result that the model has yet to see, so nothing in it is masked."""
    return _Shrinker(stub_body(result), count, focus.talked).stub(result, max_tokens, ref)


class _Shrinker:
    def __init__(self, text: str, count: Counter, heats: dict[str, float]) -> None:
        self._count, self._heats = count, heats
        self._lines: list[str] = []
        self._continues: set[int] = set()  # the lines that are further pieces of a long one
        for line in lines_of(text):
            start = len(self._lines)
            self._lines += pieces(line, LONGEST_LINE) if len(line) > LONGEST_LINE else [line]
            self._continues.update(range(start + 1, len(self._lines)))

    def stub(self, result: Result, max_tokens: int, ref: str) -> str:
        omitted = f"({len(result.media)} attachments omitted)\n" if result.media else ""
        shrunk = self._within(max_tokens, omitted, result.id, ref)
        if outcome_of(result).ending == "failed" != outcome_of(result._replace(text=shrunk)).ending:
            return self._within(max_tokens, FAILED_LINE + omitted, result.id, ref)
        return shrunk

    def _within(self, max_tokens: int, opening: str, call_id: str, ref: str) -> str:
        room = max_tokens - self._count(stub(f"{opening}{MARK}\n", call_id, ref))
        while room > 0:
            shrunk = stub(opening + self._body(room), call_id, ref)
            if (excess := self._count(shrunk) - max_tokens) <= 0:
                return shrunk
            room -= excess + room // 50
        return stub("", call_id, ref)

    def _body(self, room: int) -> str:
        packer, last = Packer(room), len(self._lines) - 1
        packer.take(self._offers([[0]]), room)
        packer.take(self._offers([n] for n in self._telling), room / 2)
        packer.take(self._offers([n] for n in range(last + 1)), room * ENDS * 0.7, as_a_run=True)
        packer.take(
            self._offers([n] for n in range(last, -1, -1)), room * ENDS * 0.3, as_a_run=True
        )
        packer.take(self._offers(self._in_focus), room)
        packer.take(self._offers([n] for n in range(last + 1)), room, as_a_run=True)
        return "".join(self._joined(sorted(key for key in packer.kept if isinstance(key, int))))

    def _joined(self, kept: list[int]) -> Iterator[str]:
        """The pieces of a long line stay on one line."""
        expected = 0
        for number in [*kept, len(self._lines)]:
            skipped = range(expected, number)
            joint = "" if number in self._continues or not number else "\n"
            if skipped and self._continues.issuperset(range(expected, number + 1)):
                joint = f" {MARK} "
            elif skipped:
                yield (
                    (f" {MARK}" if expected in self._continues else "")
                    + "\n" * bool(expected)
                    + MARK
                )
                joint = f"\n{MARK} " if number in self._continues else "\n"
            if number < len(self._lines):
                yield joint + self._lines[number]
            expected = number + 1

    def _offers(self, groups: Iterable[Iterable[int]]) -> Iterator[Offer]:
        for group in groups:
            yield [Piece(n, None, self._count(self._lines[n] + "\n")) for n in group]

    @cached_property
    def _telling(self) -> list[int]:
        return telling_lines(self._lines, 12)

    @cached_property
    def _in_focus(self) -> list[range]:
        """The parts that hold what was lately talked of, the rarer names above all."""
        if not self._heats:
            return []
        parts = chunks(self._lines[: MOST_RANKED * 10])
        found = [
            self._heats.keys() & names("\n".join(self._lines[p.start : p.stop])) for p in parts
        ]
        spread = Tally([name for group in found for name in group])
        heats = [
            sum([self._heats[name] / spread[name] for name in sorted(group)]) for group in found
        ]
        scores = [max(heat, heats[n - 1] * 0.6 * bool(n)) for n, heat in enumerate(heats)]
        order = sorted(range(len(parts)), key=scores.__getitem__, reverse=True)
        return [parts[n] for n in order if scores[n]]
