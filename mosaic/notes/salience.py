"""Which calls and replies in the record a successor is likeliest to need."""

import re
from collections import Counter as Tally
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from mosaic.notes import shell
from mosaic.notes.units import Kind, Unit
from mosaic.notes.verbs import hints

RECENT_LOOKUPS = 12  # units; an older search that shows nothing is not worth its line
RECEIPT = 300  # characters; a longer result reports rather than confirms
BRIEF = 150  # tokens: how a long train of thought starts and ends

_WEIGHTS = {Kind.ATTACHMENT: 1.5, Kind.CALL: 1.2, Kind.NOTICE: 1.0, Kind.EDIT: 0.8, Kind.OLDER: 0.7}
_WEIGHTS |= {Kind.SHELL: 0.6, Kind.READ: 0.3, Kind.CHANGED: 0.25}
_ALL_BUT_LAST_SENTENCE = re.compile(r"(?s).*(?:[.!?;]\s|[。！？；\n])(?=.)")
_PLUMBING = re.compile(r" 2>| \| ")


class Pick(NamedTuple):
    weight: float
    places: tuple[int, ...]  # they stay together
    most: float  # tokens for each


class Salience:
    def __init__(self, units: Sequence[Unit]) -> None:
        self._units = units
        self._runs: dict[str, list[int]] = {}
        for at, unit in enumerate(units):
            if unit.kind is Kind.CALL or unit.kind is Kind.SHELL:
                self._runs.setdefault(_errand(unit), []).append(at)

    def upshots(self, each: float) -> Iterator[Pick]:
        """Side effects, and the last run of each command that failed or was run again."""
        for places in self._runs.values():
            last = self._units[places[-1]]
            if last.kind is Kind.CALL:  # a tool that is seldom called does something special
                yield from (Pick(2 / len(places) * self._recency(at), (at,), each) for at in places)
            elif shell.has_effect(last.head):
                yield from (Pick(2.5 * self._recency(at), (at,), each) for at in places)
            elif len(places) > 1 or last.flag or shell.is_check(last.head):
                yield Pick(self._recency(places[-1]) ** 2 * 2, (places[-1],), each)

    def effects(self, each: float) -> Iterator[Pick]:
        """Calls that may have done something, and so must not be made twice. Polls repeat."""
        calls = [(at, unit) for at, unit in enumerate(self._units) if unit.kind is Kind.CALL]
        alike = Tally([unit.head for _, unit in calls])
        for at, unit in calls:
            if (alike[unit.head] == 1 and unit.chars < RECEIPT) or hints(_errand(unit)).acts:
                yield Pick(self._recency(at), (at,), each)

    def story(
        self, kept: Container[object], answers: Container[object], each: float
    ) -> Iterator[Pick]:
        """Answers in full, findings, failures and other calls. No reply outlives its request."""
        asked, troubled = True, -9
        for at, unit in enumerate(self._units):
            worth = self._recency(at) / (unit.chars + 200) ** 0.15
            if unit.kind is Kind.USER or unit.kind is Kind.HELD:
                if asked := at in kept:
                    yield Pick(3 * worth, (at,), each)
            elif unit.kind is not Kind.ASSISTANT:
                troubled = at if unit.flag else troubled
                yield from self._call(at, worth, each)
            elif asked:
                worth *= 6 if at in answers else _explains(unit) + (at - troubled < 3) / 2
                brief = each if at in answers else min(each, BRIEF)
                yield Pick(worth, (at,), brief)
                if unit.chars > 3 * brief:
                    yield Pick(worth / 2.5, (at,), 3 * brief)

    def _call(self, at: int, worth: float, each: float) -> Iterator[Pick]:
        unit = self._units[at]
        if unit.kind is Kind.LOOKUP:
            is_recent = len(self._units) - at < RECENT_LOOKUPS
            weight = 0.1 * is_recent + _says_something(unit) + 0.2 * bool(unit.flag)
        else:
            weight = _WEIGHTS.get(unit.kind, 0) + 0.5 * bool(unit.flag)
        if unit.kind is Kind.SHELL and (last := self._runs[_errand(unit)][-1]) != at:
            # Without the last run, an old failure would look current.
            yield Pick(weight * worth / 2, (at, last), each)
        elif weight:
            yield Pick(weight * worth, (at,), each)

    def _recency(self, at: int) -> float:
        return float((1 + (len(self._units) - at) / 12) ** -0.5)


def _explains(said: Unit) -> float:
    """The last sentence before a call only announces it. What comes first is what was found."""
    before = _ALL_BUT_LAST_SENTENCE.match("\n".join(said.lines)[:600].rstrip())
    return 0.1 + min(before.end() / 100, 2) if before else 0.1


def _says_something(lookup: Unit) -> bool:
    return any("|" in line[:4] for line in lookup.body) and "=" in lookup.head


def _errand(unit: Unit) -> str:
    """What two runs of one command, or two calls of one tool, have in common."""
    if unit.kind is Kind.CALL:
        return unit.head.partition(" ")[0]
    return _PLUMBING.split(unit.head, maxsplit=1)[0]
